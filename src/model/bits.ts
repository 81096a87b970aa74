import { hexDigits } from '../base/hex.ts';

/** The longest instruction, in 32-bit words: an image instruction with three words of addresses. */
export const MAX_WORDS = 5;

/** The words of one instruction. */
export type Words = Int32Array;

/** Where a value is stored: pairs of bit offset and bit count, low part first. No pair crosses a word. */
export type Field = readonly number[];

/** Fixed bits, as a mask and a value for each word. */
export interface Pattern {
  readonly mask: readonly number[];
  readonly value: readonly number[];
}

export function newWords(): Words {
  return new Int32Array(MAX_WORDS);
}

export function readField(words: Words, field: Field): number {
  let value = 0;
  for (let i = 0, shift = 0; i < field.length; shift += field[i + 1], i += 2) {
    value |= ((words[field[i] >> 5] >>> field[i]) & (-1 >>> (32 - field[i + 1]))) << shift;
  }
  return value;
}

export function writeField(words: Words | number[], field: Field, value: number): void {
  for (let i = 0, shift = 0; i < field.length; shift += field[i + 1], i += 2) {
    const mask = (-1 >>> (32 - field[i + 1])) << field[i];
    const word = field[i] >> 5;
    words[word] = (words[word] & ~mask) | (((value >> shift) << field[i]) & mask);
  }
}

export function fieldWidth(field: Field): number {
  let width = 0;
  for (let i = 1; i < field.length; i += 2) width += field[i];
  return width;
}

/** `count` bits of a field, from its bit `first` up. */
export function sliceField(field: Field, first: number, count = 1): Field {
  const slice: number[] = [];
  for (let i = 0, start = 0; i < field.length; start += field[i + 1], i += 2) {
    const from = Math.max(first, start);
    const to = Math.min(first + count, start + field[i + 1]);
    if (from < to) slice.push(field[i] + from - start, to - from);
  }
  return slice;
}

export function signExtend(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}

export function countBits(value: number): number {
  let count = 0;
  for (let rest = value; rest; rest &= rest - 1) count++;
  return count;
}

/** The pattern in which each field has the value beside it. */
export function patternOf(settings: readonly (readonly [Field, number])[]): Pattern {
  const mask = [0, 0, 0, 0, 0];
  const value = [0, 0, 0, 0, 0];
  for (const setting of settings) {
    writeField(mask, setting[0], -1);
    writeField(value, setting[0], setting[1]);
  }
  return { mask, value };
}

/** What matches both patterns; undefined if nothing can. */
export function bothPatterns(a: Pattern, b: Pattern): Pattern | undefined {
  const mask: number[] = [];
  const value: number[] = [];
  for (let i = 0; i < MAX_WORDS; i++) {
    if (a.mask[i] & b.mask[i] & (a.value[i] ^ b.value[i])) return undefined;
    mask.push(a.mask[i] | b.mask[i]);
    value.push(a.value[i] | b.value[i]);
  }
  return { mask, value };
}

/** `s_nop 0` on every processor. Assemblers pad code with it. */
export const NO_OPERATION = 0xbf800000 | 0;

export function largestValue(field: Field): number {
  return 2 ** fieldWidth(field) - 1;
}

const DIGIT_PAIRS: string[] = [];

function digitPair(byte: number): string {
  DIGIT_PAIRS[byte] ??= hexDigits(byte, 2).toUpperCase();
  return DIGIT_PAIRS[byte];
}

/** As listings show it: `BF810000`. */
export function wordText(word: number): string {
  return digitPair(word >>> 24) + digitPair((word >> 16) & 255) + digitPair((word >> 8) & 255) + digitPair(word & 255);
}

export function wordTexts(words: ArrayLike<number>): string[] {
  return Array.from(words, wordText);
}
