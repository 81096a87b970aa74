// Instructions alone, so that a page which has a target need not hold the whole assembler.
import { SourceText } from '../asm/source-text.ts';
import { utf8Bytes } from '../base/output.ts';
import type { Machine } from '../codec/machine.ts';
import { Line } from '../lexer/line.ts';
import { Encoder } from '../syntax/encoder.ts';

const LABEL_OR_DIRECTIVE = /^(\.|[\w.$]+\s*(:(?!:)|=))/;

export function encodeLines(machine: Machine, text: string): Uint32Array {
  const source = new SourceText('<input>', utf8Bytes(text));
  const line = new Line();
  const encoder = new Encoder(machine, line);
  const words: number[] = [];
  for (let start = 0; start < source.bytes.length; start = line.next) {
    const count = encoder.encode(source.bytes, start, source.bytes.length);
    if (line.openComment >= 0) throw source.error(line.openComment, 'this comment is never closed');
    if (count < 0) {
      throw LABEL_OR_DIRECTIVE.test(line.text(0))
        ? source.error(line.starts[0], 'encode takes only instructions; labels, symbols and directives need assemble')
        : source.error(encoder.error.offset, encoder.error.message);
    }
    for (let index = 0; index < count; index++) words.push(encoder.words[index]);
  }
  return Uint32Array.from(words);
}
