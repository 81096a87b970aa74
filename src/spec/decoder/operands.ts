// The text of an operand, from its type's predefined values and the rules of the list of known errors.
import { hex32, hexDigits } from '../../base/hex.ts';
import { countBits, type Field, MAX_WORDS, patternOf, readField, sliceField, type Words } from '../../model/bits.ts';
import { LITERAL } from '../../operands/register-file.ts';
import { numberText } from '../../operands/simple-operands.ts';
import { withModifiers } from '../../operands/source-text.ts';
import type { SpecField } from '../data.ts';
import { fits, type OperandRule } from '../known-errors.ts';
import type { InstructionEncoding, SpecEncoding, SpecModel, SpecOperand } from '../model.ts';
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

/** The most bits of a slot's number among the results that a reader keeps. */
const SLOT_BITS = 10;
/** Results are kept under the bits of this many words. */
const KEY_WORDS = 3;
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

/** Its high bits depend on all of the words'. */
const slotOf = (a: number, b: number, c: number): number =>
  Math.imul(a ^ (a >>> 15), 0x9e3779b1) + Math.imul(b ^ (b >>> 15), 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);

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
  /** The bits that its text depends on, apart from a literal that its value may ask for. */
  readonly #mask0: number;
  readonly #mask1: number;
  readonly #mask2: number;
  /** Whether those are all, so that results can be kept. */
  readonly #keeps: boolean;
  readonly #shift: number;
  readonly #keys: Int32Array;
  readonly #kept: (SpecOperandInfo | undefined)[];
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
    const fields = [bitsOf(this.#field), this.#neg, this.#abs, ...others.map((name) => fieldNamed(encoding, name))];
    const { mask } = patternOf(fields.map((field) => [field, 0]));
    const slotBits = Math.min(SLOT_BITS, 1 + countBits(mask[0]) + countBits(mask[1]) + countBits(mask[2]));
    [this.#mask0, this.#mask1, this.#mask2] = mask;
    this.#keeps = !mask.slice(KEY_WORDS).some(Boolean);
    this.#shift = 32 - slotBits;
    this.#keys = new Int32Array(KEY_WORDS << slotBits);
    this.#kept = new Array(1 << slotBits).fill(undefined);
    this.fieldNames = [this.#field?.name ?? '', ...signs.map((name) => name.split('.')[0])];
  }

  /** Whether only the built-in decoder can tell its registers. */
  get needsBuiltIn(): boolean {
    return this.#rules.some(({ builtIn }) => builtIn);
  }

  value(words: Words): number {
    return readField(words, bitsOf(this.#field));
  }

  /** What it has read before from an instruction that begins with these words, if it has kept that. */
  recall(first: number, second: number, third: number): SpecOperandInfo | undefined {
    const a = first & this.#mask0;
    const b = second & this.#mask1;
    const c = third & this.#mask2;
    const slot = slotOf(a, b, c) >>> this.#shift;
    const keys = this.#keys;
    const at = KEY_WORDS * slot;
    return keys[at] === a && keys[at + 1] === b && keys[at + 2] === c ? this.#kept[slot] : undefined;
  }

  read(words: Words): SpecOperandInfo {
    this.#usedLiteral = false;
    const info = Object.freeze(this.#compute(words).info);
    if (this.#keeps && !this.#usedLiteral) {
      const [a, b, c] = [words[0] & this.#mask0, words[1] & this.#mask1, words[2] & this.#mask2];
      const slot = slotOf(a, b, c) >>> this.#shift;
      this.#keys.set([a, b, c], KEY_WORDS * slot);
      this.#kept[slot] = info;
    }
    return info;
  }

  /** The single registers that it reads or writes. */
  registers(words: Words, access: 'read' | 'written'): readonly string[] {
    const { info, registers } = this.#compute(words);
    return info[access] ? registers : [];
  }

  #compute(words: Words): { info: SpecOperandInfo; registers: readonly string[] } {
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
