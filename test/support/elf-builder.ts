import {
  EM_AMDGPU,
  ET_DYN,
  SHN_XINDEX,
  SHT_PROGBITS,
  SHT_STRTAB,
  SHT_SYMTAB,
  STB_GLOBAL,
} from '../../src/elf/constants.ts';
import { join, Layout, type Piece, padded, u8, u16, u32, u64, zeros } from './binary.ts';

export interface SectionPlan {
  readonly name: string;
  readonly data: Uint8Array;
  readonly type?: number;
  readonly flags?: number;
  readonly address?: number;
  readonly link?: number;
  readonly info?: number;
  readonly entrySize?: number;
}

export interface SymbolPlan {
  readonly name: string;
  readonly type: number;
  /** The planned sections count from 1. */
  readonly section: number;
  readonly value: number | bigint;
  readonly size?: number;
}

export interface ElfPlan {
  readonly type?: number;
  readonly machine?: number;
  readonly osAbi?: number;
  readonly abiVersion?: number;
  readonly flags?: number;
  readonly sections?: readonly SectionPlan[];
  /** Their table follows the planned sections. */
  readonly symbols?: readonly SymbolPlan[];
  readonly symbolTableType?: number;
  /** Each covers one of the planned sections. */
  readonly segments?: readonly { readonly type: number; readonly flags: number; readonly section: number }[];
  readonly sectionHeaders?: 'plain' | 'extended' | 'none';
}

export function buildElf(plan: ElfPlan): Uint8Array {
  const { type = ET_DYN, machine = EM_AMDGPU, osAbi = 0, abiVersion = 0, flags = 0, segments = [] } = plan;
  const sections = [...(plan.sections ?? []), ...symbolSections(plan)];
  const names = stringTable([...sections.map(({ name }) => name), '.shstrtab']);
  sections.push({ name: '.shstrtab', type: SHT_STRTAB, data: names.bytes });

  const body = new Layout(64);
  const offsets = sections.map(({ data }) => body.add(data, 8));
  const segmentHeaders = segments.map((segment) => {
    const { address = 0, data } = sections[segment.section - 1] as SectionPlan;
    const offset = offsets[segment.section - 1] as number;
    return join(u32(segment.type, segment.flags), u64(offset, address, address, data.length, data.length, 4));
  });
  const sectionHeaders = sections.map((section, index) =>
    join(
      u32(names.offsets[index] as number, section.type ?? SHT_PROGBITS),
      u64(section.flags ?? 0, section.address ?? 0, offsets[index] as number, section.data.length),
      u32(section.link ?? 0, section.info ?? 0),
      u64(4, section.entrySize ?? 0),
    ),
  );

  const count = sections.length + 1;
  const isExtended = plan.sectionHeaders === 'extended';
  const first = isExtended ? join(zeros(32), u64(count), u32(count - 1, segments.length), zeros(16)) : zeros(64);
  const segmentsAt = body.add(join(...segmentHeaders));
  const sectionsAt = plan.sectionHeaders === 'none' ? 0 : body.add(join(first, ...sectionHeaders));
  return join(
    padded(join('\x7fELF', u8(2, 1, 1, osAbi, abiVersion)), 16),
    u16(type, machine),
    u32(1),
    u64(0, segmentsAt, sectionsAt),
    u32(flags),
    isExtended ? u16(64, 56, 0xffff, 64, 0, SHN_XINDEX) : u16(64, 56, segments.length, 64, count, count - 1),
    body.bytes,
  );
}

export function buildNote(owner: string, type: number, contents: Piece): Uint8Array {
  return join(u32(owner.length + 1, join(contents).length, type), padded(`${owner}\0`, 4), padded(contents, 4));
}

function symbolSections({ symbols, sections = [], symbolTableType = SHT_SYMTAB }: ElfPlan): SectionPlan[] {
  if (!symbols) return [];
  const names = stringTable(symbols.map(({ name }) => name));
  const entries = symbols.map(({ type, section, value, size = 0 }, index) =>
    join(u32(names.offsets[index] as number), u8((STB_GLOBAL << 4) | type, 0), u16(section), u64(value, size)),
  );
  const data = join(zeros(24), ...entries);
  return [
    { name: '.symtab', type: symbolTableType, data, link: sections.length + 2, info: 1, entrySize: 24 },
    { name: '.strtab', type: SHT_STRTAB, data: names.bytes },
  ];
}

function stringTable(strings: readonly string[]): { bytes: Uint8Array; offsets: number[] } {
  const table = new Layout(0);
  table.add('\0');
  const offsets = strings.map((text) => table.add(`${text}\0`));
  return { bytes: table.bytes, offsets };
}
