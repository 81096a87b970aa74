import { BREAK, CLASSES, DIGIT, endOfLine, LETTER, PUNCTUATION, SPACE } from './characters.ts';
import { escaped, numberOf } from './literals.ts';
import type { Integer } from './operators.ts';
import {
  APOSTROPHE,
  BACKSLASH,
  DOT,
  END,
  HASH,
  INTEGER,
  MINUS,
  NEWLINE,
  PLUS,
  pair,
  QUOTE,
  RETURN,
  SEMICOLON,
  SLASH,
  STAR,
  STRING,
  TWO_CHARACTER_OPERATORS,
  UNKNOWN,
  WORD,
} from './tokens.ts';
import { HASH_FACTOR, HASH_MASK, textOf, Word, WordTable } from './words.ts';

const LOWER_CASE = 0x20;
const ZERO = 48;
const LETTER_A = 97;
const LETTER_E = 101;
const LETTER_P = 112;
const LETTER_X = 120;
const INITIAL_TOKENS = 128;
const NO_WORD = new Word('', -1);

/** The tokens of a line, and after them two of the kind `END`, so that looking one token ahead is always safe. */
export interface Tokens {
  readonly count: number;
  /** Where the next line starts, and how many line ends lay inside block comments. */
  readonly next: number;
  readonly innerBreaks: number;
  readonly kinds: number[];
  readonly starts: number[];
  readonly ends: number[];
  readonly words: Word[];
  /** Only that of a number means anything. */
  readonly numbers: Integer[];
}

/** Splits lines into tokens. Those of each line take the place of the last. */
export class Scanner implements Tokens {
  /** The current token. */
  at = 0;
  count = 0;
  next = 0;
  innerBreaks = 0;
  /** Where a block comment that is never closed begins. Whoever reports it sets this back to -1. */
  openComment = -1;
  source: Uint8Array = new Uint8Array(0);
  kinds: number[] = new Array(INITIAL_TOKENS).fill(END);
  starts: number[] = new Array(INITIAL_TOKENS).fill(0);
  ends: number[] = new Array(INITIAL_TOKENS).fill(0);
  words: Word[] = new Array(INITIAL_TOKENS).fill(NO_WORD);
  numbers: Integer[] = new Array(INITIAL_TOKENS).fill(undefined);
  protected readonly table = new WordTable();
  /** The arrays that `read` may write to. */
  private readonly own: Tokens = this.tokens((items) => items);
  private wordEnd = 0;

  /** Splits the line at `start` into tokens. A block comment may span line ends. */
  read(source: Uint8Array, start: number, limit: number): void {
    if (this.kinds !== this.own.kinds) this.restore(source, this.own);
    const { kinds, starts, ends, words } = this;
    const classes = CLASSES;
    this.source = source;
    this.at = 0;
    this.innerBreaks = 0;
    let count = 0;
    let i = start;
    while (i < limit) {
      const byte = source[i];
      const type = classes[byte];
      if (type === SPACE) {
        i++;
        continue;
      }
      if (type === BREAK) break;
      starts[count] = i;
      if (type === LETTER && (byte !== DOT || classes[source[i + 1]] !== DIGIT)) {
        kinds[count] = WORD;
        words[count] = this.wordAt(source, i, limit);
        i = this.wordEnd;
      } else {
        words[count] = NO_WORD;
        if (type === PUNCTUATION) {
          kinds[count] = byte;
          i++;
        } else if (type >= LETTER) {
          i = this.readNumber(count, i, limit);
        } else {
          const next = i + 1 < limit ? source[i + 1] : 0;
          if (byte === SEMICOLON || (byte === SLASH && next === SLASH) || (byte === HASH && count === 0)) break;
          if (byte === SLASH && next === STAR) {
            i = this.skipComment(i, limit);
            continue;
          }
          i = this.readOther(count, i, limit, next);
        }
      }
      ends[count++] = i;
    }
    for (let last = count; last < count + 2; last++) {
      kinds[last] = END;
      starts[last] = ends[last] = i;
      words[last] = NO_WORD;
    }
    this.count = count;
    this.endAt(endOfLine(source, i, limit), limit);
  }

  /** A copy of the tokens, for a line that will be read again. */
  save(): Tokens {
    return this.tokens((items) => items.slice(0, this.count + 2));
  }

  restore(source: Uint8Array, tokens: Tokens): void {
    this.source = source;
    this.at = 0;
    this.count = tokens.count;
    this.next = tokens.next;
    this.innerBreaks = tokens.innerBreaks;
    this.kinds = tokens.kinds;
    this.starts = tokens.starts;
    this.ends = tokens.ends;
    this.words = tokens.words;
    this.numbers = tokens.numbers;
  }

