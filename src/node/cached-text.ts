// Texts that can be made again, each kept with a checksum.
import { readFileSync } from 'node:fs';
import { fromCache, storeInCache } from './cache-folder.ts';

const CHECK_BYTES = 4;

// These modules take milliseconds to load, which a command that needs no cache must not pay.
const checksum = (bytes: Uint8Array): number => process.getBuiltinModule('node:zlib').crc32(bytes);

export function contentKey(pieces: Iterable<Uint8Array>): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}

export function readCached(name: string): string | undefined {
  return fromCache('specs', name, (path) => {
    const file = readFileSync(path);
    return file.readUInt32LE() === checksum(file.subarray(CHECK_BYTES))
      ? file.toString('utf8', CHECK_BYTES)
      : undefined;
  });
}

function withChecksum(text: string): Uint8Array {
  const file = Buffer.from(' '.repeat(CHECK_BYTES) + text);
  file.writeUInt32LE(checksum(file.subarray(CHECK_BYTES)));
  return file;
}

/** The text that is kept under a name, which must change with all that the text depends on. */
export function cached(name: string, make: () => string): string {
  const known = readCached(name);
  if (known !== undefined) return known;
  const text = make();
  storeInCache('specs', name, () => withChecksum(text));
  return text;
}
