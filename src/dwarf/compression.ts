// Debug sections that are compressed, as `-gz` makes them.
import { unzlibSync } from 'fflate';
import { canInflate, readU64 } from '../base/bytes.ts';
import { MAX_DEBUG_SECTION_BYTES } from '../base/limits.ts';
import type { Slice } from '../base/source.ts';
import type { Decompress } from '../bundle/unpacker.ts';
import { readZstdFrame } from '../bundle/zstd-frame.ts';
import type { ElfFile, Section } from '../elf/elf-file.ts';

const SHF_COMPRESSED = 0x800;
const [ELFCOMPRESS_ZLIB, ELFCOMPRESS_ZSTD] = [1, 2];
const HEADER_SIZE = 24;

let unzstd: Decompress | undefined;

export const isCompressed = ({ flags }: Section): boolean => (flags & SHF_COMPRESSED) !== 0;

/** zstd starts asynchronously, so this must come before the debug sections of a file are read. */
export async function prepareDebugSections(elf: ElfFile, loadZstd: () => Promise<Decompress>): Promise<void> {
  const hasZstd = (section: Section): boolean =>
    isCompressed(section) && elf.bytes.peek(section.offset, 1)[0] === ELFCOMPRESS_ZSTD;
  if (!unzstd && elf.hasSectionFlag(SHF_COMPRESSED) && elf.sections.some(hasZstd)) unzstd = await loadZstd();
}

export function unpack(stored: Slice, name: string): Uint8Array {
  const header = stored.view(0, HEADER_SIZE, name);
  const [method, size] = [header.getUint32(0, true), readU64(header, 8)];
  const packed = stored.slice(HEADER_SIZE, stored.size - HEADER_SIZE, name);
  if (size > MAX_DEBUG_SECTION_BYTES) throw stored.fault(name, 8, `${size} bytes are too many to unpack`);
  if (method === ELFCOMPRESS_ZSTD) return unpackFrames(packed, size, name);
  if (method !== ELFCOMPRESS_ZLIB) throw stored.fault(name, 0, 'only zlib and zstd compression are supported');
  if (!canInflate(packed.size, size)) throw stored.fault(name, 8, `${packed.size} bytes cannot unpack to ${size}`);
  return unpackStream(packed, name, (stream) => unzlibSync(stream, { out: new Uint8Array(size) }));
}

/** A linker writes a frame for each megabyte. */
function unpackFrames(packed: Slice, size: number, name: string): Uint8Array {
  const decompress = unzstd;
  if (!decompress) throw packed.fault(name, 0, 'zstd has not been started');
  const pieces: Uint8Array[] = [];
  let left = size;
  for (let at = 0; left > 0; ) {
    const {
      length,
      capacity,
      stated = Math.min(left, capacity),
    } = readZstdFrame(packed.slice(at, packed.size - at, name));
    if (stated > Math.min(left, capacity)) throw packed.fault(name, at, `this frame cannot unpack to ${stated} bytes`);
    const piece = unpackStream(packed.slice(at, length, name), name, (stream) => decompress(stream, stated));
    pieces.push(piece);
    left -= piece.length;
    at += length;
  }
  const content = new Uint8Array(size - left);
  let end = 0;
  for (const piece of pieces) {
    content.set(piece, end);
    end += piece.length;
  }
  return content;
}

function unpackStream(packed: Slice, name: string, decompress: (stream: Uint8Array) => Uint8Array): Uint8Array {
  const stream = packed.read();
  try {
    return decompress(stream);
  } catch {
    throw packed.fault(name, 0, 'it does not unpack; the file is damaged');
  }
}
