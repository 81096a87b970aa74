// What the relocations of an object become in source, and what the addresses that code takes refer to.

import { hex } from '../../base/hex.ts';
import { viewOf } from '../../base/source.ts';
import { R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64, STB_LOCAL, STT_SECTION } from '../../elf/constants.ts';
import { relocationKind } from '../../elf/relocation-kinds.ts';
import { type Relocation, relocationName } from '../../elf/relocations.ts';
import type { TakenAddress } from '../../flow/addresses.ts';
import type { Reference, Resolver } from './counters.ts';
import type { Plan } from './plan.ts';
import { GOT } from './sections.ts';
import { RANK, type Sheet } from './sheet.ts';
import { nameText, plus } from './spelling.ts';

/** In a linked object: the addresses that the loader fills in, and among them the slots of the GOT. */
export class LoadedAddresses implements Resolver {
  readonly #plan: Plan;
  readonly #slots = new Map<number, string>();
  readonly #unusedSlots = new Set<number>();

  constructor(plan: Plan) {
    this.#plan = plan;
    const { object } = plan;
    const { sections, bytes } = object.elf;
    const got = sections.find(({ name }) => name === GOT);
    for (const relocation of object.relocationsFor(sections[0])) {
      const { offset: address, type, symbol, addend = 0n } = relocation;
      const pointed = type === R_AMDGPU_RELATIVE64 ? plan.placeOf(Number(addend)) : undefined;
      const named =
        type === R_AMDGPU_ABS64 && symbol?.name && symbol.binding !== STB_LOCAL
          ? nameText(symbol.name) + plus(addend)
          : undefined;
      const target = pointed ? pointed.sheet.nameAt(pointed.offset) : named;
      const place = plan.placeOf(address);
      if (target && got && address >= got.address && address < got.address + got.size && (pointed || addend === 0n)) {
        this.#slots.set(address, target);
        this.#unusedSlots.add(address);
      } else if (target && place && place.offset + 8 <= place.sheet.bytes.length) {
        place.sheet.patches.set(place.offset, { size: 8, expression: () => target });
      } else {
        throw bytes.fault(
          'dynamic relocation',
          0,
          `source cannot express the ${typeText(type)} for address ${hex(address)}`,
        );
      }
    }
  }

  /** The symbols of the GOT's slots, in order. */
  get slotNames(): string[] {
    return [...this.#slots.values()];
  }

  /** Whether the GOT has a slot that no resolved address leads to, and that a rebuilt object will lack. */
  get losesSlots(): boolean {
    return this.#unusedSlots.size > 0;
  }

  resolve(sheet: Sheet, { counter, distance }: TakenAddress): Reference | undefined {
    const address = sheet.section.address + counter + distance;
    const slot = this.#slots.get(address);
    this.#unusedSlots.delete(address);
    if (slot) return { name: slot, throughSlot: true, extra: 0 };
    const place = this.#plan.placeOf(address);
    return place && { place };
  }
}

/** In a relocatable object: each relocation becomes an expression, or a `.reloc` where no expression gives it. */
export class Relocations implements Resolver {
  readonly #plan: Plan;

  constructor(plan: Plan) {
    this.#plan = plan;
    for (const sheet of plan.sheets.values()) {
      for (const relocation of plan.object.relocationsFor(sheet.section)) {
        if (!plan.isDescribed(sheet, relocation.offset)) this.#add(sheet, relocation);
      }
    }
  }

  resolve(sheet: Sheet, { counter, distance, literals }: TakenAddress): Reference | undefined {
    const relocation = literals[0] && this.#plan.relocationsOf(sheet).get(literals[0].offset);
    if (!relocation) return { place: { sheet, offset: counter + distance } };
    const { symbol, offset, type } = relocation;
    const kind = relocationKind(type);
    if (!symbol || !kind || kind.value === 'address' || !kind.specifier || literals[0].sign < 0) return undefined;
    const extra = Number(addendOf(sheet, relocation)) - (offset - counter) + literals[0].bias;
    const home = symbol.section && this.#plan.sheets.get(symbol.section);
    const throughSlot = kind.value === 'slot';
    if (home && !throughSlot && (symbol.type === STT_SECTION || (extra !== 0 && symbol.binding === STB_LOCAL))) {
      return { name: home.nameAt(symbol.value + extra), throughSlot, extra: 0 };
    }
    const name = this.#plan.symbols.get(symbol)?.text;
    return name === undefined ? undefined : { name, throughSlot, extra };
  }

  #add(sheet: Sheet, relocation: Relocation): void {
    const { offset, type, symbol } = relocation;
    const plan = this.#plan;
    const kind = relocationKind(type);
    let addend = addendOf(sheet, relocation);
    let name = symbol && plan.symbols.get(symbol)?.text;
    const home = symbol?.type === STT_SECTION && symbol.section && plan.sheets.get(symbol.section);
    const isPointer = kind?.value === 'address' || kind?.part === 'branch' || sheet.code.length === 0;
    if (home) {
      name = home.nameAt(isPointer ? Number(addend) : 0);
      if (isPointer) addend = 0n;
    }
    if ((symbol && !name) || !relocationName(type) || offset + (kind?.size ?? 0) > sheet.bytes.length) {
      throw plan.object.elf.sectionFault(
        sheet.section,
        `source cannot express its ${typeText(type)} at offset ${hex(offset)}`,
      );
    }

    const inCode = sheet.code.length > 0;
    if (
      !kind ||
      !name ||
      sheet.patches.has(offset) ||
      (inCode && offset % 4 !== 0) ||
      (kind.part === 'branch' && addend !== 0n)
    ) {
      const target = name ? name + plus(addend) : addend;
      sheet.inserts.push({
        offset,
        rank: RANK.guard,
        text: (here) => `\t.reloc ${here}, ${relocationName(type)}, ${target}\n`,
      });
    } else if (kind.part === 'branch') {
      sheet.patches.set(offset, { size: 2, isBranch: true, expression: () => name });
    } else if (kind.part === 'whole' && kind.value !== 'slot' && !(inCode && kind.specifier)) {
      const relative = kind.value === 'distance' ? '-.' : '';
      sheet.patches.set(offset, {
        size: kind.size,
        onlyAsData: true,
        expression: () => `${name}${relative}${plus(addend)}`,
      });
    } else {
      sheet.patches.set(offset, { size: kind.size, expression: () => `${name}${kind.specifier}${plus(addend)}` });
    }
  }
}

function addendOf({ bytes }: Sheet, { addend, offset, type }: Relocation): bigint {
  const size = relocationKind(type)?.size ?? 0;
  if (addend !== undefined || size < 4 || offset + size > bytes.length) return addend ?? 0n;
  return size === 8 ? viewOf(bytes).getBigInt64(offset, true) : BigInt(viewOf(bytes).getInt32(offset, true));
}

function typeText(type: number): string {
  return relocationName(type) ?? `relocation of type ${type}`;
}
