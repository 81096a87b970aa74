// A mode is what earlier instructions have switched on: the banks of vector registers, and whether m0 indexes them.
import type { Words } from '../model/bits.ts';
import type { Form } from './form.ts';
import { banksAfter } from './vgpr-banks.ts';

export const BANKS = 0xff;
export const INDEXING = 1 << 8;

/** The mode after an instruction, read in order. A function starts with 0. */
export function modeAfter(form: Form | undefined, words: Words, mode: number): number {
  const { indexing, flow } = form?.traits ?? {};
  if (indexing) return indexing === 'on' ? mode | INDEXING : mode & ~INDEXING;
  return flow === 'end' || flow === 'return' ? 0 : (mode & INDEXING) | banksAfter(form, words, mode & BANKS);
}
