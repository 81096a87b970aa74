import type { Line } from '../lexer/line.ts';
import { END } from '../lexer/tokens.ts';
import { type Field, fieldWidth, type Pattern, patternOf, readField, sliceField, type Words } from '../model/bits.ts';
import { type DataType, dataType } from '../model/data-types.ts';
import type { PartSpec } from '../model/specs.ts';
import { Constants, isInlineConstant, smallOrHex } from './constants.ts';
import type { Dialect } from './dialect.ts';
import type { Draft } from './draft.ts';
import { SECOND_LITERAL, storeLiteral } from './literal.ts';
import { Operand, type RegisterRange } from './part.ts';
import {
  AGPR,
  ANY_WIDTH,
  FIRST_CONSTANT,
  LDS_DIRECT,
  LITERAL,
  NO_HALF,
  type RegisterFile,
  VGPR,
  WIDE_LITERAL,
} from './register-file.ts';
import { SourceText, withModifiers } from './source-text.ts';

/** What an operand can be. The option `takes` lists their letters. */
const CLASSES = {
  v: 'a vector register',
  a: 'an accumulation register',
  s: 'a scalar register',
  i: 'an inline constant',
  l: 'a literal',
  d: 'lds_direct',
  c: 'null or a computed value',
} as const;
type OperandClass = keyof typeof CLASSES;

/** Where a short encoding keeps the choice of half: the top bit of the register number. */
const HALF_BIT = 7;

/** The code that is noted for `off`. */
export const OFF = -1;

/** What follows the text of an operand of a class that it cannot have. */
export const INVALID = '/*invalid*/';

/** The fields beside its own that a register can set. */
const SPECIAL_FIELDS = ['explicit', 'acc', 'opposite', 'enable'];
/** The codes below this are numbered SGPRs on every processor. */
const COMMON_SGPRS = 102;

const parsed = new SourceText();

export function classOf(code: number): Exclude<OperandClass, 'c'> {
  if (code >= VGPR) return code >= AGPR ? 'a' : 'v';
  return code === LITERAL ? 'l' : code === LDS_DIRECT ? 'd' : isInlineConstant(code) ? 'i' : 's';
}

export function registerCount(count: number): string {
  return count === 1 ? 'one register' : `${count} registers`;
}

/** A register or a constant, as a source or a destination. */
export class Source extends Operand {
  readonly type: DataType;
  readonly takes: string;
  /** Whether it is written with `.l` or `.h`. */
  readonly halves: boolean;
  protected readonly count: number;
  /** How literals are printed and integers are read, and how floats are read. They differ where LLVM's types do. */
  private readonly constants: Constants;
  private readonly floats: Constants;
  private readonly bits: number;
  /** Whether the field holds the number of a vector register, and not a code. */
  private readonly vector: boolean;
  /** How many low bits of the code are implied. */
  private readonly shift: number;
  /** The field's value that reads `off`, if one does. */
  private readonly off: number;
  private readonly excluded: readonly number[];
  /** The one register that it can be, if there is only one. */
  private readonly only: number | undefined;
  /** The letters of the classes that it takes and that the encoding can hold. */
  private readonly accepted: string;
  private readonly hasInputModifiers: boolean;
  private readonly takesFloatModifiers: boolean;
  /** The bit that means sign extension: one of its own, or the one that negates a float. */
  private readonly sextField: Field | undefined;

