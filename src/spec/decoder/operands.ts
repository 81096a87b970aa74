// The text of an operand, from its type's predefined values and the rules of the list of known errors.
import { distinct } from '../../base/group.ts';
import { hex32, hexDigits } from '../../base/hex.ts';
import { countBits, type Field, fieldWidth, MAX_WORDS, readField, sliceField, type Words } from '../../model/bits.ts';
import { LITERAL } from '../../operands/register-file.ts';
import { numberText } from '../../operands/simple-operands.ts';
import { withModifiers } from '../../operands/source-text.ts';
import type { SpecField } from '../data.ts';
import { fits, type OperandRule } from '../known-errors.ts';
import type { InstructionEncoding, SpecEncoding, SpecModel, SpecOperand } from '../model.ts';
import { Kept } from './kept.ts';
import { bitsOf, type Layout, withPadding } from './layout.ts';
import type { SpecOperandInfo } from './records.ts';
import { constant, partsText, type Spelling, spell } from './spelling.ts';

/** What all operands of one decoder share. */
export interface OperandContext {
  readonly spec: SpecModel;
  readonly rules: readonly OperandRule[];
  /** Undefined where lane masks keep the width that the file gives. */
  readonly waveSize: number | undefined;
  readonly readers: Map<string, OperandReader>;
}

/** Types that name every register and constant, for a value that an operand's own type lacks. */
const WIDEST_TYPE = 'OPR_SRC';
/** Before `null` existed, this stood for no scalar base. */
const NO_BASE = 127;
const MASK_FORMAT = 'FMT_NUM_M64';

/** A field, or one bit of it as in `ACC.1`. Empty if the encoding has none. */
function fieldNamed(encoding: SpecEncoding, name = ''): Field {
  const [field, bit] = name.split('.');
  const bits = bitsOf(encoding.field(field));
  return bit === undefined ? bits : sliceField(bits, Number(bit));
}

/** Reads one operand. Equal operands of different instructions share a reader, and so their texts. */
export class OperandReader {
  /** The names of the fields that it stands for. */
  readonly fieldNames: readonly string[];
  readonly operand: SpecOperand;
  readonly #context: OperandContext;
  readonly #encoding: SpecEncoding;
  readonly #rules: readonly OperandRule[];
  readonly #field: SpecField | undefined;
  readonly #literal: Field;
  readonly #neg: Field;
  readonly #abs: Field;
  /** Undefined if it depends on too many bits to keep what it has read. */
  readonly kept: Kept<SpecOperandInfo> | undefined;
  #usedLiteral = false;

