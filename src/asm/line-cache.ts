// Most lines of a large program occur many times. One that names no symbol always gives the same words.
import { DOT, TAB } from '../lexer/tokens.ts';
import type { Frame } from './reader.ts';

/** Small, so that growing has run before `keep` is optimized. */
const FIRST_SLOT_BITS = 8;
const POOL_BITS = 22;
const POOL_WORDS = 1 << POOL_BITS;
/** An entry takes about 14 words, so at most half of the slots are in use. */
const POOL_WORDS_PER_SLOT = 7;
/** Longer lines are not kept. */
const MAX_LINE_BYTES = 256;
const NEWLINES = 0x0a0a0a0a;

// An entry of the pool: the entry that last came after it, the line's length with its line feed, the count of words,
// the line's hash, the line, and the words.
const LENGTH = 1;
const COUNT = 2;
const HASH = 3;
const TEXT = 4;

export interface WordSink {
  appendWords(words: Int32Array, first: number, count: number): void;
}

/** Lines are read four bytes at a time. */
export class LineCache {
  private readonly pool = new Int32Array(POOL_WORDS);
  /** An entry, and above it some bits of its line's hash, which spare most lines that are not known a look into the pool. */
  private slots = new Int32Array(1 << FIRST_SLOT_BITS);
  private shift = 32 - FIRST_SLOT_BITS;
  /** Of the line that was last not found: where it starts, its length (0 if it cannot be kept) and its hash. */
  private start = 0;
  private length = 0;
  private hash = 0;
  /** The entry of the last line. The first entry is a stand-in that fits no line. */
  private last = 0;
  /** Entries before `first` are forgotten. */
  private first = TEXT;
  private used = TEXT;

  /** Copies the words of the frame's next lines to `output`, up to the first line that is not known. */
  copyKnownLines(frame: Frame, output: WordSink): void {
    const { pool, first } = this;
    const { view, bytes } = frame.text;
    const end = Math.min(frame.text.end, bytes.length - MAX_LINE_BYTES);
    let { position, line } = frame;
    let { last } = this;
    this.length = 0;
    while (position < end) {
      // Whole runs of lines recur, so the line that came next the last time is tried before any hashing.
      let entry = pool[last];
      if (entry < first || !this.matches(entry, view, position)) {
        entry = this.find(view, position);
        if (entry === 0) break;
        pool[last] = entry;
      }
      const length = pool[entry + LENGTH];
      output.appendWords(pool, entry + TEXT + ((length + 3) >> 2), pool[entry + COUNT]);
      position += length;
      line++;
      last = entry;
    }
    this.last = last;
    frame.position = position;
    frame.line = line;
  }

  /** Keeps the words of the line from `start` to `next`, if that is the one that was last not found. */
  keep(view: DataView, start: number, next: number, words: Int32Array, count: number): void {
    const { pool, length } = this;
    if (start !== this.start || next - start !== length) return;
    if (this.used + MAX_LINE_BYTES > POOL_WORDS) this.clear();
    const entry = this.used;
    if (entry > POOL_WORDS_PER_SLOT * this.slots.length) this.grow();
    pool[entry + HASH] = this.hash;
    this.index(entry);
    pool[this.last] = this.last = entry;
    pool[entry + LENGTH] = length;
    pool[entry + COUNT] = count;
    let at = entry + TEXT;
    for (let i = 0; i < length; i += 4) pool[at++] = view.getInt32(start + i, true);
    for (let i = 0; i < count; i++) pool[at++] = words[i];
    this.used = at;
    this.length = 0;
  }

  forget(): void {
    this.first = this.used;
  }

  private index(entry: number): void {
    const hash = this.pool[entry + HASH];
    this.slots[hash >>> this.shift] = entry | (hash << POOL_BITS);
  }

  private grow(): void {
    const { pool } = this;
    this.slots = new Int32Array(4 * this.slots.length);
    this.shift -= 2;
    for (
      let entry = this.first;
      entry < this.used;
      entry += TEXT + ((pool[entry + LENGTH] + 3) >> 2) + pool[entry + COUNT]
    )
      this.index(entry);
  }

  private clear(): void {
    this.slots.fill(0);
    this.pool.fill(0);
    this.first = this.used = TEXT;
    this.last = 0;
  }

  private matches(entry: number, view: DataView, start: number): boolean {
    const { pool } = this;
    let rest = pool[entry + LENGTH];
    let kept = entry + TEXT;
    let at = start;
    for (; rest > 4; rest -= 4, at += 4) if (pool[kept++] !== view.getInt32(at, true)) return false;
    return (pool[kept] ^ view.getInt32(at, true)) << (32 - 8 * rest) === 0;
  }

  /** The entry for the line at `start`, or 0. */
  private find(view: DataView, start: number): number {
    // Directives and local labels are never kept.
    if (view.getUint8(view.getUint8(start) === TAB ? start + 1 : start) === DOT) return 0;
    let hash = 0;
    for (let length = 4; length <= MAX_LINE_BYTES; length += 4) {
      const word = view.getInt32(start + length - 4, true);
      const differing = word ^ NEWLINES;
      const feeds = ((differing - 0x01010101) | 0) & ~differing & 0x80808080;
      // All bits up to the first line feed.
      const mask = feeds ^ ((feeds - 1) | 0);
      hash = Math.imul(hash ^ (hash >>> 15) ^ (word & mask), 0x9e3779b1);
      if (feeds === 0) continue;
      hash ^= hash >>> 16;
      const entry = this.slots[hash >>> this.shift] ^ (hash << POOL_BITS);
      if (entry >= this.first && entry < POOL_WORDS && this.matches(entry, view, start)) return entry;
      this.start = start;
      this.length = length - (Math.clz32(mask) >> 3);
      this.hash = hash;
      break;
    }
    return 0;
  }
}
