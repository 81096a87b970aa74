import { bytesUntilNul, readU64, textOf } from '../base/bytes.ts';
import { OverlapGuard } from '../base/overlap.ts';
import { SHN_LORESERVE, SHN_UNDEF, SHN_XINDEX, SHT_SYMTAB_SHNDX, SYMBOL_SIZE } from './constants.ts';
import { describeSection, type ElfFile, type Section } from './elf-file.ts';

/** The string table of some symbols, and the count of what their names have taken from it. */
interface Names {
  readonly bytes: Uint8Array;
  readonly overlap: OverlapGuard;
}

/** A symbol. Its name is decoded when first read: libraries have thousands, each hundreds of bytes long. */
export class ElfSymbol {
  /** Its place in the symbol table. */
  readonly index: number;
  readonly type: number;
  readonly binding: number;
  /** The visibility is in the low two bits. */
  readonly other: number;
  /** As the entry has it; this tells undefined, absolute and common symbols apart. */
  readonly sectionIndex: number;
  /** Where it is defined, if that is in a section. */
  readonly section: Section | undefined;
  readonly value: number;
  readonly size: number;
  readonly #table: DataView;
  readonly #names: Names;
  #nameBytes: Uint8Array | undefined;
  #name: string | undefined;

  constructor(table: DataView, index: number, names: Names, section: Section | undefined) {
    const at = index * SYMBOL_SIZE;
    const info = table.getUint8(at + 4);
    this.index = index;
    this.type = info & 15;
    this.binding = info >> 4;
    this.other = table.getUint8(at + 5);
    this.sectionIndex = table.getUint16(at + 6, true);
    this.section = section;
    this.value = readU64(table, at + 8);
    this.size = readU64(table, at + 16);
    this.#table = table;
    this.#names = names;
  }

  get name(): string {
    this.#name ??= textOf(this.nameBytes);
    return this.#name;
  }

  /** The name as the file has it, for output that needs no string. */
  get nameBytes(): Uint8Array {
    if (!this.#nameBytes) {
      const bytes = bytesUntilNul(this.#names.bytes, this.#table.getUint32(this.index * SYMBOL_SIZE, true));
      this.#names.overlap.add(bytes.length);
      this.#nameBytes = bytes;
    }
    return this.#nameBytes;
  }

  /** All 64 bits of the value, which an absolute symbol may use. */
  get exactValue(): bigint {
    return this.#table.getBigUint64(this.index * SYMBOL_SIZE + 8, true);
  }
}

/** Every symbol of a symbol table by its index, the null symbol first. */
export function readSymbols(elf: ElfFile, section: Section): ElfSymbol[] {
  const { sections } = elf;
  const table = elf.table(section, SYMBOL_SIZE);
  const strings = elf.contents(elf.linkedSection(section)).read();
  const names = { bytes: strings, overlap: new OverlapGuard(elf.bytes, 'symbol names') };
  const extension = sections.find(({ type, link }) => type === SHT_SYMTAB_SHNDX && link === section.index);
  const wideIndices = extension && elf.table(extension, 4);
  const fault = (index: number, problem: string): Error =>
    elf.bytes.fault(`symbol ${index} of ${describeSection(section)}`, section.offset + index * SYMBOL_SIZE, problem);

  function definingSection(index: number): Section | undefined {
    let owner = table.getUint16(index * SYMBOL_SIZE + 6, true);
    if (owner === SHN_XINDEX) {
      if (!wideIndices || index * 4 >= wideIndices.byteLength) throw fault(index, 'its section index is missing');
      owner = wideIndices.getUint32(index * 4, true);
    } else if (owner === SHN_UNDEF || owner >= SHN_LORESERVE) {
      return undefined;
    }
    if (owner >= sections.length) throw fault(index, `it is in section ${owner}, which does not exist`);
    return sections[owner];
  }

  const symbols: ElfSymbol[] = [];
  for (let index = 0; index * SYMBOL_SIZE < table.byteLength; index++) {
    if (table.getUint32(index * SYMBOL_SIZE, true) > strings.length) {
      throw fault(index, 'its name lies outside the string table');
    }
    symbols.push(new ElfSymbol(table, index, names, definingSection(index)));
  }
  return symbols;
}
