import { BREAK, CLASSES, DIGIT, endOfLine, LETTER, PUNCTUATION, SPACE } from './characters.ts';
import type { Scope } from './expression.ts';
import { escaped, numberOf, withoutEscapes } from './literals.ts';
import { anyInteger, type Integer } from './operators.ts';
import {
  APOSTROPHE,
  BACKSLASH,
  COMMA,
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
import { addToHash, textOf, Word, WordTable } from './words.ts';

export type { Integer };

const LOWER_CASE = 0x20;
const ZERO = 48;
const LETTER_A = 97;
const LETTER_E = 101;
const LETTER_P = 112;
const LETTER_X = 120;
const INITIAL_TOKENS = 128;
const NO_WORD = new Word('', -1, 0, 0, 0);

/** One line of source as tokens, with a position among them. It is reused from line to line. */
export class Line {
  /** The current token. */
  at = 0;
  count = 0;
  /** Where the next line starts, and how many line ends lay inside block comments. */
  next = 0;
  innerBreaks = 0;
  /** Where a block comment that is never closed begins. Whoever reports it sets this back to -1. */
  openComment = -1;
  /** What the last integer or expression was. */
  value: Integer = anyInteger();
  scope: Scope | undefined = undefined;
  /** One more than the highest VGPR, SGPR and AGPR that any line has named. */
  readonly nextFree = new Int32Array(3);
  errorMessage = '';
  errorToken = 0;
  source: Uint8Array = new Uint8Array(0);
  readonly kinds: number[] = new Array(INITIAL_TOKENS).fill(END);
  readonly starts: number[] = new Array(INITIAL_TOKENS).fill(0);
  readonly ends: number[] = new Array(INITIAL_TOKENS).fill(0);
  readonly words: Word[] = new Array(INITIAL_TOKENS).fill(NO_WORD);
  readonly numbers: Integer[] = new Array(INITIAL_TOKENS).fill(undefined);
  private readonly table = new WordTable();

  /** Splits the line at `start` into tokens. A block comment may span line ends. */
  read(source: Uint8Array, start: number, limit: number): void {
    const { kinds, starts, ends, words, numbers } = this;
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
      if (type === LETTER && (byte !== DOT || CLASSES[source[i + 1]] !== DIGIT)) {
        numbers[count] = 0;
        i = this.readWord(count, i, limit);
      } else {
        words[count] = NO_WORD;
        numbers[count] = 0;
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
      ends[count] = i;
      count++;
    }
    // Two ends, so that looking one token ahead is always safe.
    for (let last = count; last < count + 2; last++) {
      kinds[last] = END;
      starts[last] = ends[last] = i;
      words[last] = NO_WORD;
      numbers[last] = 0;
    }
    this.count = count;
    this.endAt(endOfLine(source, i, limit), limit);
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
      return this.word()[0] === '.' ? this.words[0] : undefined;
    }
    this.source = source;
    this.innerBreaks = 0;
    this.endAt(i, limit);
    if (first === i || source[first] !== DOT) return undefined;
    this.readWord(0, first, limit);
    return this.words[0];
  }

  kind(): number {
    return this.kinds[this.at];
  }

  nextKind(): number {
    return this.kinds[this.at + 1];
  }

  /** The current token's text if it is a word, or else the empty string. */
  word(): string {
    return this.words[this.at].text;
  }

  /** Whether the current token is a word that no symbol has as its name, so that it can only be a keyword. */
  atKeyword(): boolean {
    return this.kinds[this.at] === WORD && !this.scope?.defines(this.words[this.at]);
  }

  /** What stands between the quotes of the current token. */
  string(): string {
    return textOf(this.source, this.starts[this.at] + 1, this.ends[this.at] - 1);
  }

  /** The bytes of the current token, which is a string, with its escapes replaced. */
  stringBytes(): Uint8Array {
    return withoutEscapes(this.source.subarray(this.starts[this.at] + 1, this.ends[this.at] - 1));
  }

  /** The source of the tokens from `first` up to `end`. */
  text(first: number = this.at, end: number = this.count): string {
    return first < end ? textOf(this.source, this.starts[first], this.ends[end - 1]) : '';
  }

  /** The one word with this spelling. */
  wordOf(bytes: Uint8Array): Word {
    return this.table.find(bytes, 0, bytes.length, bytes.reduce(addToHash, 0));
  }

  skip(kind: number): boolean {
    if (this.kinds[this.at] !== kind) return false;
    this.at++;
    return true;
  }

  expect(kind: number): boolean {
    return this.skip(kind) || this.fail(`expected ${kind === COMMA ? 'a comma' : `'${String.fromCharCode(kind)}'`}`);
  }

  /** Skips a word together with the token after it, as in `offset:` or `abs(`. */
  skipPrefix(word: string, kind: number): boolean {
    if (this.kinds[this.at + 1] !== kind || this.words[this.at].text !== word) return false;
    this.at += 2;
    return true;
  }

  /** Records why parsing stops. Errors are return values here, as most are only a form that does not fit. */
  fail(message: string, token: number = this.at): false {
    this.errorMessage = message;
    this.errorToken = token;
    return false;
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

  private readWord(token: number, start: number, end: number): number {
    const source = this.source;
    const classes = CLASSES;
    let hash = 0;
    let i = start;
    for (; i < end && classes[source[i]] >= LETTER; i++) hash = addToHash(hash, source[i]);
    this.kinds[token] = WORD;
    this.words[token] = this.table.find(source, start, i, hash);
    return i;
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
    if (!number) return this.readWord(token, start, end);
    this.kinds[token] = number.kind;
    this.numbers[token] = number.value;
    return i;
  }
}
