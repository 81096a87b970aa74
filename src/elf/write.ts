// The records of an ELF64 file, written where the caller has laid them out.

import { alignUp, allocate, writeU64 } from '../base/bytes.ts';
import { InputError } from '../base/errors.ts';
import { utf8Bytes } from '../base/output.ts';
import { viewOf } from '../base/source.ts';
import {
  EM_AMDGPU,
  HEADER_SIZE,
  RELA_SIZE,
  SECTION_HEADER_SIZE,
  SEGMENT_HEADER_SIZE,
  SHN_LORESERVE,
  SHT_NOBITS,
  SYMBOL_SIZE,
} from './constants.ts';
import type { Segment } from './elf-file.ts';
import type { ProgramHeader, ProgramSymbol } from './program.ts';

/** A section of a file that is being written. */
export class SectionImage {
  readonly name: string;
  type: number;
  flags: number;
  alignment: number;
  entrySize: number;
  bytes: Uint8Array = new Uint8Array();
  size = 0;
  index = 0;
  nameOffset = 0;
  address = 0;
  offset = 0;
  link: SectionImage | undefined;
  info = 0;

  constructor(name: string, type: number, flags: number, alignment: number, entrySize = 0) {
    this.name = name;
    this.type = type;
    this.flags = flags;
    this.alignment = alignment;
    this.entrySize = entrySize;
  }

  fill(bytes: Uint8Array): this {
    this.bytes = bytes;
    this.size = bytes.length;
    return this;
  }

  /** Puts it at the first fitting offset from `start`, and returns its end in the file. */
  placeAt(start: number): number {
    this.offset = alignUp(start, this.alignment || 1);
    return this.fileEnd;
  }

  get fileEnd(): number {
    return this.offset + (this.type === SHT_NOBITS ? 0 : this.size);
  }
}

export interface SymbolEntry {
  readonly symbol: Omit<ProgramSymbol, 'section' | 'value'>;
  readonly sectionIndex: number;
  readonly value: number | bigint;
}

export interface RelaEntry {
  readonly offset: number;
  readonly type: number;
  readonly symbolIndex: number;
  readonly addend: number | bigint;
}

/** Gives each section its index; the null section takes 0. */
export function numberSections(sections: readonly SectionImage[]): void {
  if (sections.length + 1 >= SHN_LORESERVE) {
    throw new InputError(`the object would have ${sections.length} sections, and the limit is ${SHN_LORESERVE - 2}`);
  }
  for (const [index, section] of sections.entries()) section.index = index + 1;
}

/** A symbol table: the null symbol, then `entries`. */
export function symbolTableBytes(entries: readonly SymbolEntry[], nameOffsets: readonly number[]): Uint8Array {
  const bytes = new Uint8Array((entries.length + 1) * SYMBOL_SIZE);
  const view = viewOf(bytes);
  entries.forEach(({ symbol, sectionIndex, value }, index) => {
    const at = (index + 1) * SYMBOL_SIZE;
    view.setUint32(at, nameOffsets[index], true);
    view.setUint8(at + 4, (symbol.binding << 4) | symbol.type);
    view.setUint8(at + 5, symbol.other);
    view.setUint16(at + 6, sectionIndex, true);
    writeU64(view, at + 8, value);
    writeU64(view, at + 16, symbol.size);
  });
  return bytes;
}

export function relaTableBytes(entries: readonly RelaEntry[]): Uint8Array {
  const bytes = new Uint8Array(entries.length * RELA_SIZE);
  const view = viewOf(bytes);
  entries.forEach(({ offset, type, symbolIndex, addend }, index) => {
    const at = index * RELA_SIZE;
    writeU64(view, at, offset);
    view.setUint32(at + 8, type, true);
    view.setUint32(at + 12, symbolIndex, true);
    writeU64(view, at + 16, addend);
  });
  return bytes;
}

export function wordBytes(words: ArrayLike<number>): Uint8Array {
  return new Uint8Array(Uint32Array.from(words).buffer);
}

export interface FileImage extends ProgramHeader {
  readonly type: number;
  readonly entry: number;
  readonly segments: readonly Segment[];
  /** Numbered and placed. */
  readonly sections: readonly SectionImage[];
  readonly sectionNames: SectionImage;
}

/** The whole file: its header, the program headers, the sections, and last their headers. */
export function writeElf(image: FileImage): Uint8Array {
  const { segments, sections } = image;
  const tableOffset = alignUp(
    sections.reduce((end, section) => Math.max(end, section.fileEnd), HEADER_SIZE),
    8,
  );
  const bytes = allocate(tableOffset + (sections.length + 1) * SECTION_HEADER_SIZE);
  const view = viewOf(bytes);

  bytes.set(utf8Bytes('\x7fELF\x02\x01\x01'));
  view.setUint8(7, image.osAbi);
  view.setUint8(8, image.abiVersion);
  view.setUint16(16, image.type, true);
  view.setUint16(18, EM_AMDGPU, true);
  view.setUint32(20, 1, true);
  writeU64(view, 24, image.entry);
  writeU64(view, 32, segments.length > 0 ? HEADER_SIZE : 0);
  writeU64(view, 40, tableOffset);
  view.setUint32(48, image.flags, true);
  view.setUint16(52, HEADER_SIZE, true);
  view.setUint16(54, segments.length > 0 ? SEGMENT_HEADER_SIZE : 0, true);
  view.setUint16(56, segments.length, true);
  view.setUint16(58, SECTION_HEADER_SIZE, true);
  view.setUint16(60, sections.length + 1, true);
  view.setUint16(62, image.sectionNames.index, true);

  for (const [index, segment] of segments.entries())
    writeSegment(view, HEADER_SIZE + index * SEGMENT_HEADER_SIZE, segment);
  for (const section of sections) {
    if (section.type !== SHT_NOBITS) bytes.set(section.bytes, section.offset);
    writeSectionHeader(view, tableOffset + section.index * SECTION_HEADER_SIZE, section);
  }
  return bytes;
}

function writeSegment(view: DataView, at: number, segment: Segment): void {
  const { offset, address, fileSize, memorySize, alignment } = segment;
  view.setUint32(at, segment.type, true);
  view.setUint32(at + 4, segment.flags, true);
  for (const [index, value] of [offset, address, address, fileSize, memorySize, alignment].entries()) {
    writeU64(view, at + 8 + index * 8, value);
  }
}

function writeSectionHeader(view: DataView, at: number, section: SectionImage): void {
  view.setUint32(at, section.nameOffset, true);
  view.setUint32(at + 4, section.type, true);
  writeU64(view, at + 8, section.flags >>> 0);
  writeU64(view, at + 16, section.address);
  writeU64(view, at + 24, section.offset);
  writeU64(view, at + 32, section.size);
  view.setUint32(at + 40, section.link?.index ?? 0, true);
  view.setUint32(at + 44, section.info, true);
  writeU64(view, at + 48, section.alignment);
  writeU64(view, at + 56, section.entrySize);
}
