import type { Machine } from '../../codec/machine.ts';
import { MAX_WORDS, newWords, type Words } from '../../model/bits.ts';
import type { Instruction } from '../../syntax/instruction.ts';
import { testsIn } from '../conditions.ts';
import type { SpecField } from '../data.ts';
import type { SpecEncoding, SpecInstruction } from '../model.ts';
import { builtInRecord } from './built-in.ts';
import type { Choice } from './choice.ts';
import { type OperandContext, type OperandReader, readersOf } from './operands.ts';
import type { SpecOperandInfo } from './records.ts';

export interface DecoderContext extends OperandContext {
  /** The built-in decoders for the specification's processors, as far as their tables are at hand. */
  machines(): Generator<Machine>;
}

/** Fields that say which instruction it is, and are neither operands nor modifiers. */
const IDENTIFYING = /^(X2.*|ENCODING|OP[MXY]?|SEG)$/;
/** The words of the record that is being read. */
const current = /* @__PURE__ */ newWords();

/** All that is the same for the words that match one row. For a pair, `second` is the other half. */
export class DecodedForm {
  readonly context: DecoderContext;
  readonly choice: Choice;
  readonly size: number;
  readonly instruction: SpecInstruction | undefined;
  readonly encoding: SpecEncoding | undefined;
  readonly name: string | null;
  readonly encodingName: string | null;
  readonly operands: readonly OperandReader[];
  readonly second: DecodedForm | undefined;
  readonly isSecond: boolean;
  readonly #needsBuiltIn: boolean;

  constructor(context: DecoderContext, choice: Choice, half = 0) {
    const { layout, forms } = choice;
    this.context = context;
    this.choice = choice;
    this.encoding = layout?.encoding;
    this.size = (this.encoding?.bits ?? 32) / 8;
    this.instruction = forms[half]?.instruction ?? choice.instruction;
    this.name = this.instruction?.name ?? null;
    this.encodingName = this.encoding?.name ?? null;
    this.operands = layout && forms[half] ? readersOf(context, layout, forms[half]) : [];
    this.second = half + 1 < forms.length ? new DecodedForm(context, choice, half + 1) : undefined;
    this.isSecond = half > 0;
    this.#needsBuiltIn = this.operands.some(({ needsBuiltIn }) => needsBuiltIn);
  }

  /** Its words at an offset in some code, with zeros after them. They are valid until the next call. */
  wordsAt(code: Int32Array, offset: number): Words {
    const first = offset >> 2;
    const count = Math.min(this.size >> 2, code.length - first);
    for (let i = 0; i < MAX_WORDS; i++) current[i] = i < count ? code[first + i] : 0;
    return current;
  }

  /** All of its words must be there. */
  operandsAt(code: Int32Array, offset: number): SpecOperandInfo[] {
    const readers = this.operands;
    const operands: SpecOperandInfo[] = new Array(readers.length);
    for (let i = 0; i < readers.length; i++) {
      operands[i] = readers[i].kept?.get(code, offset >> 2) ?? readers[i].read(this.wordsAt(code, offset));
    }
    return this.#needsBuiltIn ? this.#withBuiltIn(operands, code, offset) : operands;
  }

  /** The built-in decoder's record, if that has the same instruction at the same length. */
  builtInAt(code: Int32Array, offset: number): Instruction | undefined {
    const { context, choice, size } = this;
    const instruction = choice.forms[0]?.instruction ?? choice.instruction;
    if (!instruction || offset + size > 4 * code.length) return undefined;
    for (const machine of context.machines()) {
      const record = builtInRecord(machine, this.wordsAt(code, offset));
      const isSame = record.name === instruction.name || record.aliases.includes(instruction.name);
      if (isSame && record.size === size && !record.text.startsWith('.long')) return record;
    }
    return undefined;
  }

  /** Both decoders list the operands that the text shows first, and in its order. */
  #withBuiltIn(operands: SpecOperandInfo[], code: Int32Array, offset: number): SpecOperandInfo[] {
    const known = this.builtInAt(code, offset)?.operands ?? [];
    return operands.map((own, i) =>
      this.operands[i].needsBuiltIn && known[i]?.implicit === false
        ? Object.freeze({ ...own, text: known[i].text, width: known[i].width })
        : own,
    );
  }

  /** The fields that are left when those of the opcode, the operands and the conditions are taken away. */
  modifierFields(): SpecField[] {
    const { encoding, operands, second, choice } = this;
    if (!encoding || choice.forms.length === 0) return [];
    const taken = [
      ...[...operands, ...(second?.operands ?? [])].flatMap(({ fieldNames }) => fieldNames),
      ...encoding.conditions.flatMap(({ expression }) => testsIn(expression).map(({ reference }) => reference.field)),
      choice.layout?.literal?.name,
    ];
    return encoding.fields.filter(({ name }) => !IDENTIFYING.test(name) && !taken.includes(name));
  }
}