  /** `source` is its number among the instruction's sources. */
  constructor(
    context: OperandContext,
    layout: Layout,
    operand: SpecOperand,
    source: number,
    rules: readonly OperandRule[],
  ) {
    const { encoding, literal } = layout;
    this.operand = operand;
    this.#context = context;
    this.#encoding = encoding;
    this.#rules = rules;
    // Some files give a constant no field, or one that the encoding does not list.
    const isConstant =
      operand.fieldName === null
        ? operand.typeName.startsWith('OPR_SIMM')
        : /^(LITERAL|SIMM32)/.test(operand.fieldName);
    this.#field = encoding.field(operand.fieldName ?? '') ?? (isConstant ? literal : undefined);
    this.#literal = bitsOf(literal);
    // Packed instructions negate each half on its own, which their modifiers show.
    const isPlain = source < 0 || encoding.field('NEG_HI') !== undefined;
    const usual = ['NEG', 'ABS'].map((name) => (encoding.field(name) ? `${name}.${source}` : `SRC${source}_${name}`));
    const signs = rules.findLast((rule) => rule.signs)?.signs ?? (isPlain ? [] : usual);
    [this.#neg, this.#abs] = [0, 1].map((i) => fieldNamed(encoding, signs[i]));
    const others = rules.flatMap(({ when, from, opposite, channels }) => [
      ...Object.keys(when ?? {}),
      from ?? '',
      opposite ? `${opposite}.0` : '',
      channels ?? '',
    ]);
    const otherFields = distinct(others)
      .filter((name) => name !== this.#field?.name)
      .map((name) => fieldNamed(encoding, name));
    const key = [bitsOf(this.#field), this.#neg, this.#abs, ...otherFields].flat();
    // A file may list a field beyond the end of its encoding, where the next instruction lies.
    const isInside = key.every((start, i) => i % 2 === 1 || start < encoding.bits);
    this.kept = fieldWidth(key) <= 32 && isInside ? new Kept(key) : undefined;
    this.fieldNames = [this.#field?.name ?? '', ...signs.map((name) => name.split('.')[0])];
  }

  /** Whether only the built-in decoder can tell its registers. */
  get needsBuiltIn(): boolean {
    return this.#rules.some(({ builtIn }) => builtIn);
  }

  value(words: Words): number {
    return readField(words, bitsOf(this.#field));
  }

  read(words: Words): SpecOperandInfo {
    this.#usedLiteral = false;
    const info = Object.freeze(this.#compute(words).info);
    if (!this.#usedLiteral) this.kept?.set(words, info);
    return info;
  }

  /** The single registers that it reads or writes. */
  registers(words: Words, access: 'read' | 'written'): readonly string[] {
    const { info, registers } = this.#compute(words);
    return info[access] ? registers() : [];
  }

  #compute(words: Words): { info: SpecOperandInfo; registers: Spelling['registers'] } {
    const { fieldName: field, typeName: type, formatName: format, written, implicit } = this.operand;
    const { waveSize } = this.#context;
    let { bits, read } = this.operand;
    let value = this.#field && withPadding(this.#field, this.value(words));
    let readAs: OperandRule['as'];
    if (format === MASK_FORMAT) bits = waveSize ?? bits;
    for (const rule of this.#rules) {
      const valueIn = (name: string): number => readField(words, fieldNamed(this.#encoding, name));
      if (
        !Object.entries(rule.when ?? {}).every(([name, wanted]) =>
          wanted === 'off' ? this.#meansOff(valueIn(name)) : valueIn(name) === wanted,
        )
      )
        continue;
      // An operand that is not used has no bank.
      if (readAs !== 'off' || rule.as !== 'accumulator') readAs = rule.as ?? readAs;
      read = rule.read ?? read;
      if (rule.from) value = valueIn(rule.from);
      if (rule.opposite) value = (value ?? 0) | (~valueIn(rule.opposite) & 1);
      bits = rule.channels ? 32 * (countBits(valueIn(rule.channels)) || 1) : (rule.bits ?? bits);
      if (rule.times || rule.plus) bits = 32 * (Math.ceil((bits / 32) * (rule.times ?? 1)) + (rule.plus ?? 0));
    }
    const { text: bare, registers } = this.#spelling(value, readAs, bits, words);
    const [neg, abs] = [readField(words, this.#neg), readField(words, this.#abs)];
    const text = withModifiers(bare, /^[-\d]/.test(bare), neg !== 0, abs !== 0, false);
    return {
      info: { text, field, type, format, width: readAs === 'off' ? 0 : bits, read, written, implicit },
      registers,
    };
  }

  #meansOff(code: number): boolean {
    return code === NO_BASE || this.#context.spec.operandType(WIDEST_TYPE)?.nameOf(code)?.toLowerCase() === 'null';
  }

  #spelling(value: number | undefined, readAs: OperandRule['as'], bits: number, words: Words): Spelling {
    const { type, typeName } = this.operand;
    const halves = this.#rules.some((rule) => rule.halves);
    if (readAs === 'off' || readAs === 'vcc') return spell(readAs, bits);
    if (value === undefined) return spell(type?.predefinedValues[0]?.name.replace(/^src_/i, '') ?? typeName, bits);
    if (readAs === 'number') return constant(hex32(value));
    if (readAs === 'vector') return spell(`v${value & 0xff}`, bits, halves);
    if (this.#literal.length > 0 && this.#field?.ranges[0]?.offset === this.#literal[0])
      return constant(this.#literalText(words));
    const widest = this.#context.spec.operandType(WIDEST_TYPE);
    let name = (readAs === 'scalar' || readAs === 'source' ? widest : type)?.nameOf(
      readAs === 'scalar' ? value & 0xff : value,
    );
    // The values of accumulators have bits that the field lacks.
    name ??= /ACCVGPR$/.test(typeName) ? `a${value & 0xff}` : undefined;
    if (name === undefined && type?.isPartitioned)
      return constant(type.fields.length > 1 ? partsText(type, value) : numberText(value, 'small'));
    if (name === undefined && /SRC|REG|DST|GPR|EXEC|VCC/.test(typeName)) name = widest?.nameOf(value);
    if (name === undefined) return constant(numberText(value, 'small'));
    if (value === LITERAL && /literal$/i.test(name) && this.#literal.length > 0) {
      this.#usedLiteral = true;
      return constant(this.#literalText(words));
    }
    return spell(readAs === 'accumulator' ? name.replace(/^v(?=\d)/i, 'a') : name, bits, halves);
  }

  #literalText(words: Words): string {
    const low = words[this.#literal[0] >> 5];
    const high = this.#literal.length > 2 && this.#literal[2] < 32 * MAX_WORDS ? words[this.#literal[2] >> 5] : 0;
    return high ? hex32(high) + hexDigits(low >>> 0, 8) : hex32(low);
  }
}

/** `layout` is that of the whole instruction, which for one half of a pair may be longer than the half's own. */
export function readersOf(context: OperandContext, layout: Layout, form: InstructionEncoding): OperandReader[] {
  const { encoding } = layout;
  let sources = 0;
  return form.operands.map((operand) => {
    const { fieldName, typeName, formatName, bits, read, written, implicit } = operand;
    const name = fieldName ?? '';
    const isSource = read && !written && /^(V?SRC\d|SIMM32|LITERAL.*)$/.test(name) && !typeName.startsWith('OPR_SIMM');
    const source = isSource ? Number(/SRC(\d)/.exec(name)?.[1] ?? sources) : -1;
    if (isSource) sources = source + 1;
    const rules = context.rules.filter(
      (rule) =>
        fits(name, rule.field) &&
        (rule.waveSize ?? context.waveSize) === context.waveSize &&
        fits(encoding.name, rule.encodings) &&
        fits(form.instruction.name, rule.instructions) &&
        Object.keys(rule.when ?? {}).every((tested) => fieldNamed(encoding, tested).length > 0),
    );
    const numbers = rules.map((rule) => context.rules.indexOf(rule));
    const key = [encoding.name, name, typeName, formatName, bits, read, written, implicit, source, numbers].join(' ');
    if (!context.readers.has(key)) context.readers.set(key, new OperandReader(context, layout, operand, source, rules));
    return context.readers.get(key) as OperandReader;
  });
}
