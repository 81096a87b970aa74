import { terminalSafe } from '../base/safe-text.ts';
import type { Caller, Place, Spans } from './place.ts';
import type { Diagnostic, Position, Span } from './types.ts';

/** How many calls a diagnostic keeps at each end of a long chain. */
const CALLS_AT_EACH_END = 10;

export function diagnosticAt(
  spans: Spans,
  place: Place,
  severity: Diagnostic['severity'],
  message: string,
): Diagnostic {
  const callers: Caller[] = [];
  for (let caller = place.caller; caller; caller = caller.place.caller) callers.push(caller);
  callers.splice(CALLS_AT_EACH_END, callers.length - 2 * CALLS_AT_EACH_END);
  const calls = callers.map(({ kind, name, place }) => ({ kind, name, ...spans.of(place) }));
  return { severity, message, ...spans.of(place), calls };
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
