// A word's hash is `(hash * HASH_FACTOR + byte) & HASH_MASK` over its bytes, which never leaves V8's small integers.
export const HASH_FACTOR = 127;
export const HASH_MASK = 0xffffff;
/** The table starts small: optimized code is thrown away when it meets a branch, such as growing, that has never run. */
const FIRST_SLOT_BITS = 7;

const decoder = new TextDecoder();
const SHORT_TEXT = 48;

/** A name in source. Each spelling has one such object, so work on a name is done once. */
export class Word {
  readonly text: string;
  /** Counts up from 0, for arrays that keep something about each word. */
  readonly id: number;
  /** What it means to the register file that last asked. */
  register: unknown = undefined;
  /** What the assembler keeps under this name. */
  symbol: unknown = undefined;
  macro: unknown = undefined;
  directive: unknown = undefined;
  /** Its text in lower case, once that is needed. */
  lowered: string | undefined = undefined;

  constructor(text: string, id: number) {
    this.text = text;
    this.id = id;
  }
}

export function lowerCaseOf(word: Word): string {
  word.lowered ??= word.text.toLowerCase();
  return word.lowered;
}

export function textOf(source: Uint8Array, start: number, end: number): string {
  // A decoder takes long to start, and most texts are a few ASCII letters.
  if (start >= end) return '';
  if (end - start <= SHORT_TEXT) {
    const codes = new Array<number>(end - start);
    let i = start;
    for (; i < end && source[i] < 128; i++) codes[i - start] = source[i];
    if (i === end) return String.fromCharCode(...codes);
  }
  return decoder.decode(source.subarray(start, end));
}

/** Finds the word for some bytes without making a string of them. Early words, such as registers, are found first. */
export class WordTable {
  private readonly words: Word[] = [];
  /** Pairs of a hash and one more than a word's id. At most half of them are taken. */
  private slots = new Int32Array(2 << FIRST_SLOT_BITS);
  private shift = 32 - FIRST_SLOT_BITS;
  /** By id: each word's hash, and where its bytes start. */
  private readonly hashes: number[] = [];
  private readonly starts: number[] = [0];
  private bytes = new Uint8Array(512);

  of(bytes: Uint8Array): Word {
    let hash = 0;
    for (let i = 0; i < bytes.length; i++) hash = (hash * HASH_FACTOR + bytes[i]) & HASH_MASK;
    return this.find(bytes, 0, bytes.length, hash);
  }

  find(source: Uint8Array, start: number, end: number, hash: number): Word {
    const { slots, starts, bytes } = this;
    for (let slot = this.slotOf(hash); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] !== hash) continue;
      const id = slots[slot + 1] - 1;
      let kept = starts[id];
      if (starts[id + 1] - kept !== end - start) continue;
      let i = start;
      while (i < end && bytes[kept++] === source[i]) i++;
      if (i === end) return this.words[id];
    }
    return this.add(source, start, end, hash);
  }

  private slotOf(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1 | 0) >>> this.shift) << 1;
  }

  private add(source: Uint8Array, start: number, end: number, hash: number): Word {
    const word = new Word(textOf(source, start, end), this.words.length);
    const at = this.starts[word.id];
    if (at + end - start > this.bytes.length) {
      const old = this.bytes;
      this.bytes = new Uint8Array(4 * (at + end - start));
      this.bytes.set(old);
    }
    const { bytes } = this;
    for (let i = start; i < end; i++) bytes[at + i - start] = source[i];
    this.words.push(word);
    this.hashes.push(hash);
    this.starts.push(at + end - start);
    if (4 * this.words.length > this.slots.length) this.grow();
    else this.insert(word.id);
    return word;
  }

  private insert(id: number): void {
    const { slots } = this;
    let slot = this.slotOf(this.hashes[id]);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = this.hashes[id];
    slots[slot + 1] = id + 1;
  }

  private grow(): void {
    this.slots = new Int32Array(4 * this.slots.length);
    this.shift -= 2;
    for (let id = 0; id < this.words.length; id++) this.insert(id);
  }
}
