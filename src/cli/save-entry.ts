import { replaceFile } from '../node/replace-file.ts';
import type { Entry } from '../object/entry.ts';

const CHUNK_BYTES = 1 << 22;

export function saveEntry({ bytes }: Entry, path: string): void {
  replaceFile(path, (sink) => {
    for (let at = 0; at < bytes.size; at += CHUNK_BYTES) sink(bytes.peek(at, CHUNK_BYTES));
    return true;
  });
}
