import { MAX_WORDS, type Words } from './bits.ts';

/** The words, then a tag. */
const STRIDE = MAX_WORDS + 1;

export function grown<T extends Int32Array | Uint8Array>(array: T, length = 0): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 4 * array.length));
  larger.set(array);
  return larger;
}

function hashOf(tag: number, first: number, second: number, third: number): number {
  const mixed = Math.imul(first ^ tag, 0x9e3779b1) ^ Math.imul(second ^ (second >>> 14), 0x85ebca6b) ^ third;
  const product = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return product ^ (product >>> 14);
}

/** Numbers the distinct pairs of an instruction's words and a tag, from 0 up. */
export class WordTable {
  count = 0;
  private keys = new Int32Array(256 * STRIDE);
  /** An open hash table of numbers plus one. */
  private slots = new Int32Array(512);

  /** Adds the pair if it is new. */
  numberOf(words: Words, tag: number): number {
    const { keys, slots } = this;
    const first = words[0];
    const second = words[1];
    const third = words[2];
    let rest = 0;
    for (let i = 3; i < MAX_WORDS; i++) rest = Math.imul(rest, 31) + words[i];
    const mask = slots.length - 1;
    for (let slot = hashOf(tag, first, second, third ^ rest) & mask; ; slot = (slot + 1) & mask) {
      const at = (slots[slot] - 1) * STRIDE;
      if (at < 0) return this.add(slot, words, tag);
      if (keys[at] !== first || keys[at + 1] !== second) continue;
      let differs = keys[at + MAX_WORDS] ^ tag;
      for (let i = 2; i < MAX_WORDS; i++) differs |= keys[at + i] ^ words[i];
      if (differs === 0) return slots[slot] - 1;
    }
  }

  word(number: number, index: number): number {
    return this.keys[number * STRIDE + index];
  }

  private add(slot: number, words: Words, tag: number): number {
    const at = this.count * STRIDE;
    if (at === this.keys.length) this.keys = grown(this.keys);
    for (let i = 0; i < MAX_WORDS; i++) this.keys[at + i] = words[i];
    this.keys[at + MAX_WORDS] = tag;
    this.slots[slot] = ++this.count;
    if (2 * this.count > this.slots.length) this.rehash();
    return this.count - 1;
  }

  private rehash(): void {
    const { keys } = this;
    const slots = new Int32Array(4 * this.slots.length);
    const mask = slots.length - 1;
    for (let number = 0, at = 0; number < this.count; number++, at += STRIDE) {
      let rest = 0;
      for (let i = 3; i < MAX_WORDS; i++) rest = Math.imul(rest, 31) + keys[at + i];
      let slot = hashOf(keys[at + MAX_WORDS], keys[at], keys[at + 1], keys[at + 2] ^ rest);
      while (slots[slot & mask]) slot++;
      slots[slot & mask] = number + 1;
    }
    this.slots = slots;
  }
}
