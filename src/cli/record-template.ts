import { type Output, utf8Bytes } from '../base/output.ts';
import { safeJson } from '../base/safe-text.ts';
import { readField, wordText } from '../model/bits.ts';
import type { Decoded } from '../syntax/decoded.ts';
import { Instruction } from '../syntax/instruction.ts';

export type MeaningOf = (instruction: Instruction) => { readonly pair: unknown };
type Fill = (output: Output, decoded: Decoded, instruction: Instruction) => void;

const [COMMA, OPENING, CLOSING, QUOTE] = utf8Bytes(',[]"');
const GAP = '\0';
const sharedJson = new WeakMap<object, Uint8Array>();

/** A list of the objects that records share. */
function writeShared(output: Output, items: readonly object[]): void {
  output.byte(OPENING);
  for (let i = 0; i < items.length; i++) {
    let bytes = sharedJson.get(items[i]);
    if (!bytes) {
      bytes = utf8Bytes(safeJson(items[i]));
      sharedJson.set(items[i], bytes);
    }
    if (i > 0) output.byte(COMMA);
    output.append(bytes);
  }
  output.byte(CLOSING);
}

function writeName(output: Output, name: string): void {
  output.byte(QUOTE);
  output.ascii(name);
  output.byte(QUOTE);
}

function writeNames(output: Output, names: readonly string[]): void {
  output.byte(OPENING);
  for (let i = 0; i < names.length; i++) {
    if (i > 0) output.byte(COMMA);
    writeName(output, names[i]);
  }
  output.byte(CLOSING);
}

/** The JSON of `meaning` for the valid instructions of one form and size: what they share, with gaps for the rest. */
export class RecordTemplate {
  readonly #texts: readonly Uint8Array[];
  readonly #fills: Fill[] = [];

  constructor(example: Instruction, meaningOf: MeaningOf) {
    const gap = (fill: Fill): object => ({
      toJSON: () => {
        this.#fills.push(fill);
        return GAP;
      },
    });
    const { fields, flow, pair, words } = example;
    const layout = Instruction.decodedOf(example).form?.encoding.fields ?? {};
    const json = safeJson({
      ...meaningOf(example),
      words: words.map((_, index) => gap((output, decoded) => writeName(output, wordText(decoded.words[index])))),
      text: gap((output, { text }) => output.ascii(JSON.stringify(text))),
      fields: fields.map((field) => {
        const bits = layout[field.name];
        return { ...field, value: gap((output, decoded) => output.decimal(readField(decoded.words, bits) >>> 0)) };
      }),
      operands: gap((output, { operands }) => writeShared(output, operands)),
      modifiers: gap((output, { modifiers }) => writeShared(output, modifiers)),
      reads: gap((output, { reads }) => writeNames(output, reads)),
      writes: gap((output, { writes }) => writeNames(output, writes)),
      indirect: gap((output, _, { indirect }) => output.ascii(indirect ? 'true' : 'false')),
      flow: {
        ...flow,
        target: flow.target === null ? null : gap((output, _, each) => output.ascii(`${each.flow.target}`)),
      },
      pair: pair && gap((output, _, each) => output.text(safeJson(meaningOf(each).pair))),
    });
    this.#texts = json.slice(1).split(safeJson(GAP)).map(utf8Bytes);
  }

  /** Writes all but the opening brace. */
  write(output: Output, instruction: Instruction): void {
    const [texts, fills] = [this.#texts, this.#fills];
    const decoded = Instruction.decodedOf(instruction);
    for (let i = 0; i < fills.length; i++) {
      output.append(texts[i]);
      fills[i](output, decoded, instruction);
    }
    output.append(texts[fills.length]);
  }
}
