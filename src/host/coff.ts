import { hasText, readText } from '../base/bytes.ts';
import { MAX_ENTRY_NAME_BYTES } from '../base/limits.ts';
import { OverlapGuard } from '../base/overlap.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type Slice, viewOf } from '../base/source.ts';
import type { Part } from './archive.ts';

const SECTION_HEADER_SIZE = 40;
/** An object has no magic number but its machine: x86-64, ARM64 or ARM64EC. */
const MACHINES = ['\x64\x86', '\x64\xaa', '\x41\xa6'];
/** What `/bigobj` writes. Import stubs start alike, with an older version. */
const BIG_OBJECT = '\0\0\xff\xff\x02\0';

interface Layout {
  readonly sectionsAt: number;
  readonly sectionCount: number;
  readonly stringsAt: number;
}

/** A Windows executable, DLL or object. */
export function isCoff(head: Uint8Array): boolean {
  return ['MZ', BIG_OBJECT, ...MACHINES].some((magic) => hasText(head, magic));
}

/** The sections whose names are `wanted`. The linker cuts the names in an executable or DLL to eight bytes. */
export function readCoffSections(bytes: Slice, wanted: (name: string) => boolean): Part[] {
  const head = bytes.peek(0, BIG_OBJECT.length);
  const isImage = hasText(head, 'MZ');
  const { sectionsAt, sectionCount, stringsAt } = hasText(head, BIG_OBJECT)
    ? readBigHeader(bytes)
    : readHeader(bytes, isImage ? findImageHeader(bytes) : 0);
  const table = bytes.read(sectionsAt, sectionCount * SECTION_HEADER_SIZE, 'COFF section table');
  const fields = viewOf(table);

  const parts: Part[] = [];
  const overlap = new OverlapGuard(bytes, 'COFF sections');
  for (let at = 0; at < table.length; at += SECTION_HEADER_SIZE) {
    let name = readText(table.subarray(at, at + 8));
    if (/^\/\d+$/.test(name)) {
      name = readText(bytes.peek(stringsAt + Number(name.slice(1)), MAX_ENTRY_NAME_BYTES, 'COFF section name'));
    }
    const offset = fields.getUint32(at + 20, true);
    if (!wanted(name) || offset === 0) continue;
    // An image pads each section in the file, and gives the true size apart.
    const stored = fields.getUint32(at + 16, true);
    const size = isImage ? Math.min(stored, fields.getUint32(at + 8, true)) : stored;
    overlap.add(size);
    parts.push({ name, bytes: bytes.slice(offset, size, `section ${terminalSafe(name)}`) });
  }
  return parts;
}

function findImageHeader(bytes: Slice): number {
  const at = bytes.view(0, 64, 'DOS header').getUint32(60, true);
  if (!hasText(bytes.read(at, 4, 'PE signature'), 'PE\0\0')) throw bytes.fault('PE signature', at, 'it is missing');
  return at + 4;
}

function readHeader(bytes: Slice, at: number): Layout {
  const header = bytes.view(at, 20, 'COFF header');
  return {
    sectionsAt: at + header.byteLength + header.getUint16(16, true),
    sectionCount: header.getUint16(2, true),
    stringsAt: header.getUint32(8, true) + header.getUint32(12, true) * 18,
  };
}

function readBigHeader(bytes: Slice): Layout {
  const header = bytes.view(0, 56, 'COFF header');
  return {
    sectionsAt: header.byteLength,
    sectionCount: header.getUint32(44, true),
    stringsAt: header.getUint32(48, true) + header.getUint32(52, true) * 20,
  };
}
