import type { LineReader } from '../analysis/check/check-assembly.ts';
import type { Finding } from '../analysis/check/finding.ts';
import { formatDiagnostic } from '../asm/diagnostics.ts';
import type { Call, Position, Span } from '../asm/types.ts';
import { hex } from '../base/hex.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { demangle } from '../demangle/demangle.ts';

/** Of the warnings of one hazard in one function, keeps the first, and has it say how many there are. */
export function foldRepeats(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ severity, hazard, kernel }: Finding): string | undefined =>
    severity === 'warning' && hazard ? `${hazard}\0${kernel}` : undefined;
  const counts = new Map<string | undefined, number>();
  for (const key of findings.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return findings.flatMap((finding) => {
    const key = keyOf(finding);
    const count = counts.get(key) ?? 0;
    if (key === undefined || count === 1) return finding;
    if (!counts.delete(key)) return [];
    return { ...finding, message: `${finding.message}; and ${count - 1} more like it, which --json lists` };
  });
}

/** Writes findings as a compiler writes its messages. Those in a binary stand under the name of their function. */
export function findingFormatter(name: string, lineOf: LineReader | undefined): (finding: Finding) => string {
  const spanAt = (place: Position): Span => ({
    ...place,
    endColumn: place.column + 1,
    text: lineOf?.(place.file, place.line) ?? '',
  });
  const callAt = (place: Position): Call => {
    const span = spanAt(place);
    return { ...span, kind: 'macro', name: span.text.slice(place.column - 1).split(/[\s,]/)[0] };
  };
  let lastHolder = '';
  function titleFor({ kernel, target, object }: Finding): string {
    const holder = `${target}\0${object}\0${kernel}`;
    if (holder === lastHolder) return '';
    lastHolder = holder;
    const where = `${object === undefined ? '' : `code object ${object}, `}${target}`;
    return `${terminalSafe(`${name}: in ${kernel === null ? 'the code' : demangle(kernel)} (${where}):`)}\n`;
  }
  return (finding) => {
    const { rule, severity, address, instruction, file, line, column, call, source } = finding;
    const message = `${finding.message} [${rule}]`;
    const note = source ? `${terminalSafe(`${source.file}:${source.line}`)}: note: compiled from this line\n` : '';
    if (file !== undefined && line !== undefined && column !== undefined) {
      const calls = call ? [callAt(call)] : [];
      return formatDiagnostic({ ...spanAt({ file, line, column }), severity, message, calls }) + note;
    }
    const head = terminalSafe(`${name}:${hex(address)}: ${severity}: ${message}`);
    return `${titleFor(finding)}${head}\n        ${instruction}\n${note}`;
  };
}
