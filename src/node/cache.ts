// Texts that can be made again. A cache that is damaged, full or read-only costs time and nothing else.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from './replace-file.ts';
import { userFolder } from './user-folders.ts';

/** The oldest files go when there are more. Each has about 1 MB. */
const MOST_FILES = 64;
const CHECK_BYTES = 4;

// These modules take milliseconds to load, which a command that needs no cache must not pay.
const checksum = (bytes: Uint8Array): number => process.getBuiltinModule('node:zlib').crc32(bytes);

export function contentKey(pieces: Iterable<Uint8Array>): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}

const cacheFolder = (): string => join(userFolder('cache'), 'specs');

export function readCached(name: string): string | undefined {
  try {
    const file = readFileSync(join(cacheFolder(), name));
    return file.readUInt32LE() === checksum(file.subarray(CHECK_BYTES))
      ? file.toString('utf8', CHECK_BYTES)
      : undefined;
  } catch {
    return undefined;
  }
}

function write(name: string, text: string): void {
  const folder = cacheFolder();
  const file = Buffer.from(' '.repeat(CHECK_BYTES) + text);
  file.writeUInt32LE(checksum(file.subarray(CHECK_BYTES)));
  try {
    mkdirSync(folder, { recursive: true });
    replaceFile(join(folder, name), (sink) => {
      sink(file);
      return true;
    });
    const files = readdirSync(folder).map((one) => ({
      path: join(folder, one),
      time: statSync(join(folder, one)).mtimeMs,
    }));
    for (const { path } of files.sort((a, b) => b.time - a.time).slice(MOST_FILES)) rmSync(path);
  } catch {
    // The text is made again next time.
  }
}

/** The text that is kept under a name, which must change with all that the text depends on. */
export function cached(name: string, make: () => string): string {
  let text = readCached(name);
  if (text === undefined) {
    text = make();
    write(name, text);
  }
  return text;
}
