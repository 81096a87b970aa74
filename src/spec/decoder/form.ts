import type { Machine } from '../../codec/machine.ts';
import { testsIn } from '../conditions.ts';
import type { SpecField } from '../data.ts';
import type { SpecEncoding, SpecInstruction } from '../model.ts';
import type { Choice } from './choice.ts';
import { type OperandContext, type OperandReader, readersOf } from './operands.ts';

export interface DecoderContext extends OperandContext {
  /** The built-in decoders for the specification's processors, as far as their tables are at hand. */
  machines(): Generator<Machine>;
}

/** Fields that say which instruction it is, and are neither operands nor modifiers. */
const IDENTIFYING = /^(X2.*|ENCODING|OP[MXY]?|SEG)$/;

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
