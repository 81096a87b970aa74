import { readText } from '../base/bytes.ts';
import type { Machine } from '../codec/machine.ts';
import { Encoder } from '../syntax/encoder.ts';
import type { SourceText } from './source-text.ts';

export interface LineHandler {
  /** `words` is reused for the next line. */
  instruction(words: Int32Array, count: number): void;
  error(offset: number, message: string): void;
  blank?(): void;
}

const [TAB, SPACE, HASH] = [9, 32, 35];
const LABEL_OR_DIRECTIVE = /^(\.|[\w.$]+:)/;

/** Encodes text with one instruction to a line, and goes on after an error. */
export function encodeLines(machine: Machine, source: SourceText, handler: LineHandler): void {
  const encoder = new Encoder(machine);
  const { bytes } = source;
  for (let next = 0; next < bytes.length; ) {
    let start = next;
    next = source.endOfLine(start) + 1;
    const end = source.trimReturn(next - 1);
    while (start < end && (bytes[start] === SPACE || bytes[start] === TAB)) start++;
    if (start >= end) handler.blank?.();
    if (start >= end || bytes[start] === HASH) continue;

    const count = encoder.encode(bytes, start, end);
    if (count > 0) handler.instruction(encoder.words, count);
    if (count >= 0) continue;
    if (LABEL_OR_DIRECTIVE.test(readText(bytes.subarray(start, end)))) {
      handler.error(start, 'labels and directives are not supported, only instructions');
    } else {
      handler.error(encoder.error.offset, encoder.error.message);
    }
  }
}
