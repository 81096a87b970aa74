import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import type { SourceFile } from '../asm/types.ts';

/** Finds included files as LLVM does, in the working folder and then in `folders`, and last beside the file that asks. */
export function includeFrom(folders: readonly string[] = []): (name: string, from: string) => SourceFile | undefined {
  const read = new Map<string, SourceFile>();
  return (name, from) => {
    for (const path of isAbsolute(name)
      ? [name]
      : ['', ...folders, dirname(from)].map((folder) => join(folder, name))) {
      try {
        // A device or a pipe could block, or never end.
        if (!read.has(path) && statSync(path).isFile()) read.set(path, { name: path, bytes: readFileSync(path) });
      } catch {
        continue;
      }
      if (read.has(path)) return read.get(path);
    }
    return undefined;
  };
}
