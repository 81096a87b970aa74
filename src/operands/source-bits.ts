import { type Field, fieldWidth, type Pattern, patternOf, readField, sliceField, type Words } from '../model/bits.ts';
import { type DataType, dataType } from '../model/data-types.ts';
import type { PartSpec } from '../model/specs.ts';
import { Constants, isInlineConstant, smallOrHex } from './constants.ts';
import type { Dialect } from './dialect.ts';
import { Operand, type RegisterRange } from './part.ts';
import { AGPR, LDS_DIRECT, LITERAL, VGPR, WIDE_LITERAL } from './register-file.ts';
import { withModifiers } from './source-text.ts';

/** What an operand can be. The option `takes` lists their letters. */
export const CLASSES = {
  v: 'a vector register',
  a: 'an accumulation register',
  s: 'a scalar register',
  i: 'an inline constant',
  l: 'a literal',
  d: 'lds_direct',
  c: 'null or a computed value',
} as const;
export type OperandClass = keyof typeof CLASSES;

/** Where a short encoding keeps the choice of half: the top bit of the register number. */
export const HALF_BIT = 7;

/** What follows the text of an operand of a class that it cannot have. */
export const INVALID = '/*invalid*/';

export function classOf(code: number): Exclude<OperandClass, 'c'> {
  if (code >= VGPR) return code >= AGPR ? 'a' : 'v';
  return code === LITERAL ? 'l' : code === LDS_DIRECT ? 'd' : isInlineConstant(code) ? 'i' : 's';
}

/** What the bits of a register or constant stand for, and their text. `Source` adds the way back. */
export abstract class SourceBits extends Operand {
  readonly type: DataType;
  readonly takes: string;
  /** Whether it is written with `.l` or `.h`. */
  readonly halves: boolean;
  protected readonly count: number;
  /** How literals are printed and integers are read, and how floats are read. They differ where LLVM's types do. */
  protected readonly constants: Constants;
  protected readonly floats: Constants;
  protected readonly bits: number;
  /** Whether the field holds the number of a vector register, and not a code. */
  protected readonly vector: boolean;
  /** How many low bits of the code are implied. */
  protected readonly shift: number;
  /** The field's value that reads `off`, if one does. */
  protected readonly off: number;
  /** The letters of the classes that it takes and that the encoding can hold. */
  protected readonly accepted: string;
  protected readonly hasInputModifiers: boolean;
  protected readonly takesFloatModifiers: boolean;
  /** The bit that means sign extension: one of its own, or the one that negates a float. */
  protected readonly sextField: Field | undefined;

  constructor(spec: PartSpec, dialect: Dialect) {
    super(spec, dialect);
    const { fields, options } = spec;
    this.type = dataType((dialect.wave64 ? options.wave64 : undefined) ?? spec.type ?? 'b32', dialect.wave64);
    this.count = Math.ceil(this.type.bits / 32);
    const constantsOf = (type: string | undefined): Constants =>
      new Constants(type ? dataType(type, false) : this.type, dialect, this.has('splat'));
    this.floats = constantsOf(options.constants);
    this.constants = options.integers ? constantsOf(options.integers) : this.floats;
    this.takes = options.takes ?? 'v';
    this.halves = this.has('halves');
    this.bits = fieldWidth(this.field);
    this.vector = this.has('vector');
    this.shift = this.number('shift', 0);
    this.off = this.number('off', -1);
    this.accepted = Array.from(this.takes)
      .filter((kind) => this.canHold(kind as OperandClass))
      .join('');
    this.hasInputModifiers = fields.neg !== undefined;
    this.takesFloatModifiers = this.has('m') || (this.type.float && !this.has('plain') && !this.has('sext'));
    this.sextField = this.takesFloatModifiers
      ? undefined
      : (fields.sext ?? (this.has('sext') ? fields.neg : undefined));
  }

  /** How many registers it spans; 0 where it reads `off`. */
  width(words: Words): number {
    const disabled = this.spec.fields.enable
      ? !this.read(words, 'enable')
      : this.off >= 0 && this.read(words) === this.off;
    return disabled ? 0 : this.count;
  }

