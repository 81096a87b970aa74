const decoder = new TextDecoder();
/** V8 joins strings up to this length by copying, and longer ones as a tree. */
const SHORT_TEXT = 12;

/** A name in source. Each spelling has one such object, so work on a name is done once. */
export class Word {
  readonly text: string;
  /** Counts up from 0, for arrays that keep something about each word. */
  readonly id: number;
  readonly hash: number;
  /** Where the table keeps its bytes. */
  readonly start: number;
  readonly length: number;
  next: Word | undefined = undefined;
  /** What it means as a register, and the register file that said so. */
  register: unknown = undefined;
  registerFile: unknown = undefined;
  /** What the assembler keeps under this name. */
  symbol: unknown = undefined;
  macro: unknown = undefined;
  directive: unknown = undefined;
  /** Its text in lower case, once that is needed. */
  lowered: string | undefined = undefined;

  constructor(text: string, id: number, hash: number, start: number, length: number) {
    this.start = start;
    this.length = length;
    this.text = text;
    this.id = id;
    this.hash = hash;
  }
}

export function textOf(source: Uint8Array, start: number, end: number): string {
  // A decoder takes long to start, and most texts are a few ASCII letters.
  let text = '';
  let i = start;
  if (end - start <= SHORT_TEXT) for (; i < end && source[i] < 128; i++) text += String.fromCharCode(source[i]);
  return i >= end ? text : decoder.decode(source.subarray(start, end));
}

export function addToHash(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) & 0x3fffffff;
}

/** Finds the word for some bytes without making a string of them. */
export class WordTable {
  private slots: (Word | undefined)[] = new Array(256).fill(undefined);
  private count = 0;
  private bytes = new Uint8Array(2048);
  private used = 0;

  find(source: Uint8Array, start: number, end: number, hash: number): Word {
    for (let word = this.slots[hash & (this.slots.length - 1)]; word !== undefined; word = word.next) {
      if (word.hash !== hash || word.length !== end - start) continue;
      const { bytes } = this;
      const shift = word.start - start;
      let i = start;
      while (i < end && bytes[i + shift] === source[i]) i++;
      if (i === end) return word;
    }
    return this.add(source, start, end, hash);
  }

  private add(source: Uint8Array, start: number, end: number, hash: number): Word {
    const at = this.used;
    this.used += end - start;
    if (this.used > this.bytes.length) {
      const old = this.bytes;
      this.bytes = new Uint8Array(4 * this.used);
      this.bytes.set(old);
    }
    for (let i = start; i < end; i++) this.bytes[at + i - start] = source[i];
    if (this.count >= this.slots.length) this.grow();
    return this.insert(new Word(textOf(source, start, end), this.count++, hash, at, end - start));
  }

  private insert(word: Word): Word {
    const slot = word.hash & (this.slots.length - 1);
    word.next = this.slots[slot];
    this.slots[slot] = word;
    return word;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Array(old.length * 4).fill(undefined);
    for (let word of old) {
      while (word) {
        const next: Word | undefined = word.next;
        this.insert(word);
        word = next;
      }
    }
  }
}
