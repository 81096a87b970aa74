// A line of source with the form that it assembles to, and the tokens that each part took.

import { utf8Bytes } from '../base/output.ts';
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import type { Scope } from '../lexer/expression.ts';
import { Line } from '../lexer/line.ts';
import { WORD } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import { wordTexts } from '../model/bits.ts';
import { Draft, type Fixup } from '../operands/draft.ts';
import type { Candidate } from '../syntax/candidate.ts';
import { fieldsOf } from '../syntax/field-info.ts';
import { candidatesFor } from '../syntax/mnemonics.ts';
import { Pieces } from '../syntax/pieces.ts';
import type { Encoded } from './records.ts';

export interface ParsedLine {
  readonly form: Form;
  readonly words: Words;
  readonly size: number;
  /** Valid until the next line is parsed. */
  readonly line: Line;
  /** For each operand and then each modifier: its first token, or -1 if it was left out. */
  readonly tokens: readonly number[];
  /** The operand whose value is a symbol that has none yet. */
  readonly fixup: Fixup | undefined;
}

let scratch: { line: Line; draft: Draft } | undefined;
const knownMnemonics = /* @__PURE__ */ perMachine(() => new Map<string, Candidate[]>());

/** Undefined if it does not assemble. The caller has made sure that the machine knows the mnemonic. */
export function parseLine(machine: Machine, text: string, scope?: Scope): ParsedLine | undefined {
  scratch ??= { line: new Line(), draft: new Draft() };
  const { line, draft } = scratch;
  const bytes = utf8Bytes(text);
  line.read(bytes, 0, bytes.length);
  line.scope = scope;
  if (line.kind() !== WORD) return undefined;
  const candidates = knownMnemonics(machine).get(line.word()) ?? candidatesFor(machine, line.word());
  if (typeof candidates === 'string') return undefined;
  knownMnemonics(machine).set(line.word(), candidates);
  for (const candidate of candidates) {
    line.at = 1;
    if (!candidate.parse(line, draft)) continue;
    const { form } = candidate;
    const tokens = Array.from(draft.tokens.subarray(0, form.operands.length + form.modifiers.length));
    return {
      form,
      words: draft.words.slice(),
      size: form.encoding.size + 4 * draft.literalWords,
      line,
      tokens,
      fixup: draft.fixup,
    };
  }
  return undefined;
}

/** The text of a form with these bits, under a given spelling of its mnemonic. */
export function printForm(form: Form, words: Words, mnemonic: string = form.fullName): string | undefined {
  const pieces = new Pieces();
  const texts = pieces
    .of(form)
    .slice(1)
    .map((index) => pieces.all[index].text(words));
  return texts.includes(undefined) ? undefined : mnemonic + texts.join('').replace(/^ +/, ' ');
}

export function encoded({ form, words, size }: ParsedLine, text: string): Encoded {
  const hex = wordTexts(words.subarray(0, size / 4));
  return {
    text,
    words: hex,
    get fields(): Encoded['fields'] {
      return fieldsOf(form.encoding, words, size);
    },
  };
}
