import type { Scope } from './expression.ts';
import { withoutEscapes } from './literals.ts';
import { anyInteger, type Integer } from './operators.ts';
import { Scanner } from './scanner.ts';
import { COMMA, WORD } from './tokens.ts';
import { textOf, type Word } from './words.ts';

/** One line of source as tokens, with a position among them. It is reused from line to line. */
export class Line extends Scanner {
  /** What the last integer or expression was. */
  value: Integer = anyInteger();
  scope: Scope | undefined = undefined;
  /** One more than the highest VGPR, SGPR and AGPR that any line has named. */
  readonly nextFree = new Int32Array(3);
  errorMessage = '';
  errorToken = 0;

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
    return this.table.of(bytes);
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
}
