// The encodings of values in debug entries and in the headers of line tables.
import { hex } from '../base/hex.ts';
import type { Cursor } from './cursor.ts';

export const ADDRESS_SIZE = 8;
export const IMPLICIT_CONSTANT = 0x21;
const INDIRECT = 0x16;

/** What a number means. `str` and `line_str` are offsets in the sections of those names. */
type ValueKind =
  | 'constant'
  | 'address'
  | 'addressIndex'
  | 'text'
  | 'str'
  | 'line_str'
  | 'textIndex'
  | 'unitReference'
  | 'reference'
  | 'listIndex'
  | 'block';

export interface Value {
  readonly kind: ValueKind;
  readonly number: number;
  readonly text?: string;
}

/** In bytes; for a block, the size of its length. */
type Size = number | 'varying' | 'signed' | 'offset';

/** By their numbers in the standard. */
const FORMS: Readonly<Record<number, readonly [ValueKind, Size]>> = {
  1: ['address', ADDRESS_SIZE],
  3: ['block', 2],
  4: ['block', 4],
  5: ['constant', 2],
  6: ['constant', 4],
  7: ['constant', 8],
  8: ['text', 0],
  9: ['block', 'varying'],
  10: ['block', 1],
  11: ['constant', 1],
  12: ['constant', 1],
  13: ['constant', 'signed'],
  14: ['str', 'offset'],
  15: ['constant', 'varying'],
  16: ['reference', 'offset'],
  17: ['unitReference', 1],
  18: ['unitReference', 2],
  19: ['unitReference', 4],
  20: ['unitReference', 8],
  21: ['unitReference', 'varying'],
  23: ['constant', 'offset'],
  24: ['block', 'varying'],
  25: ['constant', 0],
  26: ['textIndex', 'varying'],
  27: ['addressIndex', 'varying'],
  28: ['constant', 4],
  29: ['constant', 'offset'],
  30: ['constant', 16],
  31: ['line_str', 'offset'],
  32: ['constant', 8],
  33: ['constant', 0],
  34: ['listIndex', 'varying'],
  35: ['listIndex', 'varying'],
  36: ['constant', 8],
  37: ['textIndex', 1],
  38: ['textIndex', 2],
  39: ['textIndex', 3],
  40: ['textIndex', 4],
  41: ['addressIndex', 1],
  42: ['addressIndex', 2],
  43: ['addressIndex', 3],
  44: ['addressIndex', 4],
  // GNU's indices for split debug information.
  7937: ['addressIndex', 'varying'],
  7938: ['constant', 'varying'],
};

export function readValue(cursor: Cursor, declared: number): Value {
  const form = declared === INDIRECT ? cursor.varying() : declared;
  if (!FORMS[form]) throw cursor.fault(`the form ${hex(form)} is not known`);
  const [kind, size] = FORMS[form];
  if (kind === 'text') return { kind, number: 0, text: cursor.text() };
  if (size === 0) return { kind, number: 0 };
  const isFixed = size !== 'varying' && size !== 'signed';
  const number = isFixed ? cursor.relocated(size === 'offset' ? undefined : size) : cursor.varying(size === 'signed');
  if (kind === 'block') cursor.skip(number);
  return { kind, number };
}
