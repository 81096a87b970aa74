const decoder = new TextDecoder();
/** V8 joins strings up to this length by copying, and longer ones as a tree. */
const SHORT_TEXT = 12;

/** A name in source. Each spelling has one such object, so work on a name is done once. */
export class Word {
  readonly text: string;
  /** Counts up from 0, for arrays that keep something about each word. */
  readonly id: number;
  readonly hash: number;
  next: Word | undefined = undefined;
  /** What it means as a register, and the register file that said so. */
  register: unknown = undefined;
  registerFile: unknown = undefined;
  /** What the assembler keeps under this name. */
  symbol: unknown = undefined;
  macro: unknown = undefined;
  directive: unknown = undefined;

  constructor(text: string, id: number, hash: number) {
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

/** Finds the word for some bytes without making a string of them. */
export class WordTable {
  private slots: (Word | undefined)[] = new Array(256).fill(undefined);
  private count = 0;

  find(source: Uint8Array, start: number, end: number, hash: number): Word {
    for (let word = this.slots[hash & (this.slots.length - 1)]; word !== undefined; word = word.next) {
      if (word.hash !== hash) continue;
      const text = word.text;
      let i = 0;
      while (i < text.length && text.charCodeAt(i) === source[start + i]) i++;
      if (i === text.length ? i === end - start : text === textOf(source, start, end)) return word;
    }
    if (this.count >= this.slots.length) this.grow();
    return this.insert(new Word(textOf(source, start, end), this.count++, hash));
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
