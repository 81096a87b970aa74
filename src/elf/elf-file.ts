import { hasText, readText, readU64 } from '../base/bytes.ts';
import { OverlapGuard } from '../base/overlap.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type Slice, viewOf } from '../base/source.ts';
import {
  HEADER_SIZE,
  PF_X,
  PT_LOAD,
  SECTION_HEADER_SIZE,
  SEGMENT_HEADER_SIZE,
  SHF_ALLOC,
  SHF_EXECINSTR,
  SHN_UNDEF,
  SHN_XINDEX,
  SHT_NOBITS,
  SHT_NULL,
  SHT_PROGBITS,
} from './constants.ts';

/** As the number of segments: the real number is in the first section header. */
const PN_XNUM = 0xffff;

export interface Section {
  readonly index: number;
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  /** From the start of the ELF file. */
  readonly offset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly entrySize: number;
}

export interface Segment {
  readonly type: number;
  readonly flags: number;
  readonly offset: number;
  readonly address: number;
  readonly fileSize: number;
  readonly memorySize: number;
  readonly alignment: number;
}

export function isElf(head: Uint8Array): boolean {
  return hasText(head, '\x7fELF');
}

export function isLittleEndianElf64(head: Uint8Array): boolean {
  return hasText(head, '\x7fELF\x02\x01');
}

export function holdsCode(section: Section): boolean {
  return (section.flags & SHF_EXECINSTR) !== 0 && isStored(section);
}

/** A little-endian ELF64 file. Only the header is read at first, and each table when it is asked for. */
export class ElfFile {
  readonly bytes: Slice;
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly type: number;
  readonly machine: number;
  readonly flags: number;
  readonly #header: DataView;
  #sections: readonly Section[] | undefined;

  constructor(bytes: Slice) {
    const head = bytes.read(0, HEADER_SIZE, 'ELF header');
    const header = viewOf(head);
    if (!isLittleEndianElf64(head)) {
      throw bytes.fault('ELF header', 0, 'this is not a 64-bit little-endian ELF file');
    }
    this.bytes = bytes;
    this.osAbi = header.getUint8(7);
    this.abiVersion = header.getUint8(8);
    this.type = header.getUint16(16, true);
    this.machine = header.getUint16(18, true);
    this.flags = header.getUint32(48, true);
    this.#header = header;
  }

  /** Every section by its index, the null section first. */
  get sections(): readonly Section[] {
    this.#sections ??= this.#readSections();
    return this.#sections;
  }

