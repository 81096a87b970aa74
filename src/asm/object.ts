// From the assembler's sections and symbols to those of an object file.
import * as elf from '../elf/constants.ts';
import type { Program, ProgramGroup, ProgramRelocation, ProgramSection, ProgramSymbol } from '../elf/program.ts';
import { applyBinary, type Integer } from '../lexer/operators.ts';
import { PLUS } from '../lexer/tokens.ts';
import type { Assembler } from './assembler.ts';
import { isNumber } from './evaluate.ts';
import type { Relocation } from './fixups.ts';
import type { Place } from './place.ts';
import type { Section } from './section.ts';
import type { AsmSymbol } from './symbol.ts';

type OpenSection = { -readonly [Key in keyof ProgramSection]: ProgramSection[Key] } & {
  relocations: ProgramRelocation[];
};

const THROUGH_TABLE = [elf.R_AMDGPU_GOTPCREL, elf.R_AMDGPU_GOTPCREL32_LO, elf.R_AMDGPU_GOTPCREL32_HI];

export class ObjectBuilder {
  /** Where each relocation was written. */
  readonly places = new Map<ProgramRelocation, Place>();
  private readonly asm: Assembler;
  private readonly sections = new Map<Section, OpenSection>();
  private readonly symbols: ProgramSymbol[] = [];

  constructor(asm: Assembler) {
    this.asm = asm;
  }

  build(relocations: readonly Relocation[]): Program {
    const { asm, sections } = this;
    const isDropped = (section: Section | undefined): boolean =>
      asm.debug.isIncomplete && /^\.debug_/.test(section?.header.name ?? '');
    for (const section of asm.sections.values()) {
      const { name, type, flags, entrySize } = section.header;
      const bytes = section.isEmptyInFile ? new Uint8Array(0) : section.contents();
      sections.set(section, {
        name,
        type,
        flags,
        entrySize,
        alignment: section.alignment,
        bytes,
        size: section.size,
        relocations: [],
      });
    }
    for (const symbol of asm.symbols.all) {
      const isWanted = (symbol.isListed || symbol.isKept) && !symbol.isTemporary && !symbol.isReplaced;
      if (isWanted && !isDropped(symbol.section)) this.symbolFor(symbol);
    }
    for (const relocation of relocations) if (!isDropped(relocation.section)) this.addRelocation(relocation);
    this.joinGroups();
    return {
      ...asm.target.header(),
      sections: [...sections].flatMap(([section, built]) => (isDropped(section) ? [] : built)),
      symbols: this.symbols,
    };
  }

  private joinGroups(): void {
    const groups = new Map<AsmSymbol, ProgramGroup>();
    for (const [section, built] of this.sections) {
      const { group, comdat = false, linkedTo } = section.header;
      built.linkedTo = linkedTo?.section && this.sections.get(linkedTo.section);
      const signature = group && this.symbolFor(group);
      if (!group || !signature) continue;
      built.group = groups.get(group) ?? { signature, comdat };
      groups.set(group, built.group);
    }
  }

  /** A local label is reached through its section, unless a linker may move it apart from what follows it. */
  private addRelocation({ section, offset, type, symbol, addend, place }: Relocation): void {
    const home = symbol && !symbol.binding ? symbol.section : undefined;
    const staysNamed = !home || THROUGH_TABLE.includes(type) || (home.header.flags & elf.SHF_MERGE && addend !== 0);
    const relocation = staysNamed
      ? { offset, type, target: symbol && this.symbolFor(symbol), addend }
      : {
          offset,
          type,
          target: this.sections.get(home),
          addend: applyBinary(PLUS, addend, symbol?.offset ?? 0) as Integer,
        };
    this.sections.get(section)?.relocations.push(relocation);
    this.places.set(relocation, place);
  }

  /** Undefined for a symbol that is set to what a symbol table cannot say. */
  private symbolFor(symbol: AsmSymbol): ProgramSymbol | undefined {
    if (symbol.built) return symbol.built;
    const value = this.asm.symbols.valueOf(symbol);
    const base = value.plus;
    if (value.problem?.endsWith('by itself') && symbol.definition)
      this.asm.report(symbol.definition, 'error', value.problem);
    if (!isNumber(value) && (!base || value.minus || (base !== symbol && !base.section))) return undefined;
    const built = {
      name: symbol.name,
      type: symbol.type || (base?.type ?? elf.STT_NOTYPE),
      binding: symbol.binding ?? (symbol.isDefined ? elf.STB_LOCAL : elf.STB_GLOBAL),
      other: symbol.visibility,
      section: base ? (base.section ? (this.sections.get(base.section) as ProgramSection) : base.common) : elf.SHN_ABS,
      value: base ? (applyBinary(PLUS, value.constant, base.offset) as Integer) : value.constant,
      size: this.sizeOf(symbol.size ?? base?.size),
    };
    symbol.built = built;
    this.symbols.push(built);
    return built;
  }

  private sizeOf(given: AsmSymbol['size']): number {
    try {
      return given ? Number(this.asm.numberOf(given.expression, given.place)) : 0;
    } catch (error) {
      return this.asm.recover(error) ?? 0;
    }
  }
}
