// Inline constants and literals: which bits a number has in an operand of each type, and how bits are written.
import { hex, hex32 } from '../base/hex.ts';
import { type Integer, toInteger } from '../lexer/operators.ts';
import type { DataType } from '../model/data-types.ts';
import type { Dialect } from './dialect.ts';
import { FIRST_CONSTANT, LITERAL } from './register-file.ts';

const FIRST_FLOAT = 240;
const FLOAT_TEXTS = ['0.5', '-0.5', '1.0', '-1.0', '2.0', '-2.0', '4.0', '-4.0', '0.15915494'];
const INVERSE_TWO_PI_64 = '0.15915494309189532';
const INVERSE_TWO_PI = FIRST_FLOAT + FLOAT_TEXTS.length - 1;

/** A binary floating-point format narrower than a double. */
interface FloatFormat {
  readonly exponentBits: number;
  readonly fractionBits: number;
}
const SINGLE: FloatFormat = { exponentBits: 8, fractionBits: 23 };
const HALF: FloatFormat = { exponentBits: 5, fractionBits: 10 };
const BRAIN: FloatFormat = { exponentBits: 8, fractionBits: 7 };

const scratch = new DataView(new ArrayBuffer(8));

/** The bits of a number in a format, rounded to even; undefined if it overflows, or underflows with loss. */
function floatBits(value: number, { exponentBits, fractionBits }: FloatFormat): number | undefined {
  const sign = value < 0 || Object.is(value, -0) ? 2 ** (exponentBits + fractionBits) : 0;
  const lowest = 2 - 2 ** (exponentBits - 1);
  scratch.setFloat64(0, Math.abs(value));
  const exponent = Math.max((scratch.getUint16(0) >> 4) - 1023, lowest);
  const exact = Math.abs(value) * 2 ** (fractionBits - exponent);
  const rounded = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  const bits = (exponent - lowest) * 2 ** fractionBits + rounded;
  if (rounded !== exact && bits < 2 ** fractionBits) return undefined;
  return bits < (2 ** exponentBits - 1) * 2 ** fractionBits ? (sign + bits) | 0 : undefined;
}

function doubleBits(value: number): bigint {
  scratch.setFloat64(0, value);
  return scratch.getBigInt64(0);
}

function integerCode(value: number): number {
  return value >= 0 && value <= 64 ? FIRST_CONSTANT + value : value >= -16 && value < 0 ? 192 - value : LITERAL;
}

export function isInlineConstant(code: number): boolean {
  return (code >= FIRST_CONSTANT && code <= 208) || (code >= FIRST_FLOAT && code <= INVERSE_TWO_PI);
}

/** An integer as a listing shows it: in decimal where it could be an inline constant, and otherwise in hex. */
export function smallOrHex(value: number): string {
  return integerCode(value) === LITERAL ? hex32(value) : String(value);
}

/** A number in source, with the sign changes that are to be folded into it. */
export interface SourceNumber {
  float: boolean;
  value: Integer;
  abs: boolean;
  neg: boolean;
  /** Whether `lit64()` gives all bits of a literal of two words. */
  wide?: boolean;
}

/** How the constants of one type of operand are encoded. */
export class Constants {
  /** What `encode` found: an inline code or LITERAL, and the word that a literal would hold, if one can. */
  code = 0;
  literal: number | undefined = 0;
  /** For a type of 64 bits: the whole value, and whether one word of a literal may not give it. */
  whole = 0n;
  needsTwoWords = false;
  /** Equal for types whose constants are written alike. */
  readonly kind: string;
  /** The width of one value: 16, 32 or 64. */
  readonly bits: number;
  private readonly type: DataType;
  private readonly format: FloatFormat;
  private readonly spread: number;
  private readonly floatCount: number;
  private readonly wideLiterals: boolean;
  private inlineFloats: readonly (number | bigint)[] | undefined;

  /** `splat`: an inline float fills both halves. */
  constructor(type: DataType, { table }: Dialect, splat = false) {
    this.floatCount = FLOAT_TEXTS.length - (table.target.settings.inverseTwoPi ? 0 : 1);
    this.wideLiterals = table.target.settings.wideLiterals === 1;
    this.spread = splat ? 0x10001 : 1;
    this.type = type;
    this.bits = type.elementBits === 64 ? 64 : type.bits === 16 ? 16 : 32;
    const narrow = type.family === 'fx' || (type.float && type.elementBits === 16);
    this.format = narrow ? (type.family === 'bf' ? BRAIN : HALF) : SINGLE;
    this.kind = `${this.bits} ${this.format.fractionBits} ${this.bits !== 32 && type.float} ${splat}`;
  }

  inlineText(code: number): string | undefined {
    if (code >= FIRST_FLOAT + this.floatCount) return undefined;
    if (code < FIRST_FLOAT) return String(code <= 192 ? code - FIRST_CONSTANT : 192 - code);
    return code === INVERSE_TWO_PI && this.bits === 64 ? INVERSE_TWO_PI_64 : FLOAT_TEXTS[code - FIRST_FLOAT];
  }