  private readonly quiet: boolean = this.has('quiet');
  private readonly enable: Field | undefined = this.spec.fields.enable;
  /** The codes below these need nothing but their own field. */
  private readonly plainVectorEnd: number;
  private readonly plainScalarEnd: number;
  /** Why it takes no operand of a class. Most of these only mean that another encoding is the right one. */
  private readonly refusals = new Map<OperandClass, string>();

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
    this.excluded = this.list('not').map((name) => dialect.registers.codeOf(name) ?? -1);
    this.only = dialect.registers.codeOf(options.only ?? '');
    this.accepted = Array.from(this.takes)
      .filter((kind) => this.canHold(kind as OperandClass))
      .join('');
    this.hasInputModifiers = fields.neg !== undefined;
    this.takesFloatModifiers = this.has('m') || (this.type.float && !this.has('plain') && !this.has('sext'));
    this.sextField = this.takesFloatModifiers
      ? undefined
      : (fields.sext ?? (this.has('sext') ? fields.neg : undefined));
    const isSpecial =
      spec.kind !== 'source' ||
      this.field.length !== 2 ||
      this.only !== undefined ||
      SPECIAL_FIELDS.some((name) => fields[name]);
    const vectors = isSpecial || this.halves || !this.accepts('v') ? 0 : this.has('low') ? 1 << HALF_BIT : AGPR - VGPR;
    this.plainVectorEnd = VGPR + vectors;
    this.plainScalarEnd = isSpecial || fields.scalar || this.off >= 0 || !this.accepts('s') ? 0 : COMMON_SGPRS;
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

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    const { quiet, enable } = this;
    const { registers } = this.dialect;
    if (quiet ? !registers.startsAt(line, token) : line.word() === 'off' && this.mayBeOff()) {
      if (!quiet) line.at++;
      draft.note(OFF, 0);
      return this.off < 0 || draft.set(this.field, this.off);
    }
    if (line.kind() === END) return line.fail(`${this.spec.role} is missing`);
    if (!parsed.parse(line, registers)) return false;
    if (parsed.register && !parsed.neg && !parsed.abs && !parsed.sext && this.setPlainRegister(draft, registers))
      return true;
    const refusal = this.setModifiers(draft) ?? (parsed.register ? this.setRegister(draft) : this.setConstant(draft));
    if (refusal && parsed.pending && !this.accepts('l')) {
      return line.fail(`'${line.text(token, line.at)}' is neither a register nor a number that is known here`, token);
    }
    if (refusal) return line.fail(`${this.spec.role} ${refusal}`, token);
    return !enable || draft.set(enable, 1);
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

  protected mayBeOff(): boolean {
    return this.off >= 0 || this.spec.fields.enable !== undefined;
  }