  code(words: Words): number {
    const fields = this.spec.fields;
    if (fields.explicit && !this.read(words, 'explicit')) return this.dialect.registers.vcc;
    let code = readField(words, this.field) << this.shift;
    if (fields.opposite) code |= this.read(words, 'opposite') ^ 1;
    if (this.vector && !(fields.scalar && this.read(words, 'scalar'))) code += VGPR;
    if (code < VGPR) return code;
    if (this.halves && !fields.half) code &= ~(1 << HALF_BIT);
    return (fields.acc ? this.read(words, 'acc') : this.onlyAccumulates()) ? code + AGPR - VGPR : code;
  }

  override print(words: Words): string | undefined {
    const width = this.width(words);
    if (width === 0) return this.has('quiet') ? '' : 'off';
    const code = this.code(words);
    const kind = this.classOf(code);
    let text: string | undefined;
    if (kind === 'i') text = this.constants.inlineText(code);
    else if (kind !== 'l') text = this.dialect.registers.name(code, width);
    else if (this.spec.fields.literal) text = this.literalText(code, words);
    if (text === undefined) return undefined;
    if (this.halves && kind === 'v') text += this.isHighHalf(words) ? '.h' : '.l';
    if (this.hasInputModifiers) text = this.withModifiers(text, kind === 'i' || kind === 'l', words);
    return this.accepts(kind) ? text : text + INVALID;
  }

  override literalWhen(): Pattern | undefined {
    return this.spec.fields.literal && !this.vector && this.bits >= 8 ? patternOf([[this.field, LITERAL]]) : undefined;
  }

  override wideLiteralWhen(): Pattern | undefined {
    return this.spec.fields.upper && !this.vector ? patternOf([[this.field, WIDE_LITERAL]]) : undefined;
  }

  override highHalfWhen(): Pattern | undefined {
    if (!this.halves) return undefined;
    const half = this.spec.fields.half;
    return half ? patternOf([[half, 1]]) : patternOf([[sliceField(this.field, HALF_BIT, 2), 3]]);
  }

  override registers(words: Words): RegisterRange[] {
    const code = this.code(words);
    const count = this.width(words);
    return count === 0 || this.classOf(code) === 'l' || isInlineConstant(code) ? [] : [{ code, count }];
  }

  protected override printedFrom(): unknown {
    const { kind, fields } = this.spec;
    if (kind !== 'source') return this.spec;
    const constants = fields.scalar || !this.vector ? this.constants.kind : '';
    return [
      fields,
      this.count,
      constants,
      this.accepted,
      this.halves,
      this.vector,
      this.shift,
      this.off,
      this.has('sext'),
      this.has('quiet'),
    ];
  }

  /** Computed values count as scalar registers, except for an operand that takes only them. */
  classOf(code: number): OperandClass {
    if (code === WIDE_LITERAL && this.spec.fields.upper) return 'l';
    return this.takes.includes('c') && this.dialect.registers.sourceOf(code) ? 'c' : classOf(code);
  }

  private literalText(code: number, words: Words): string | undefined {
    const literal = this.read(words, 'literal');
    if (code === WIDE_LITERAL) return this.constants.wideLiteralText(literal, this.read(words, 'upper'));
    return this.accepts('i') ? this.constants.literalText(literal) : smallOrHex(literal);
  }

  private withModifiers(text: string, constant: boolean, words: Words): string {
    const extendsSign = this.sextField === this.spec.fields.neg;
    const neg = this.read(words, 'neg') !== 0;
    const sext = extendsSign ? neg : this.read(words, 'sext') !== 0;
    return withModifiers(text, constant, neg && !extendsSign, this.read(words, 'abs') !== 0, sext);
  }

  private onlyAccumulates(): boolean {
    return this.takes.includes('a') && !this.takes.includes('v');
  }

  private isHighHalf(words: Words): boolean {
    return (this.spec.fields.half ? this.read(words, 'half') : this.read(words) & (1 << HALF_BIT)) !== 0;
  }

  protected accepts(kind: OperandClass): boolean {
    return this.accepted.includes(kind);
  }

  /** Whether this encoding can hold a class that the operand takes. */
  private canHold(kind: OperandClass): boolean {
    const fields = this.spec.fields;
    if (kind === 'a') return fields.acc !== undefined || this.onlyAccumulates();
    if (kind === 'v') return this.vector || this.bits > 8;
    if (kind === 'd')
      return this.bits > 8 && this.count === 1 && this.dialect.registers.name(LDS_DIRECT, 1) !== undefined;
    return (!this.vector || fields.scalar !== undefined) && (kind !== 'l' || fields.literal !== undefined);
  }
}
