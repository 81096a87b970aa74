// Sets of registers, with a bit for each half of a register.
import { countBits } from '../model/bits.ts';
import { endOf, firstOf, HIGH_HALF, LOW_HALF } from './registers.ts';

export type RegisterSet = Int32Array;

export const REGISTERS_PER_WORD = 16;
const LOW_HALVES = 0x55555555;

/** The bits of one register of a use, in the register's word. */
export function bitsOf(use: number, register: number): number {
  return (use & LOW_HALF ? 1 : use & HIGH_HALF ? 2 : 3) << (2 * (register & 15));
}

export function addUse(set: RegisterSet, use: number): void {
  for (let register = firstOf(use); register < endOf(use); register++) set[register >> 4] |= bitsOf(use, register);
}

export function removeUse(set: RegisterSet, use: number): void {
  for (let register = firstOf(use); register < endOf(use); register++) set[register >> 4] &= ~bitsOf(use, register);
}

export function hasRegister(set: RegisterSet, register: number): boolean {
  return (set[register >> 4] & bitsOf(0, register)) !== 0;
}

export function hasUse(set: RegisterSet, use: number): boolean {
  for (let register = firstOf(use); register < endOf(use); register++) {
    if (~set[register >> 4] & bitsOf(use, register)) return false;
  }
  return true;
}

export function overlaps(set: RegisterSet, use: number): boolean {
  for (let register = firstOf(use); register < endOf(use); register++) if (hasRegister(set, register)) return true;
  return false;
}

export function membersOf(set: RegisterSet): number[] {
  const members: number[] = [];
  for (let register = 0; register < set.length * REGISTERS_PER_WORD; register++) {
    if (hasRegister(set, register)) members.push(register);
  }
  return members;
}

export function covers(set: RegisterSet, other: RegisterSet): boolean {
  for (let word = 0; word < set.length; word++) if (other[word] & ~set[word]) return false;
  return true;
}

export function addAll(set: RegisterSet, other: RegisterSet): RegisterSet {
  for (let word = 0; word < set.length; word++) set[word] |= other[word];
  return set;
}

/** Changes neither, and may be one of them. */
export function union(set: RegisterSet | undefined, other: RegisterSet): RegisterSet {
  if (!set) return other;
  return set === other || covers(set, other) ? set : addAll(set.slice(), other);
}

/** The registers of which one word of a set has either half. */
export function registersIn(word: number): number {
  return word === 0 ? 0 : countBits((word | (word >>> 1)) & LOW_HALVES);
}