  /** Why this many registers will not do. */
  protected refuseCount(count: number): string | undefined {
    if (count === this.count) return undefined;
    const why = this.spec.type === 'mask' ? `, as it is a lane mask in wave${32 * this.count}` : '';
    return `needs ${registerCount(this.count)}${why}`;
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

  private accepts(kind: OperandClass): boolean {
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

  private refuseClass(kind: OperandClass): string | undefined {
    if (this.accepts(kind)) return undefined;
    if (!this.refusals.has(kind)) this.refusals.set(kind, this.explainClass(kind));
    return this.refusals.get(kind);
  }

  private explainClass(kind: OperandClass): string {
    const allowed = (Object.keys(CLASSES) as OperandClass[]).filter((one) => one !== 'd' && this.accepts(one));
    const choices = allowed
      .map((one) => CLASSES[one])
      .join(', ')
      .replace(/, (?=[^,]*$)/, ' or ');
    return `cannot be ${CLASSES[kind]} here; it takes ${choices}`;
  }

  /** Sets the bits of the input modifiers. Those of a constant in an encoding that has none stay, to be folded in. */
  private setModifiers(draft: Draft): string | undefined {
    if (parsed.sext) return this.sextField && draft.set(this.sextField, 1) ? undefined : 'takes no sext()';
    if (!parsed.neg && !parsed.abs) return undefined;
    const { neg, abs } = this.spec.fields;
    if (!neg && !parsed.register && this.has('folds') && this.type.float) return undefined;
    if (!this.takesFloatModifiers || !neg) return 'takes no neg or abs modifier';
    if (parsed.abs && !abs) return 'takes no abs modifier';
    if (parsed.neg) draft.set(neg, 1);
    if (parsed.abs && abs) draft.set(abs, 1);
    parsed.neg = parsed.abs = false;
    return undefined;
  }

  /** Most operands are a numbered register of the right width, to which none of the special rules applies. */
  private setPlainRegister(draft: Draft, { code, count, half }: RegisterFile): boolean {
    if (count !== this.count || half !== NO_HALF) return false;
    const isPlain = code >= VGPR ? code < this.plainVectorEnd : code < this.plainScalarEnd;
    if (!isPlain || code & (this.dialect.registers.alignment(code, count) - 1)) return false;
    draft.note(code, count);
    return draft.take(this.field[0], this.bits, code >> this.shift);
  }

  private setRegister(draft: Draft): string | undefined {
    const { code, count, half, nothing } = this.dialect.registers;
    const kind = this.classOf(code);
    const fitsAnyWidth = count === ANY_WIDTH && (this.count <= 2 || code === nothing || kind === 'c');
    const refusal = this.refuseClass(kind) ?? (fitsAnyWidth ? undefined : this.refuseCount(count));
    if (refusal) return refusal;
    const alignment = this.dialect.registers.alignment(code, count);
    if (code % alignment && !this.has('unaligned'))
      return `must start at a register whose number is a multiple of ${alignment}`;
    const tooLarge = (kind === 's' || kind === 'c') && code >= FIRST_CONSTANT && (this.bits < 8 || this.shift > 0);
    if (tooLarge || this.excluded.includes(code) || (code === this.off && code !== nothing)) {
      return `cannot be ${this.dialect.registers.name(code, count)}`;
    }
    if (this.only !== undefined && code !== this.only) return `can be no register but ${this.spec.options.only}`;
    draft.note(code, fitsAnyWidth ? this.count : count);
    if ((half !== NO_HALF) !== (this.halves && kind === 'v')) {
      if (half === NO_HALF) return 'needs a half: .l or .h';
      const when = this.type.bits === 16 ? ', unless all 16-bit operands are, and halves are on (real-true16)' : '';
      return `cannot be half a register${when}`;
    }
    const fields = this.spec.fields;
    if (code < VGPR) {
      if (fields.explicit && code === this.dialect.registers.vcc) return undefined;
      if (fields.explicit) draft.set(fields.explicit, 1);
      return this.setScalar(draft, code);
    }
    let number = code & 0xff;
    if (fields.half && this.halves) draft.claim(fields.half, half);
    else if (this.has('low') && number >> HALF_BIT) return 'must be below v128 in this encoding';
    else if (half === 1) number |= 1 << HALF_BIT;
    if (fields.acc && !draft.claim(fields.acc, Number(kind === 'a'))) {
      return 'must be in the same register file as the other data';
    }
    if (fields.opposite && !draft.claim(fields.opposite, ~number & 1)) {
      return 'must be odd where the other destination is even, and even where it is odd';
    }
    draft.claim(this.field, (VGPR + number) >> this.shift);
    return undefined;
  }

  private setConstant(draft: Draft): string | undefined {
    const constants = parsed.float ? this.floats : this.constants;
    if (!this.accepts('i') && !this.accepts('l')) return this.refuseClass('i');
    if (!constants.encode(parsed)) return `is ${this.spec.type ?? 'b32'}, and cannot hold this number`;
    const forced = parsed.forcedLiteral || parsed.pending !== undefined || !this.accepts('i');
    const code = forced ? LITERAL : constants.code;
    draft.note(code, 1);
    if (code !== LITERAL) return this.setScalar(draft, code);
    if (!this.accepts('l')) return this.refuseClass('l');
    const wide = this.spec.fields.upper !== undefined && constants.bits === 64 && this.wantsTwoWords(constants);
    if (!wide && (constants.literal === undefined || (parsed.wide && constants.bits === 64))) {
      return 'cannot have this number as a literal in this encoding';
    }
    if (!storeLiteral(this.spec, draft, parsed, constants, wide ? 2 : 1)) return SECOND_LITERAL;
    return this.setScalar(draft, wide ? WIDE_LITERAL : LITERAL);
  }

  /** `twoWords` is the option of a source that shares the literal with a constant of two words. */
  private wantsTwoWords(constants: Constants): boolean {
    const forcedInteger = parsed.forcedLiteral && !this.type.float;
    return (
      parsed.wide || forcedInteger || parsed.pending !== undefined || constants.needsTwoWords || this.has('twoWords')
    );
  }

  private setScalar(draft: Draft, code: number): undefined {
    if (this.spec.fields.scalar) draft.set(this.spec.fields.scalar, 1);
    draft.set(this.field, code >> this.shift);
    return undefined;
  }
}
