import type { Scope } from './expression.ts';
import { anyInteger, type Integer, toInteger } from './operators.ts';
import {
  BACKSLASH,
  COMMA,
  END,
  FLOAT,
  INTEGER,
  MINUS,
  NEWLINE,
  PLUS,
  pair,
  RETURN,
  SLASH,
  STAR,
  STRING,
  TWO_CHARACTER_OPERATORS,
  UNKNOWN,
  WORD,
} from './tokens.ts';
import { textOf, Word, WordTable } from './words.ts';

export type { Integer };

const SPACE = 1;
const BREAK = 2;
/** A character that is always a token by itself. */
const PUNCTUATION = 3;
const LETTER = 4;
const DIGIT = 5;
const CLASSES = new Uint8Array(256).fill(SPACE, 9, 14).fill(SPACE, 32, 33).fill(DIGIT, 48, 58);
CLASSES.fill(LETTER, 65, 91).fill(LETTER, 97, 123);
for (const letter of '_.$') CLASSES[letter.charCodeAt(0)] = LETTER;
for (const mark of ',:[]()+-*') CLASSES[mark.charCodeAt(0)] = PUNCTUATION;
CLASSES[NEWLINE] = CLASSES[RETURN] = BREAK;

export function isWordByte(byte: number): boolean {
  return CLASSES[byte] >= LETTER;
}

/** The offset of the first line end from `start` on. */
export function endOfLine(source: Uint8Array, start: number, limit: number): number {
  let i = start;
  while (i < limit && CLASSES[source[i]] !== BREAK) i++;
  return i;
}

const [QUOTE, APOSTROPHE, DOT, ZERO, SEMICOLON, HASH] = [34, 39, 46, 48, 59, 35];
const ESCAPES: Readonly<Record<string, number>> = { b: 8, t: 9, n: 10, f: 12, r: 13 };
const LOWER_CASE = 0x20;
const [LETTER_A, LETTER_E, LETTER_P, LETTER_X] = Array.from('aepx', (character) => character.charCodeAt(0));
const addToHash = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;
const INITIAL_TOKENS = 128;
const NO_WORD = new Word('', -1, 0);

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

  /** Splits the line at `start` into tokens, and keeps the first `most`. A block comment may span line ends. */
  read(source: Uint8Array, start: number, limit: number, most = 0x3fffffff): void {
    const { kinds, starts, ends, words, numbers } = this;
    this.source = source;
    this.at = 0;
    this.innerBreaks = 0;
    let count = 0;
    let i = start;
    while (i < limit) {
      const byte = source[i];
      const type = CLASSES[byte];
      if (type === SPACE || (count >= most && type >= LETTER)) {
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
      if (count < most) count++;
    }
    // Two ends, so that looking one token ahead is always safe.
    for (let last = count; last < count + 2; last++) {
      kinds[last] = END;
      starts[last] = ends[last] = i;
      words[last] = NO_WORD;
      numbers[last] = 0;
    }
    this.count = count;
    i = endOfLine(source, i, limit);
    const after = i + 1;
    this.next = after < limit && source[i] === RETURN && source[after] === NEWLINE ? after + 1 : after;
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
    const raw = this.source.subarray(this.starts[this.at] + 1, this.ends[this.at] - 1);
    if (!raw.includes(BACKSLASH)) return raw;
    const bytes: number[] = [];
    for (let i = 0; i < raw.length; i++) {
      if (raw[i] !== BACKSLASH) {
        bytes.push(raw[i]);
        continue;
      }
      const [code = '', octal, hex] = /^([0-7]{1,3})|^x([\da-f]+)|^./is.exec(textOf(raw, i + 1, i + 18)) ?? [];
      if (octal || hex) bytes.push(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex.slice(-2), 16));
      else bytes.push(ESCAPES[code] ?? raw[i + 1]);
      i += code.length;
    }
    return Uint8Array.from(bytes);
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
      this.numbers[token] = next === BACKSLASH ? (ESCAPES[String.fromCharCode(last)] ?? last) : last;
      return close + 1;
    }
    const isPair = CLASSES[next] === 0 && TWO_CHARACTER_OPERATORS.has(pair(byte, next));
    kinds[token] = isPair ? pair(byte, next) : byte > 32 && byte < 127 ? byte : UNKNOWN;
    return start + (isPair ? 2 : 1);
  }

  private readWord(token: number, start: number, end: number): number {
    const source = this.source;
    let hash = 0;
    let i = start;
    for (; i < end && CLASSES[source[i]] >= LETTER; i++) hash = addToHash(hash, source[i]);
    this.kinds[token] = WORD;
    this.words[token] = this.table.find(source, start, i, hash);
    return i;
  }

  private readNumber(token: number, start: number, end: number): number {
    const source = this.source;
    const hex = source[start] === ZERO && start + 2 < end && (source[start + 1] | LOWER_CASE) === LETTER_X;
    const base = hex ? 16 : source[start] === ZERO ? 8 : 10;
    let value = 0;
    let i = hex ? start + 2 : start;
    const firstDigit = i;
    for (; i < end && CLASSES[source[i]] >= LETTER; i++) {
      const digit = CLASSES[source[i]] === DIGIT ? source[i] - ZERO : (source[i] | LOWER_CASE) - LETTER_A + 10;
      if (digit >= base || source[i] === DOT || digit < 0) break;
      value = (Math.imul(value, base) + digit) | 0;
    }
    if (i === firstDigit || i - firstDigit > 8 || value < 0 || (i < end && CLASSES[source[i]] >= LETTER)) {
      return this.readRareNumber(token, start, end, hex);
    }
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
    const text = textOf(source, start, i).toLowerCase();
    if (/^(0x[\da-f]{1,12}|[1-9]\d{0,14})$/.test(text)) {
      this.kinds[token] = INTEGER;
      this.numbers[token] = Number(text);
      return i;
    }
    const hexFloat = /^0x([\da-f]*)\.?([\da-f]*)p([+-]?\d+)$/.exec(text);
    const integer = /^(0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{0,64}|[1-9]\d{0,63})u?l?l?$/.exec(text)?.[1];
    if (integer) {
      const value = BigInt(integer.replace(/^0(?=\d)/, '0o'));
      this.kinds[token] = value >> 64n ? UNKNOWN : INTEGER;
      this.numbers[token] = toInteger(value);
    } else if (hexFloat) {
      const [, whole, fraction, exponent] = hexFloat;
      this.kinds[token] = FLOAT;
      this.numbers[token] = Number(`0x0${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
    } else if (/^[\d.]*[.e]/.test(text) && !Number.isNaN(Number(text))) {
      this.kinds[token] = FLOAT;
      this.numbers[token] = Number(text);
    } else {
      return this.readWord(token, start, end);
    }
    return i;
  }
}
