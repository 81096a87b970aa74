import { type Expression, parseExpression, parseRange, readExpression } from '../lexer/expression.ts';
import type { Integer } from '../lexer/operators.ts';
import { COMMA, END, STRING, WORD } from '../lexer/tokens.ts';
import { textOf, type Word } from '../lexer/words.ts';
import { Refusal } from './place.ts';
import { Reader } from './reader.ts';

/** Reads the parts of a directive. Each method throws a `Refusal` where its part is not there. */
export class Statement extends Reader {
  fail(message: string, token: number = this.line.at): never {
    throw new Refusal(message, this.place(token));
  }

  /** Throws what the line has recorded. */
  refuse(): never {
    return this.fail(this.line.errorMessage, this.line.errorToken);
  }

  expression(): Expression {
    return readExpression(this.line) ?? this.refuse();
  }

  integer(): Integer {
    return parseExpression(this.line) ? this.line.value : this.refuse();
  }

  range(what: string, min: number, max: number): number {
    const value = parseRange(this.line, what, min, max);
    return Number.isNaN(value) ? this.refuse() : value;
  }

  /** A name, which may stand in quotes. */
  name(): Word {
    const { line } = this;
    if (line.kind() === STRING) return line.wordOf(this.bytes());
    return line.kind() === WORD ? line.words[line.at++] : this.fail('expected a name');
  }

  bytes(): Uint8Array {
    const { line } = this;
    if (line.kind() !== STRING) this.fail('expected a string in double quotes');
    const bytes = line.stringBytes();
    line.at++;
    return bytes;
  }

  string(): string {
    const bytes = this.bytes();
    return textOf(bytes, 0, bytes.length);
  }

  expect(kind: number): void {
    if (!this.line.expect(kind)) this.refuse();
  }

  /** Calls `read` for each item of a list with commas, which may be empty. */
  list(read: () => void): void {
    if (this.line.kind() === END) return;
    do read();
    while (this.line.skip(COMMA));
  }

  skipRest(): void {
    this.line.at = this.line.count;
  }

  expectEnd(): void {
    if (this.line.kind() !== END) this.fail('expected the end of the line');
  }
}
