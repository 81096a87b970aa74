import { utf8Bytes } from '../base/output.ts';

export interface StringTable {
  readonly bytes: Uint8Array;
  /** Where each name is, in the order in which they were given. */
  readonly offsets: readonly number[];
}

/** The names one after another, behind the empty one. */
export function stringTable(names: readonly string[]): StringTable {
  const bytes = utf8Bytes(`\0${names.map((name) => name && `${name}\0`).join('')}`);
  let next = 1;
  const offsets = names.map((name) => {
    if (!name) return 0;
    const offset = next;
    next = bytes.indexOf(0, offset) + 1;
    return offset;
  });
  return { bytes, offsets };
}
