// Debug sections that are compressed, as `-gz` makes them.
import { unzlibSync } from 'fflate';
import { canInflate, readU64 } from '../base/bytes.ts';
import { MAX_DEBUG_SECTION_BYTES } from '../base/limits.ts';
import type { Slice } from '../base/source.ts';
import type { Decompress } from '../bundle/unpacker.ts';
import { measureZstdFrame } from '../bundle/zstd-frame.ts';
import type { ElfFile, Section } from '../elf/elf-file.ts';

const SHF_COMPRESSED = 0x800;
const [ELFCOMPRESS_ZLIB, ELFCOMPRESS_ZSTD] = [1, 2];
const HEADER_SIZE = 24;

const unzlib: Decompress = (stream, size) => unzlibSync(stream, { out: new Uint8Array(size) });
let unzstd: Decompress | undefined;

export const isCompressed = ({ flags }: Section): boolean => (flags & SHF_COMPRESSED) !== 0;

/** zstd starts asynchronously, so this must come before the debug sections of a file are read. */
export async function prepareDebugSections(elf: ElfFile, loadZstd: () => Promise<Decompress>): Promise<void> {
  const hasZstd = (section: Section): boolean =>
    isCompressed(section) && elf.bytes.peek(section.offset, 1)[0] === ELFCOMPRESS_ZSTD;
  if (elf.sections.some(hasZstd)) unzstd ??= await loadZstd();
}

export function unpack(stored: Slice, name: string): Uint8Array {
  const header = stored.view(0, HEADER_SIZE, name);
  const [method, size] = [header.getUint32(0, true), readU64(header, 8)];
  const packed = stored.slice(HEADER_SIZE, stored.size - HEADER_SIZE, name);
  if (size > MAX_DEBUG_SECTION_BYTES) throw stored.fault(name, 8, `${size} bytes are too many to unpack`);
  if (method === ELFCOMPRESS_ZSTD) measureZstdFrame(packed, size);
  else if (method !== ELFCOMPRESS_ZLIB) throw stored.fault(name, 0, 'only zlib and zstd compression are supported');
  else if (!canInflate(packed.size, size)) throw stored.fault(name, 8, `${packed.size} bytes cannot unpack to ${size}`);
  const decompress = method === ELFCOMPRESS_ZLIB ? unzlib : unzstd;
  if (!decompress) throw stored.fault(name, 0, 'it is compressed with zstd, which has not been loaded');
  try {
    return decompress(packed.read(), size);
  } catch {
    throw stored.fault(name, HEADER_SIZE, 'it does not unpack; the file is damaged');
  }
}
