import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

export interface BuiltFile {
  readonly path: string;
  readonly contents: Uint8Array | string;
}

const UNFINISHED = '.unfinished';

/** Each file appears whole, so a command that runs during a build, or a second build, never sees half of one. */
export function publish(files: readonly BuiltFile[]): void {
  for (const { path, contents } of files) {
    const unfinished = `${path}.${process.pid}${UNFINISHED}`;
    const isScript = Buffer.from(contents.slice(0, 2)).toString() === '#!';
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(unfinished, contents, { mode: isScript ? 0o755 : 0o644 });
    renameSync(unfinished, path);
  }
}

/** Removes what earlier builds left in `folder`. */
export function removeAllBut(files: readonly BuiltFile[], folder: string): void {
  const wanted = new Set(files.map(({ path }) => resolve(path)));
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = resolve(entry.parentPath, entry.name);
    if (entry.isFile() && !wanted.has(path) && !path.endsWith(UNFINISHED)) rmSync(path, { force: true });
  }
}
