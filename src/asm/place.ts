// Places in source. They are kept as offsets, and turned into lines and columns only when someone asks.
import { terminalSafe } from '../base/safe-text.ts';
import { endOfLine } from '../lexer/characters.ts';
import { NEWLINE, RETURN } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import type { Call, Diagnostic, Position, Span } from './types.ts';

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

function spanOf({ file, bytes, start, end, line, lineStart }: Place): Span {
  for (let i = lineStart; i < start; i++) {
    if (bytes[i] === NEWLINE || (bytes[i] === RETURN && bytes[i + 1] !== NEWLINE))
      [line, lineStart] = [line + 1, i + 1];
  }
  const lineEnd = endOfLine(bytes, start, bytes.length);
  const column = textOf(bytes, lineStart, start).length + 1;
  const endColumn = column + Math.max(textOf(bytes, start, Math.min(end, lineEnd)).length, 1);
  return { file, line, column, endColumn, text: textOf(bytes, lineStart, lineEnd) };
}

export function positionOf(place: Place): Position {
  const { file, bytes, lineStart, start } = place;
  let i = lineStart;
  while (i < start && bytes[i] < 128 && bytes[i] !== NEWLINE && bytes[i] !== RETURN) i++;
  const { line, column } = i === start ? { line: place.line, column: start - lineStart + 1 } : spanOf(place);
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

/** How many calls a diagnostic keeps at each end of a long chain. */
const CALLS_AT_EACH_END = 10;

export function diagnosticAt(place: Place, severity: Diagnostic['severity'], message: string): Diagnostic {
  const callers: Caller[] = [];
  for (let caller = place.caller; caller; caller = caller.place.caller) callers.push(caller);
  callers.splice(CALLS_AT_EACH_END, callers.length - 2 * CALLS_AT_EACH_END);
  const calls = callers.map(({ kind, name, place }) => ({ kind, name, ...spanOf(place) }));
  return { severity, message, ...spanOf(place), calls };
}

/** How much of a line is shown on either side of a fault. */
export const CONTEXT = 200;

/** `FILE:LINE:COLUMN: message`, the line, and a caret where `after` begins. */
export function describeAt({ file, line, column }: Position, message: string, before: string, after: string): string {
  const [left, right] = [before, after].map((text) => terminalSafe(text.replaceAll('\t', '        ')));
  return `${terminalSafe(`${file}:${line}:${column}: ${message}`)}\n${left}${right}\n${' '.repeat(left.length)}^\n`;
}

function describeSpan(span: Span, severity: string, message: string): string {
  const at = span.column - 1;
  return describeAt(
    span,
    `${severity}: ${message}`,
    span.text.slice(Math.max(at - CONTEXT, 0), at),
    span.text.slice(at, at + CONTEXT),
  );
}

const CALL_NOTES = { macro: 'in the macro', repeat: 'in this', include: 'in the included file' };

/** A diagnostic as a terminal shows it, with a note for each call that led to it. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const notes = diagnostic.calls.map((call) => describeSpan(call, 'note', `${CALL_NOTES[call.kind]} ${call.name}`));
  return describeSpan(diagnostic, diagnostic.severity, diagnostic.message) + notes.join('');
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
