import { dirname, join } from 'node:path';

export const UNFINISHED = '.unfinished';

/** Where to write what is then renamed to `path`. */
export function unfinishedBeside(path: string): string {
  // Not the process ID, which runs in two containers may share, nor the file's name, which may be as long as can be.
  return join(dirname(path), `.gfxisa-${Math.random().toString(36).slice(2)}${UNFINISHED}`);
}
