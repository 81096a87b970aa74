import type { LineReader } from '../analysis/check/check-assembly.ts';
import type { Finding } from '../analysis/check/finding.ts';
import { describeSpan } from '../asm/place.ts';
import type { Position } from '../asm/types.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { demangle } from '../demangle/demangle.ts';

/** Writes findings as a compiler writes its messages. Those in a binary stand under the name of their function. */
export function findingFormatter(name: string, lineOf: LineReader | undefined): (finding: Finding) => string {
  const shown = (place: Position, severity: string, message: string): string =>
    describeSpan(
      { ...place, endColumn: place.column + 1, text: lineOf?.(place.file, place.line) ?? '' },
      severity,
      message,
    );
  let lastHolder = '';
  return ({
    rule,
    severity,
    kernel,
    message,
    address,
    instruction,
    file,
    line,
    column,
    call,
    source,
    target,
    object,
  }) => {
    const text = `${message} [${rule}]`;
    const compiledFrom = source
      ? `${terminalSafe(`${source.file}:${source.line}`)}: note: compiled from this line\n`
      : '';
    if (file !== undefined && line !== undefined && column !== undefined) {
      return (
        shown({ file, line, column }, severity, text) +
        (call ? shown(call, 'note', 'in this macro') : '') +
        compiledFrom
      );
    }
    const holder = `${target}\0${object}\0${kernel}`;
    const where = `${kernel === null ? 'the code' : demangle(kernel)} (${object === undefined ? '' : `code object ${object}, `}${target})`;
    const title = holder === lastHolder ? '' : `${terminalSafe(`${name}: in ${where}:`)}\n`;
    lastHolder = holder;
    return `${title}${terminalSafe(`${name}:0x${address.toString(16)}: ${severity}: ${text}`)}\n        ${instruction}\n${compiledFrom}`;
  };
}