  /** The digits of a literal word: an operand of 16 bits has no use for the upper half. */
  literalDigits(literal: number): string {
    return hex32(this.bits === 16 ? literal & 0xffff : literal);
  }

  /** A literal that an assembler would turn into an inline constant is wrapped, so that it stays a literal. */
  literalText(literal: number): string {
    const digits = this.literalDigits(literal);
    this.encodeInteger(this.bits === 16 ? literal & 0xffff : literal >>> 0, false, false);
    return this.code === LITERAL ? digits : `lit(${digits})`;
  }

  /** A literal of two words. A narrower type reads the lower one. */
  wideLiteralText(lower: number, upper: number): string | undefined {
    if (this.bits !== 64) return this.plainText(this.bits === 16 ? lower & 0xffff : lower >>> 0);
    if (upper === 0) return `lit64(${hex32(lower)})`;
    const whole = (BigInt(upper) << 32n) | BigInt(lower >>> 0);
    return this.plainText(lower === 0 && this.type.float ? upper >>> 0 : toInteger(whole), true);
  }

  /** A number as an inline constant is written if it could be one, and otherwise in hex. */
  plainText(value: Integer, whole = false): string | undefined {
    if (whole && this.type.float && typeof value === 'number' && value > 0 && value <= 64) return hex32(value);
    this.encodeInteger(value, false, false);
    if (this.code !== LITERAL) return this.inlineText(this.code);
    return hex(BigInt.asUintN(whole ? 64 : 32, BigInt(value)));
  }

  /** Sets `code` and `literal`; false if the number does not fit the type. */
  encode({ float, value, abs, neg, wide }: SourceNumber): boolean {
    if (!float) {
      const fits = this.encodeInteger(value, abs, neg);
      if (wide) this.whole = BigInt(value);
      return fits;
    }
    const number = (neg ? -1 : 1) * (abs ? Math.abs(Number(value)) : Number(value));
    if (this.bits === 64) {
      const bits = doubleBits(number);
      this.code = bits ? this.floatCode(bits) : FIRST_CONSTANT;
      this.literal = this.type.float ? Number(bits >> 32n) : undefined;
      this.whole = bits;
      this.needsTwoWords = BigInt.asIntN(32, bits) !== 0n;
      return this.code !== LITERAL || this.type.float;
    }
    // Rounding would miss the one inline constant that is not exact.
    const bits = this.format === BRAIN && number === Number(FLOAT_TEXTS[8]) ? 0x3e22 : floatBits(number, this.format);
    if (bits === undefined) return false;
    this.setBits(bits);
    return true;
  }

  private encodeInteger(value: Integer, abs: boolean, neg: boolean): boolean {
    if (this.bits === 64) return this.encodeLongInteger(value) && !abs && !neg;
    const half = this.bits === 16 ? 0x8000 : 0x80000000;
    if (typeof value !== 'number' || value < -half || value >= 2 * half) return false;
    // A packed operand has the sign of its low half changed, as a float does.
    const sign =
      1 <<
      (this.format === SINGLE ? 31 : this.type.family === 'fx' ? 15 : Math.min(this.bits, this.type.elementBits) - 1);
    this.setBits((abs ? value & ~sign : value) ^ (neg ? sign : 0));
    return true;
  }

  private encodeLongInteger(value: Integer): boolean {
    const fits = typeof value === 'number' && value >= -(2 ** 31) && value < 2 ** 32;
    this.literal = fits ? value | 0 : undefined;
    this.code = typeof value === 'number' ? integerCode(value) : this.floatCode(value);
    // The literal of a double is its upper half.
    const upperHalf = fits && this.type.float;
    if (this.code === LITERAL && upperHalf) this.code = this.floatCode(BigInt(value | 0) << 32n);
    if (!this.wideLiterals) return fits || this.code !== LITERAL;
    this.whole = upperHalf ? BigInt(value | 0) << 32n : BigInt(value);
    // One word will do for an integer only where it makes no difference whether its sign is extended.
    this.needsTwoWords = this.type.float ? BigInt.asIntN(32, this.whole) !== 0n : !fits || value >>> 31 !== 0;
    if (this.type.float && !this.needsTwoWords) this.literal = Number(this.whole >> 32n);
    return true;
  }

  private setBits(bits: number): void {
    // An integer of 16 bits is given the constants of 32 bits, and reads their low half.
    const narrow = this.bits === 16 && this.type.float;
    this.literal = narrow ? bits & 0xffff : bits;
    this.code = integerCode(narrow ? (bits << 16) >> 16 : bits);
    if (this.code === LITERAL) this.code = this.floatCode(this.literal);
  }

  private floatCode(bits: number | bigint): number {
    this.inlineFloats ??= FLOAT_TEXTS.slice(0, this.floatCount).map((_, i) => {
      const value = Number(this.inlineText(FIRST_FLOAT + i));
      if (this.bits === 64) return doubleBits(value);
      return this.format === BRAIN
        ? (floatBits(value, SINGLE) as number) >>> 16
        : Math.imul(floatBits(value, this.format) as number, this.spread);
    });
    const index = this.inlineFloats.indexOf(bits);
    return index < 0 ? LITERAL : FIRST_FLOAT + index;
  }
}
