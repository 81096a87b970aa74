import type { Scope } from './expression.ts';
import { type Integer, toInteger } from './operators.ts';
import {
  COMMA,
  END,
  FLOAT,
  INTEGER,
  MINUS,
  PLUS,
  pair,
  STRING,
  TWO_CHARACTER_OPERATORS,
  UNKNOWN,
  WORD,
} from './tokens.ts';
import { textOf, Word, WordTable } from './words.ts';

export type { Integer };

const SPACE = 1;
const LETTER = 2;
const DIGIT = 3;
const CLASSES = new Uint8Array(256).fill(SPACE, 9, 14).fill(SPACE, 32, 33).fill(DIGIT, 48, 58);
CLASSES.fill(LETTER, 65, 91).fill(LETTER, 97, 123);
for (const letter of '_.$') CLASSES[letter.charCodeAt(0)] = LETTER;

const [QUOTE, STAR, DOT, SLASH, ZERO, SEMICOLON] = Array.from('"*./0;', (character) => character.charCodeAt(0));
const LOWER_CASE = 0x20;
const [LETTER_A, LETTER_E, LETTER_P, LETTER_X] = Array.from('aepx', (character) => character.charCodeAt(0));
const NO_WORD = new Word('', -1, 0);

/** One line of source as tokens, with a position among them. It is reused from line to line. */
export class Line {
  /** The current token. */
  at = 0;
  /** What the last integer or expression was. */
  value: Integer = 0;
  scope: Scope | undefined = undefined;
  /** One more than the highest VGPR, SGPR and AGPR that any line has named. */
  readonly nextFree = new Int32Array(3);
  errorMessage = '';
  errorToken = 0;
  source: Uint8Array = new Uint8Array(0);
  readonly kinds: number[] = [];
  readonly starts: number[] = [];
  readonly words: Word[] = [];
  readonly numbers: Integer[] = [];
  private readonly table = new WordTable();

  /** Splits a line into tokens, up to its end or a comment. */
  read(source: Uint8Array, start: number, end: number): void {
    const { kinds, starts, words, numbers } = this;
    this.source = source;
    this.at = 0;
    let count = 0;
    let i = start;
    while (i < end) {
      const byte = source[i];
      const type = CLASSES[byte];
      if (type === SPACE) {
        i++;
        continue;
      }
      const next = i + 1 < end ? source[i + 1] : 0;
      if (byte === SEMICOLON || (byte === SLASH && next === SLASH)) break;
      if (byte === SLASH && next === STAR) {
        for (i += 3; i < end && !(source[i - 1] === STAR && source[i] === SLASH); ) i++;
        i++;
        continue;
      }
      starts[count] = i;
      words[count] = NO_WORD;
      numbers[count] = 0;
      if (type === DIGIT || (byte === DOT && CLASSES[next] === DIGIT)) {
        i = this.readNumber(count, i, end);
      } else if (type === LETTER) {
        i = this.readWord(count, i, end);
      } else if (byte === QUOTE) {
        const close = source.subarray(i + 1, end).indexOf(QUOTE);
        kinds[count] = close < 0 ? UNKNOWN : STRING;
        numbers[count] = close;
        i = close < 0 ? end : i + close + 2;
      } else if (CLASSES[next] === 0 && TWO_CHARACTER_OPERATORS.has(pair(byte, next))) {
        kinds[count] = pair(byte, next);
        i += 2;
      } else {
        kinds[count] = byte > 32 ? byte : UNKNOWN;
        i++;
      }
      count++;
    }
    // Two ends, so that looking one token ahead is always safe.
    for (let last = count; last < count + 2; last++) {
      kinds[last] = END;
      starts[last] = Math.min(i, end);
      words[last] = NO_WORD;
      numbers[last] = 0;
    }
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
    const start = this.starts[this.at] + 1;
    return textOf(this.source, start, start + Number(this.numbers[this.at]));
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

  private readWord(token: number, start: number, end: number): number {
    const source = this.source;
    let hash = 0;
    let i = start;
    for (; i < end && CLASSES[source[i]] >= LETTER; i++) hash = (Math.imul(hash, 31) + source[i]) & 0x3fffffff;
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
      if (digit >= base || source[i] === DOT || digit < 0) return this.readRareNumber(token, start, end, hex);
      value = value * base + digit;
    }
    if (i === firstDigit || value > Number.MAX_SAFE_INTEGER) return this.readRareNumber(token, start, end, hex);
    this.kinds[token] = INTEGER;
    this.numbers[token] = value;
    return i;
  }

  /** Floats, binary and huge integers, and words that start with a digit, such as `2D`. */
  private readRareNumber(token: number, start: number, end: number, hex: boolean): number {
    const source = this.source;
    const isExponentSign = (at: number): boolean =>
      (source[at] === PLUS || source[at] === MINUS) && (source[at - 1] | LOWER_CASE) === (hex ? LETTER_P : LETTER_E);
    let i = start;
    while (i < end && (CLASSES[source[i]] >= LETTER || isExponentSign(i))) i++;
    const text = textOf(source, start, i).toLowerCase();
    const hexFloat = /^0x([\da-f]*)\.?([\da-f]*)p([+-]?\d+)$/.exec(text);
    if (/^(0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{1,64}|[1-9]\d{0,63})$/.test(text)) {
      const value = BigInt(text.replace(/^0(?=\d)/, '0o'));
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
