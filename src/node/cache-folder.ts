// The user's cache. One that is missing, damaged, full or read-only costs time and nothing else.
import { accessSync, constants, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UNFINISHED, unfinishedBeside } from './unfinished.ts';
import { userFolder } from './user-folders.ts';

/** The oldest files of a kind go when there are more. Each has 1 to 5 MB. */
const MOST_FILES = 64;
/** An unfinished file of this age belongs to a run that was killed. */
const ABANDONED_MILLISECONDS = 60_000;

type Kind = 'specs' | 'bytecode';

const cachePath = (kind: Kind, name: string): string => join(userFolder('cache'), kind, name);

/** What `use` makes of a file in the cache, or undefined if it fails. */
export function fromCache<Result>(kind: Kind, name: string, use: (path: string) => Result): Result | undefined {
  try {
    return use(cachePath(kind, name));
  } catch {
    return undefined;
  }
}

/** Puts a file into the cache in one step, or not at all. `make` is not called where nothing can be kept. */
export function storeInCache(kind: Kind, name: string, make: () => Uint8Array): void {
  try {
    const path = cachePath(kind, name);
    const folder = dirname(path);
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    writeInOneStep(path, make());
    prune(folder);
  } catch {
    // It is made again next time.
  }
}

function writeInOneStep(path: string, contents: Uint8Array): void {
  const unfinished = unfinishedBeside(path);
  try {
    writeFileSync(unfinished, contents, { flag: 'wx' });
    renameSync(unfinished, path);
  } finally {
    rmSync(unfinished, { force: true });
  }
}

function prune(folder: string): void {
  const files = readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return { path, age: Date.now() - statSync(path).mtimeMs };
  });
  for (const [place, { path, age }] of files.sort((a, b) => a.age - b.age).entries()) {
    if (place >= MOST_FILES || (path.endsWith(UNFINISHED) && age > ABANDONED_MILLISECONDS)) rmSync(path);
  }
}
