// Sets of registers, with a bit for each half of a register.
import { endOf, FIRST_AGPR, FIRST_VGPR, firstOf, HIGH_HALF, LOW_HALF } from '../registers.ts';
import { newInts } from '../slab.ts';

/** A plain array, which is copied many times faster than a typed one of this size. */
export type RegisterSet = number[];

export const REGISTERS_PER_WORD = 16;
export const FIRST_VGPR_WORD = FIRST_VGPR / REGISTERS_PER_WORD;
export const FIRST_AGPR_WORD = FIRST_AGPR / REGISTERS_PER_WORD;
const LOW_HALVES = 0x55555555;

export function emptySet(words: number): RegisterSet {
  const set: RegisterSet = [];
  while (set.length < words) set.push(0);
  return set;
}

export function firstWordOf(use: number): number {
  return firstOf(use) >> 4;
}

export function lastWordOf(use: number): number {
  return (endOf(use) - 1) >> 4;
}

/** The bits that a use has in one of its words. */
export function bitsIn(use: number, word: number): number {
  const below = firstOf(use) - 16 * word;
  const above = 16 * word + 16 - endOf(use);
  const halves = use & LOW_HALF ? LOW_HALVES : use & HIGH_HALF ? ~LOW_HALVES : -1;
  return (-1 << (below > 0 ? 2 * below : 0)) & (-1 >>> (above > 0 ? 2 * above : 0)) & halves;
}

export function addUse(set: RegisterSet, use: number): void {
  for (let word = firstWordOf(use), last = lastWordOf(use); word <= last; word++) set[word] |= bitsIn(use, word);
}

export function removeUse(set: RegisterSet, use: number): void {
  for (let word = firstWordOf(use), last = lastWordOf(use); word <= last; word++) set[word] &= ~bitsIn(use, word);
}

export function overlaps(set: RegisterSet, use: number): boolean {
  for (let word = firstWordOf(use), last = lastWordOf(use); word <= last; word++) {
    if (set[word] & bitsIn(use, word)) return true;
  }
  return false;
}

export function hasRegister(set: RegisterSet, register: number): boolean {
  return (set[register >> 4] & (3 << (2 * register))) !== 0;
}

export function isEmpty(set: RegisterSet): boolean {
  for (let word = set.length - 1; word >= 0; word--) if (set[word] !== 0) return false;
  return true;
}

export function membersOf(set: RegisterSet): number[] {
  const members: number[] = [];
  for (let word = 0; word < set.length; word++) {
    for (let rest = eitherHalf(set[word]); rest !== 0; rest &= rest - 1) {
      members.push(word * REGISTERS_PER_WORD + ((31 - Math.clz32(rest & -rest)) >> 1));
    }
  }
  return members;
}

export function fillWith(set: RegisterSet, bits: number): void {
  for (let word = 0; word < set.length; word++) set[word] = bits;
}

export function addAll(set: RegisterSet, other: RegisterSet): RegisterSet {
  for (let word = 0; word < set.length; word++) set[word] |= other[word];
  return set;
}

/** Changes neither, and is the first if that has it all. */
export function union(set: RegisterSet, other: RegisterSet): RegisterSet {
  for (let word = set === other ? -1 : set.length - 1; word >= 0; word--) {
    if (other[word] & ~set[word]) return addAll(set.slice(), other);
  }
  return set;
}

function eitherHalf(bits: number): number {
  return (bits | (bits >>> 1)) & LOW_HALVES;
}

/** The registers of which one word of a set has either half. */
export function registersIn(bits: number): number {
  const pairs = eitherHalf(bits);
  const nibbles = (pairs + (pairs >> 2)) & 0x33333333;
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** A set for each block, all empty at first. */
export class BlockSets {
  private readonly bits: Int32Array;
  private readonly words: number;

  constructor(blocks: number, words: number) {
    this.bits = newInts(blocks * words);
    this.words = words;
  }

  copyTo(set: RegisterSet, block: number): RegisterSet {
    const { bits, words } = this;
    for (let word = 0, at = block * words; word < words; word++, at++) set[word] = bits[at];
    return set;
  }

  addTo(set: RegisterSet, block: number): void {
    const { bits, words } = this;
    for (let word = 0, at = block * words; word < words; word++, at++) set[word] |= bits[at];
  }

  replace(block: number, set: RegisterSet): void {
    const { bits, words } = this;
    for (let word = 0, at = block * words; word < words; word++, at++) bits[at] = set[word];
  }

  /** Returns the bits of any word that were new, and so 0 if the block had it all. */
  include(block: number, set: RegisterSet): number {
    const { bits, words } = this;
    let added = 0;
    for (let word = 0, at = block * words; word < words; word++, at++) {
      added |= set[word] & ~bits[at];
      bits[at] |= set[word];
    }
    return added;
  }
}