  /** Passes over a line, and gives the word that it starts with if that starts with a dot. Its tokens are not read. */
  skim(source: Uint8Array, start: number, limit: number): Word | undefined {
    let i = start;
    while (i < limit && CLASSES[source[i]] === SPACE) i++;
    const first = i;
    while (i < limit && source[i] !== NEWLINE && source[i] !== RETURN && source[i] !== SLASH) i++;
    if (i < limit && source[i] === SLASH) {
      // It may begin a block comment, unless it stands in a string or another comment.
      this.read(source, start, limit);
      return this.words[0].text[0] === '.' ? this.words[0] : undefined;
    }
    this.source = source;
    this.innerBreaks = 0;
    this.endAt(i, limit);
    return first < i && source[first] === DOT ? this.wordAt(source, first, limit) : undefined;
  }

  private tokens(take: <Item>(items: Item[]) => Item[]): Tokens {
    const { count, next, innerBreaks, kinds, starts, ends, words, numbers } = this;
    return {
      count,
      next,
      innerBreaks,
      kinds: take(kinds),
      starts: take(starts),
      ends: take(ends),
      words: take(words),
      numbers: take(numbers),
    };
  }

  private endAt(lineEnd: number, limit: number): void {
    const after = lineEnd + 1;
    this.next = after < limit && this.source[lineEnd] === RETURN && this.source[after] === NEWLINE ? after + 1 : after;
  }

  private skipComment(start: number, limit: number): number {
    const source = this.source;
    for (let i = start + 2; i < limit; i++) {
      if (source[i] === STAR && source[i + 1] === SLASH) return i + 2;
      if (source[i] === NEWLINE || (source[i] === RETURN && source[i + 1] !== NEWLINE)) this.innerBreaks++;
    }
    this.openComment = start;
    return limit;
  }

  /** Strings, character constants and operators. */
  private readOther(token: number, start: number, limit: number, next: number): number {
    const { source, kinds } = this;
    const byte = source[start];
    if (byte === QUOTE) {
      let i = start + 1;
      for (; i < limit && source[i] !== QUOTE && CLASSES[source[i]] !== BREAK; i++) {
        if (source[i] === BACKSLASH && CLASSES[source[i + 1]] !== BREAK) i++;
      }
      kinds[token] = i < limit && source[i] === QUOTE ? STRING : UNKNOWN;
      return kinds[token] === STRING ? i + 1 : Math.min(i, limit);
    }
    const close = start + (next === BACKSLASH ? 3 : 2);
    if (byte === APOSTROPHE && close < limit && source[close] === APOSTROPHE && CLASSES[next] !== BREAK) {
      const last = source[close - 1];
      kinds[token] = INTEGER;
      this.numbers[token] = next === BACKSLASH ? escaped(last) : last;
      return close + 1;
    }
    const isPair = CLASSES[next] === 0 && TWO_CHARACTER_OPERATORS.has(pair(byte, next));
    kinds[token] = isPair ? pair(byte, next) : byte > 32 && byte < 127 ? byte : UNKNOWN;
    return start + (isPair ? 2 : 1);
  }

  /** Leaves the word's end in `wordEnd`. */
  private wordAt(source: Uint8Array, start: number, limit: number): Word {
    const classes = CLASSES;
    let hash = 0;
    let i = start;
    for (; i < limit; i++) {
      const byte = source[i];
      if (classes[byte] < LETTER) break;
      hash = (hash * HASH_FACTOR + byte) & HASH_MASK;
    }
    this.wordEnd = i;
    return this.table.find(source, start, i, hash);
  }

  private readNumber(token: number, start: number, end: number): number {
    const source = this.source;
    const classes = CLASSES;
    const hex = source[start] === ZERO && start + 2 < end && (source[start + 1] | LOWER_CASE) === LETTER_X;
    const base = hex ? 16 : source[start] === ZERO ? 8 : 10;
    const firstDigit = hex ? start + 2 : start;
    let value = 0;
    let isPlain = true;
    let i = firstDigit;
    for (; i < end && classes[source[i]] >= LETTER; i++) {
      const digit = classes[source[i]] === DIGIT ? source[i] - ZERO : (source[i] | LOWER_CASE) - LETTER_A + 10;
      if (digit >= base || digit < 0) isPlain = false;
      value = (Math.imul(value, base) + digit) | 0;
    }
    if (!isPlain || i === firstDigit || i - firstDigit > 8 || value < 0)
      return this.readRareNumber(token, start, end, hex);
    this.kinds[token] = INTEGER;
    this.numbers[token] = value;
    return i;
  }

  /** Floats, binary and long integers, and words that start with a digit, such as `2D`. */
  private readRareNumber(token: number, start: number, end: number, hex: boolean): number {
    const source = this.source;
    const isExponentSign = (at: number): boolean =>
      (source[at] === PLUS || source[at] === MINUS) && (source[at - 1] | LOWER_CASE) === (hex ? LETTER_P : LETTER_E);
    let i = start;
    while (i < end && (CLASSES[source[i]] >= LETTER || isExponentSign(i))) i++;
    const number = numberOf(textOf(source, start, i).toLowerCase());
    if (!number) {
      this.kinds[token] = WORD;
      this.words[token] = this.wordAt(source, start, end);
      return this.wordEnd;
    }
    this.kinds[token] = number.kind;
    this.numbers[token] = number.value;
    return i;
  }
}
