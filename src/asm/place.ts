// Places in source. They are kept as offsets, and turned into lines and columns only when someone asks.
import { endOfLine } from '../lexer/characters.ts';
import { NEWLINE, RETURN } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import type { Call, Position, Span } from './types.ts';

export interface Place {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** Where the statement starts, and that line's number. A block comment may put line ends between it and `start`. */
  readonly lineStart: number;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly caller: Caller | undefined;
}

export interface Caller {
  readonly kind: Call['kind'];
  readonly name: string;
  readonly place: Place;
}

/** How far into a statement the last span lay. A long line may have many, and they come in order. */
class Cursor {
  readonly statement: number;
  at: number;
  /** How many line ends it has passed. */
  breaks = -1;
  column = 1;
  /** The whole line that it is in, and where that ends. */
  text = '';
  lineEnd = 0;

  constructor(bytes: Uint8Array, statement: number) {
    this.statement = this.at = statement;
    this.beginLine(bytes, statement);
  }

  moveTo(bytes: Uint8Array, offset: number): void {
    while (this.lineEnd < offset) {
      const isPair = bytes[this.lineEnd] === RETURN && bytes[this.lineEnd + 1] === NEWLINE;
      this.beginLine(bytes, this.lineEnd + (isPair ? 2 : 1));
    }
    this.column += textOf(bytes, this.at, offset).length;
    this.at = offset;
  }

  private beginLine(bytes: Uint8Array, start: number): void {
    this.at = start;
    this.breaks++;
    this.column = 1;
    this.lineEnd = endOfLine(bytes, start, bytes.length);
    this.text = textOf(bytes, start, this.lineEnd);
  }
}

/** Spans of one list of diagnostics. */
export class Spans {
  private readonly cursors = new WeakMap<Uint8Array, Cursor>();

  of({ file, bytes, start, end, line, lineStart }: Place): Span {
    let cursor = this.cursors.get(bytes);
    if (cursor?.statement !== lineStart || cursor.at > start) cursor = new Cursor(bytes, lineStart);
    this.cursors.set(bytes, cursor);
    cursor.moveTo(bytes, start);
    const { breaks, column, text, lineEnd } = cursor;
    const endColumn = column + Math.max(textOf(bytes, start, Math.min(end, lineEnd)).length, 1);
    return { file, line: line + breaks, column, endColumn, text };
  }
}

export function positionOf(place: Place): Position {
  const { file, bytes, lineStart, start } = place;
  let i = lineStart;
  while (i < start && bytes[i] < 128 && bytes[i] !== NEWLINE && bytes[i] !== RETURN) i++;
  const { line, column } = i === start ? { line: place.line, column: start - lineStart + 1 } : new Spans().of(place);
  return { file, line, column };
}

/** The line of the main file that led to a place. The body of a repetition stands for itself. */
export function mainLineOf(place: Place): number {
  let { line } = place;
  for (let caller = place.caller; caller; caller = caller.place.caller) {
    if (caller.kind !== 'repeat') line = caller.place.line;
  }
  return line;
}

/** Ends a statement, or with `isFatal` the whole run. It is no `Error`, whose stack would cost more than the statement. */
export class Refusal {
  readonly message: string;
  readonly place: Place;
  readonly isFatal: boolean;

  constructor(message: string, place: Place, isFatal = false) {
    this.message = message;
    this.place = place;
    this.isFatal = isFatal;
  }
}
