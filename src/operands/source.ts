import type { Line } from '../lexer/line.ts';
import { END } from '../lexer/tokens.ts';
import type { Field } from '../model/bits.ts';
import type { PartSpec } from '../model/specs.ts';
import type { Constants } from './constants.ts';
import type { Dialect } from './dialect.ts';
import type { Draft } from './draft.ts';
import { SECOND_LITERAL, storeLiteral } from './literal.ts';
import {
  AGPR,
  ANY_WIDTH,
  FIRST_CONSTANT,
  LITERAL,
  NO_HALF,
  type RegisterFile,
  VGPR,
  WIDE_LITERAL,
} from './register-file.ts';
import { CLASSES, HALF_BIT, type OperandClass, SourceBits } from './source-bits.ts';
import { SourceText } from './source-text.ts';

/** The code that is noted for `off`. */
export const OFF = -1;

/** The fields beside its own that a register can set. */
const SPECIAL_FIELDS = ['explicit', 'acc', 'opposite', 'enable'];
/** The codes below this are numbered SGPRs on every processor. */
const COMMON_SGPRS = 102;

type OtherFields = Readonly<
  Record<'enable' | 'scalar' | 'explicit' | 'half' | 'acc' | 'opposite' | 'upper' | 'neg' | 'abs', Field | undefined>
>;

/** In one layout for all operands, which is much quicker to read than the many of their descriptions. */
function otherFields({ fields }: PartSpec): OtherFields {
  const { enable, scalar, explicit, half, acc, opposite, upper, neg, abs } = fields;
  return { enable, scalar, explicit, half, acc, opposite, upper, neg, abs };
}

const parsed = new SourceText();

export function registerCount(count: number): string {
  return count === 1 ? 'one register' : `${count} registers`;
}

/** A register or a constant, as a source or a destination. */
export class Source extends SourceBits {
  private readonly excluded: readonly number[];
  /** The one register that it can be, if there is only one. */
  private readonly only: number | undefined;
  private readonly quiet: boolean = this.has('quiet');
  private readonly others: OtherFields = otherFields(this.spec);
  /** The codes below these need nothing but their own field. */
  private readonly plainVectorEnd: number;
  private readonly plainScalarEnd: number;
  /** Why it takes no operand of a class. Most of these only mean that another encoding is the right one. */
  private readonly refusals = new Map<OperandClass, string>();

  constructor(spec: PartSpec, dialect: Dialect) {
    super(spec, dialect);
    const { fields, options } = spec;
    this.excluded = this.list('not').map((name) => dialect.registers.codeOf(name) ?? -1);
    this.only = dialect.registers.codeOf(options.only ?? '');
    const isSpecial =
      spec.kind !== 'source' ||
      this.field.length !== 2 ||
      this.only !== undefined ||
      SPECIAL_FIELDS.some((name) => fields[name]);
    const vectors = isSpecial || this.halves || !this.accepts('v') ? 0 : this.has('low') ? 1 << HALF_BIT : AGPR - VGPR;
    this.plainVectorEnd = VGPR + vectors;
    this.plainScalarEnd = isSpecial || fields.scalar || this.off >= 0 || !this.accepts('s') ? 0 : COMMON_SGPRS;
  }

  override parse(line: Line, draft: Draft): boolean {
    const code =
      this.count === 1 ? this.dialect.registers.takeSingle(line, this.plainVectorEnd, this.plainScalarEnd) : -1;
    return code < 0 ? this.parseAny(line, draft) : draft.takeRegisters(this.field[0], this.bits, this.shift, code, 1);
  }

  private parseAny(line: Line, draft: Draft): boolean {
    const token = line.at;
    const { quiet } = this;
    const { enable } = this.others;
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

  protected mayBeOff(): boolean {
    return this.off >= 0 || this.others.enable !== undefined;
  }

  /** Why this many registers will not do. */
  protected refuseCount(count: number): string | undefined {
    if (count === this.count) return undefined;
    const why = this.spec.type === 'mask' ? `, as it is a lane mask in wave${32 * this.count}` : '';
    return `needs ${registerCount(this.count)}${why}`;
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
    const { neg, abs } = this.others;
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
    return draft.takeRegisters(this.field[0], this.bits, this.shift, code, count);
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
    const fields = this.others;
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
    const takesSymbol = constants.bits === 64 ? this.others.upper : this.type.elementBits !== 16;
    if (parsed.pending && !takesSymbol) return `is ${this.spec.type}, and needs a value that is known here`;
    const forced = parsed.forcedLiteral || parsed.pending !== undefined || !this.accepts('i');
    const code = forced ? LITERAL : constants.code;
    draft.note(code, 1);
    if (code !== LITERAL) return this.setScalar(draft, code);
    if (!this.accepts('l')) return this.refuseClass('l');
    const wide = this.others.upper !== undefined && constants.bits === 64 && this.wantsTwoWords(constants);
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
    if (this.others.scalar) draft.set(this.others.scalar, 1);
    draft.set(this.field, code >> this.shift);
    return undefined;
  }
}
