import { hasText } from '../base/bytes.ts';
import { SourceError } from '../base/errors.ts';
import { NEWLINE, RETURN } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import { CONTEXT, describeAt } from './diagnostics.ts';

const BYTE_ORDER_MARK = '\xef\xbb\xbf';

export function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  return hasText(bytes, BYTE_ORDER_MARK) ? bytes.subarray(BYTE_ORDER_MARK.length) : bytes;
}

/** UTF-8 text, kept as bytes, that can say where an offset is. */
export class SourceText {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The line of the last fault. Faults come in order, so all of them together cost one pass. */
  #line = 1;
  #lineStart = 0;
  #lineEnd: number;

  constructor(name: string, bytes: Uint8Array) {
    this.name = name;
    this.bytes = withoutByteOrderMark(bytes);
    this.#lineEnd = this.endOfLine(0);
  }

  /** The offset of the last byte of the line end (LF, CRLF or CR) after `offset`, or the end of the text. */
  endOfLine(offset: number): number {
    const { bytes } = this;
    let end = offset;
    while (end < bytes.length && bytes[end] !== NEWLINE && bytes[end] !== RETURN) end++;
    return bytes[end] === RETURN && bytes[end + 1] === NEWLINE ? end + 1 : end;
  }

  /** `end`, less the carriage return of a Windows line end. */
  trimReturn(end: number): number {
    return this.bytes[end - 1] === RETURN ? end - 1 : end;
  }

  error(offset: number, message: string): SourceError {
    this.#moveTo(offset);
    return new SourceError(message, this.#line, offset - this.#lineStart + 1);
  }

  /** `FILE:LINE:COLUMN: error: …`, the line, and a caret. */
  describe(offset: number, severity: 'error' | 'warning', message: string): string {
    this.#moveTo(offset);
    const start = Math.max(this.#lineStart, offset - CONTEXT);
    const end = Math.min(this.trimReturn(this.#lineEnd), offset + CONTEXT);
    const position = { file: this.name, line: this.#line, column: offset - this.#lineStart + 1 };
    return describeAt(
      position,
      `${severity}: ${message}`,
      textOf(this.bytes, start, offset),
      textOf(this.bytes, offset, end),
    );
  }

  #moveTo(offset: number): void {
    if (offset < this.#lineStart) [this.#line, this.#lineStart, this.#lineEnd] = [1, 0, this.endOfLine(0)];
    while (offset > this.#lineEnd && this.#lineEnd < this.bytes.length) {
      this.#line++;
      this.#lineStart = this.#lineEnd + 1;
      this.#lineEnd = this.endOfLine(this.#lineStart);
    }
  }
}
