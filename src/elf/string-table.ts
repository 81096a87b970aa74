import { utf8Bytes } from '../base/output.ts';

export interface StringTable {
  readonly bytes: Uint8Array;
  /** Where each name is, in the order in which they were given. */
  readonly offsets: readonly number[];
}

/** The names one after another, behind the empty one. */
export function stringTable(names: readonly string[]): StringTable {
  const text = ['', ...names.filter(Boolean), ''].join('\0');
  const bytes = utf8Bytes(text);
  const isAscii = bytes.length === text.length;
  let next = 1;
  const offsets = names.map((name) => {
    if (!name) return 0;
    const offset = next;
    next += 1 + (isAscii ? name : utf8Bytes(name)).length;
    return offset;
  });
  return { bytes, offsets };
}
