import { readU64 } from '../base/bytes.ts';
import { SHT_REL, SHT_RELA } from './constants.ts';
import { describeSection, type ElfFile, type Section } from './elf-file.ts';
import type { ElfSymbol } from './symbols.ts';

/** By type number. */
const AMDGPU_RELOCATIONS = [
  'NONE',
  'ABS32_LO',
  'ABS32_HI',
  'ABS64',
  'REL32',
  'REL64',
  'ABS32',
  'GOTPCREL',
  'GOTPCREL32_LO',
  'GOTPCREL32_HI',
  'REL32_LO',
  'REL32_HI',
  undefined,
  'RELATIVE64',
  'REL16',
];

export interface Relocation {
  /** An offset into the section in a relocatable file, and an address in a linked one. */
  readonly offset: number;
  readonly type: number;
  readonly symbol: ElfSymbol | undefined;
  /** Undefined where the addend is stored in the place that is relocated. */
  readonly addend: bigint | undefined;
}

export function holdsRelocations(section: Section): boolean {
  return section.type === SHT_REL || section.type === SHT_RELA;
}

/** `R_AMDGPU_REL32_LO` for 10. */
export function relocationName(type: number): string | undefined {
  const name = AMDGPU_RELOCATIONS[type];
  return name && `R_AMDGPU_${name}`;
}

/** 10 for `R_AMDGPU_REL32_LO`. */
export function relocationType(name: string): number | undefined {
  const type = AMDGPU_RELOCATIONS.findIndex((_, candidate) => relocationName(candidate) === name);
  return type < 0 ? undefined : type;
}

/** The entries of a relocation section. `symbols` is the table that it links to. */
export function readRelocations(elf: ElfFile, section: Section, symbols: readonly ElfSymbol[]): Relocation[] {
  const hasAddends = section.type === SHT_RELA;
  const entrySize = hasAddends ? 24 : 16;
  const table = elf.table(section, entrySize);
  return Array.from({ length: table.byteLength / entrySize }, (_, index) => {
    const at = index * entrySize;
    const symbolIndex = table.getUint32(at + 12, true);
    if (symbolIndex !== 0 && symbolIndex >= symbols.length) {
      const structure = `relocation ${index} of ${describeSection(section)}`;
      throw elf.bytes.fault(structure, section.offset + at, `it refers to symbol ${symbolIndex}, which does not exist`);
    }
    return {
      offset: readU64(table, at),
      type: table.getUint32(at + 8, true),
      symbol: symbolIndex === 0 ? undefined : symbols[symbolIndex],
      addend: hasAddends ? table.getBigInt64(at + 16, true) : undefined,
    };
  });
}
