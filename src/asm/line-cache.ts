// Most lines of a large program occur many times. One that names no symbol always gives the same words.

const SLOT_BITS = 18;
const POOL_WORDS = 1 << 21;
/** Longer lines are not kept. */
const MAX_LINE_BYTES = 256;
const NEWLINES = 0x0a0a0a0a;

/** An entry of the pool is the line's length, the count of words, the words, and then the line. */
export const ENTRY_COUNT = 1;
export const ENTRY_WORDS = 2;

export class LineCache {
  readonly pool = new Int32Array(POOL_WORDS);
  /** Of the line that was last looked up: its length with its line feed, or 0 if it cannot be kept. */
  length = 0;
  private readonly slots = new Int32Array(1 << SLOT_BITS);
  /** That line, as words. */
  private readonly text = new Int32Array(MAX_LINE_BYTES / 4);
  private slot = 0;
  /** Entries before `first` are forgotten. */
  private first = 1;
  private used = 1;

  /** The entry for the line at `start`, or 0. It reads four bytes at a time, and so may look past the line's end. */
  find(view: DataView, start: number, viewLength: number): number {
    const { text, pool } = this;
    this.length = 0;
    if (start + MAX_LINE_BYTES > viewLength) return 0;
    let hash = 0;
    let last = 0;
    for (; ; last++) {
      if (last === MAX_LINE_BYTES / 4) return 0;
      let word = view.getInt32(start + 4 * last, true);
      const differing = word ^ NEWLINES;
      const feeds = (differing - 0x01010101) & ~differing & 0x80808080;
      if (feeds !== 0) word &= feeds ^ (feeds - 1);
      text[last] = word;
      hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);
      if (feeds === 0) continue;
      this.length = 4 * last + 4 - (Math.clz32(feeds & -feeds) >> 3);
      break;
    }
    this.slot = hash >>> (32 - SLOT_BITS);
    const entry = this.slots[this.slot];
    if (entry < this.first || pool[entry] !== this.length) return 0;
    const kept = entry + ENTRY_WORDS + pool[entry + ENTRY_COUNT];
    for (let i = 0; i <= last; i++) if (pool[kept + i] !== text[i]) return 0;
    return entry;
  }

  /** Keeps the words of the line that was last looked up. */
  keep(words: Int32Array, count: number): void {
    const { pool, text, length } = this;
    if (this.used + MAX_LINE_BYTES > POOL_WORDS) {
      this.slots.fill(0);
      this.first = this.used = 1;
    }
    let at = this.used;
    this.slots[this.slot] = at;
    pool[at++] = length;
    pool[at++] = count;
    for (let i = 0; i < count; i++) pool[at++] = words[i];
    for (let i = 0; 4 * i < length; i++) pool[at++] = text[i];
    this.used = at;
  }

  forget(): void {
    this.first = this.used;
  }
}
