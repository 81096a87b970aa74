import { terminalSafe } from '../base/safe-text.ts';
import { viewOf } from '../base/source.ts';
import { R_AMDGPU_ABS64, R_AMDGPU_NONE, SHF_ALLOC, SHF_WRITE, SHT_PROGBITS, STB_LOCAL } from '../elf/constants.ts';
import { isSection, type Program, type ProgramRelocation, type ProgramSection } from '../elf/program.ts';
import { type RelocationKind, relocationKind } from '../elf/relocation-kinds.ts';
import { relocationName } from '../elf/relocations.ts';
import { SectionImage } from '../elf/write.ts';
import { LinkError, type LinkProblem } from './link-error.ts';
import type { JoinedSections, Placement } from './sections.ts';
import { addressOf, isAbsolute, isMissing, isPreemptible, isUndefined, placementOf, type Target } from './symbols.ts';

const SLOT_SIZE = 8;

/** An address that the loader fills in. */
export interface LoadTimeAddress {
  readonly place: Placement;
  readonly target: Target;
  readonly addend: bigint;
}

interface Patch {
  readonly section: ProgramSection;
  readonly relocation: ProgramRelocation;
  readonly kind: RelocationKind;
  readonly place: Placement;
}

/** Sorts a program's relocations into those for the loader and those that `apply` settles, and builds the GOT. */
export class Relocator {
  readonly got: SectionImage = new SectionImage('.got', SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, SLOT_SIZE);
  readonly loadTimeAddresses: LoadTimeAddress[] = [];
  readonly #joined: JoinedSections;
  readonly #slots = new Map<Target | undefined, number>();
  readonly #patches: Patch[] = [];
  readonly #problems: LinkProblem[] = [];

  constructor(program: Program, joined: JoinedSections) {
    this.#joined = joined;
    for (const section of program.sections) {
      const placement = joined.placements.get(section);
      if (placement) for (const relocation of section.relocations ?? []) this.#scan(section, placement, relocation);
    }
    // Slots follow the order of the symbols, the global ones first.
    const order = [
      ...program.symbols.filter(({ binding }) => binding !== STB_LOCAL),
      ...program.symbols,
      ...this.#slots.keys(),
    ];
    for (const target of order) {
      if (this.#slots.get(target) !== -1) continue;
      this.#slots.set(target, this.got.size);
      if (target && movesAtLoadTime(target))
        this.loadTimeAddresses.push({ place: { output: this.got, offset: this.got.size }, target, addend: 0n });
      this.got.size += SLOT_SIZE;
    }
  }

  /** Writes the values into the sections, which have their addresses and bytes by now. Throws all problems found. */
  apply(): void {
    const addressOrZero = (target: Target | undefined): bigint => (target ? addressOf(target, this.#joined) : 0n);
    const got = viewOf(this.got.fill(new Uint8Array(this.got.size)).bytes);
    for (const [target, slot] of this.#slots) {
      if (!target || !movesAtLoadTime(target)) got.setBigUint64(slot, addressOrZero(target), true);
    }
    for (const { section, relocation, kind, place } of this.#patches) {
      const { target, addend } = relocation;
      const base =
        kind.value === 'slot' ? BigInt(this.got.address + (this.#slots.get(target) ?? 0)) : addressOrZero(target);
      const value = base + BigInt(addend) - BigInt(kind.value === 'address' ? 0 : place.output.address + place.offset);
      const view = viewOf(place.output.bytes);
      if (kind.part === 'branch') {
        const words = Number((value - 4n) / 4n);
        if (words !== (words << 16) >> 16)
          this.#refuse(section, relocation, `the branch to ${nameOf(target)} is too far`);
        view.setInt16(place.offset, words, true);
      } else if (kind.size === 8) {
        view.setBigUint64(place.offset, value, true);
      } else {
        view.setUint32(place.offset, Number(BigInt.asUintN(32, kind.part === 'high' ? value >> 32n : value)), true);
      }
    }
    if (this.#problems.length > 0) throw new LinkError(this.#problems);
  }

  #scan(section: ProgramSection, { output, offset }: Placement, relocation: ProgramRelocation): void {
    const { type, target } = relocation;
    if (type === R_AMDGPU_NONE) return;
    const kind = relocationKind(type);
    const problem = kind
      ? this.#problemWith(section, relocation, kind)
      : `${relocationName(type) ?? `relocation type ${type}`} cannot be linked`;
    if (problem || !kind) {
      this.#refuse(section, relocation, problem as string);
      return;
    }
    const place = { output, offset: offset + relocation.offset };
    if (kind.value === 'slot') this.#slots.set(target, -1);
    if (type === R_AMDGPU_ABS64 && section.flags & SHF_ALLOC && target && movesAtLoadTime(target)) {
      this.loadTimeAddresses.push({ place, target, addend: BigInt(relocation.addend) });
    } else {
      this.#patches.push({ section, relocation, kind, place });
    }
  }

  #problemWith(
    section: ProgramSection,
    { type, target, offset }: ProgramRelocation,
    kind: RelocationKind,
  ): string | undefined {
    if (offset < 0 || offset + kind.size > section.bytes.length)
      return 'the relocation lies outside the bytes of its section';
    if (!target || !(section.flags & SHF_ALLOC)) return undefined;
    const name = nameOf(target);
    if (isMissing(target)) return `${name} is not defined, and its visibility keeps the loader from finding it`;
    if (!isAbsolute(target) && !placementOf(target, this.#joined)) return `${name} is in a section that is left out`;
    if (kind.value === 'slot') return undefined;
    if (kind.value === 'address') {
      if (!movesAtLoadTime(target) || (type === R_AMDGPU_ABS64 && section.flags & SHF_WRITE)) return undefined;
      const lead = isUndefined(target) ? `${name} is not defined, and its address` : `the address of ${name}`;
      return `${lead} is only known at load time, when just a .quad in a writable section can take it; in code use @rel32 or @gotpcrel32`;
    }
    if (isPreemptible(target)) {
      return isUndefined(target)
        ? `${name} is not defined; define it, or reach it through @gotpcrel32 if another object does`
        : `the distance to ${name} is unknown, as another object may replace it; make it .protected or .hidden, or use @gotpcrel32`;
    }
    return isAbsolute(target) && !isUndefined(target)
      ? `the distance to the absolute symbol ${name} is only known at load time`
      : undefined;
  }

  #refuse(section: ProgramSection, relocation: ProgramRelocation, message: string): void {
    this.#problems.push({ message, section, offset: relocation.offset, relocation });
  }
}

function movesAtLoadTime(target: Target): boolean {
  return isPreemptible(target) || !isAbsolute(target);
}

function nameOf(target: Target | undefined): string {
  const named =
    target && !isSection(target) && !target.name && typeof target.section !== 'number' ? target.section : target;
  return `'${terminalSafe(named?.name ?? '')}'`;
}