  get segments(): readonly Segment[] {
    const declared = this.#header.getUint16(56, true);
    const count = declared === PN_XNUM ? (this.sections[0]?.info ?? declared) : declared;
    if (count === 0) return [];
    this.#checkEntrySize(54, SEGMENT_HEADER_SIZE, 'program');
    const table = this.bytes.view(readU64(this.#header, 32), count * SEGMENT_HEADER_SIZE, 'program header table');
    const segments = Array.from({ length: count }, (_, index) => readSegment(table, index * SEGMENT_HEADER_SIZE));
    const overlap = new OverlapGuard(this.bytes, 'segments');
    for (const { fileSize } of segments) overlap.add(fileSize);
    return segments;
  }

  /** Whether any section has a flag. It is much quicker than reading the sections. */
  hasSectionFlag(flag: number): boolean {
    const table = this.#sectionTable();
    for (let at = 0; table && at < table.byteLength; at += SECTION_HEADER_SIZE) {
      if (table.getUint32(at + 8, true) & flag) return true;
    }
    return false;
  }

  /** The bytes of a section; none for one that takes no room in the file. */
  contents(section: Section): Slice {
    const stored = isStored(section);
    return this.bytes.slice(stored ? section.offset : 0, stored ? section.size : 0, describeSection(section));
  }

  /** The section that another one names in its `link` field. */
  linkedSection(section: Section): Section {
    const linked = this.sections[section.link];
    if (!linked) throw this.sectionFault(section, `it links to section ${section.link}, which does not exist`);
    return linked;
  }

  /** A section that is an array of entries of `entrySize` bytes. */
  table(section: Section, entrySize: number): DataView {
    if (section.entrySize !== entrySize || section.size % entrySize !== 0) {
      throw this.sectionFault(section, `it does not consist of entries of ${entrySize} bytes`);
    }
    return this.contents(section).view(0, section.size, describeSection(section));
  }

  headerOffset({ index }: Pick<Section, 'index'>): number {
    return readU64(this.#header, 40) + index * SECTION_HEADER_SIZE;
  }

  sectionFault(section: Section, problem: string): Error {
    return this.bytes.fault(`header of ${describeSection(section)}`, this.headerOffset(section), problem);
  }

  #checkEntrySize(field: number, expected: number, kind: string): void {
    const size = this.#header.getUint16(field, true);
    if (size !== expected) throw this.bytes.fault('ELF header', field, `${kind} headers cannot have ${size} bytes`);
  }

  #sectionTable(): DataView | undefined {
    const start = readU64(this.#header, 40);
    if (start === 0) return undefined;
    this.#checkEntrySize(58, SECTION_HEADER_SIZE, 'section');
    const readTable = (count: number): DataView =>
      this.bytes.view(start, count * SECTION_HEADER_SIZE, 'section header table');

    // Numbers that do not fit the header's 16 bits are kept in the null section.
    const count = this.#header.getUint16(60, true) || readU64(readTable(1), 32);
    return count === 0 ? undefined : readTable(count);
  }

  #readSections(): Section[] {
    const table = this.#sectionTable();
    if (!table) return [];
    const count = table.byteLength / SECTION_HEADER_SIZE;
    const declaredNames = this.#header.getUint16(62, true);
    const namesIndex = declaredNames === SHN_XINDEX ? table.getUint32(40, true) : declaredNames;
    if (namesIndex >= count) {
      throw this.bytes.fault('ELF header', 62, `section names are in section ${namesIndex}, which does not exist`);
    }
    const names = namesIndex === SHN_UNDEF ? undefined : this.contents(readSection(table, namesIndex, '')).read();

    const overlap = new OverlapGuard(this.bytes, 'sections and their names');
    return Array.from({ length: count }, (_, index) => {
      const nameOffset = table.getUint32(index * SECTION_HEADER_SIZE, true);
      if (names && nameOffset >= names.length) {
        const offset = this.headerOffset({ index });
        throw this.bytes.fault(`header of section ${index}`, offset, 'its name lies outside the string table');
      }
      const section = readSection(table, index, names ? readText(names, nameOffset) : '');
      overlap.add(section.name.length);
      if (isStored(section)) overlap.add(section.size);
      return section;
    });
  }
}

function isStored({ type }: Section): boolean {
  return type !== SHT_NOBITS && type !== SHT_NULL;
}

export function describeSection(section: Section): string {
  return `section ${terminalSafe(section.name) || section.index}`;
}

/** A segment in the shape of a section, under the name that LLVM gives it. */
export function segmentAsSection(segment: Segment, index: number): Section {
  const { offset, address, fileSize: size, alignment } = segment;
  const flags = segment.type === PT_LOAD && segment.flags & PF_X ? SHF_ALLOC | SHF_EXECINSTR : 0;
  const name = `PT_LOAD#${index}`;
  return { index, name, type: SHT_PROGBITS, flags, address, offset, size, link: 0, info: 0, alignment, entrySize: 0 };
}

function readSection(table: DataView, index: number, name: string): Section {
  const at = index * SECTION_HEADER_SIZE;
  return {
    index,
    name,
    type: table.getUint32(at + 4, true),
    flags: table.getUint32(at + 8, true),
    address: readU64(table, at + 16),
    offset: readU64(table, at + 24),
    size: readU64(table, at + 32),
    link: table.getUint32(at + 40, true),
    info: table.getUint32(at + 44, true),
    alignment: readU64(table, at + 48),
    entrySize: readU64(table, at + 56),
  };
}

function readSegment(table: DataView, at: number): Segment {
  return {
    type: table.getUint32(at, true),
    flags: table.getUint32(at + 4, true),
    offset: readU64(table, at + 8),
    address: readU64(table, at + 16),
    fileSize: readU64(table, at + 32),
    memorySize: readU64(table, at + 40),
    alignment: readU64(table, at + 48),
  };
}
