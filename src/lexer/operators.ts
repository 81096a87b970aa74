// Arithmetic on 64-bit integers, as in GNU syntax: a true comparison is -1, and bitwise operators bind tighter than +.
import { AMPERSAND, BANG, BAR, kindOf, MINUS, PERCENT, PLUS, SLASH, STAR, TILDE } from './tokens.ts';

/** A 64-bit signed integer: a number wherever that is exact, so that common values cost nothing. */
export type Integer = number | bigint;

/** What a field for integers starts as. V8 would lay out one that starts as 0 anew, and recompile all that reads it. */
export function anyInteger(): Integer {
  return 0n;
}

export function toInteger(value: bigint): Integer {
  const wrapped = BigInt.asIntN(64, value);
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

/** The bits of numbers, such as those of registers, whose sums and products need no checks. */
const SMALL = 0x7fff;
const LEVELS = ['||', '&&', '== != <> < <= > >=', '+ -', '| ! ^ &', '* / % << >>'];
const [EITHER, BOTH, EQUAL, UNEQUAL, DIFFERENT, LESS, GREATER, AT_LEAST, CARET, LEFT, RIGHT] =
  '|| && == != <> < > >= ^ << >>'.split(' ').map(kindOf);

/** By the kind of a token; 0 for what is no binary operator. */
export const PRECEDENCE = new Uint8Array(1 << 15);
for (const [level, operators] of LEVELS.entries()) {
  for (const operator of operators.split(' ')) PRECEDENCE[kindOf(operator)] = level + 1;
}

export function applyUnary(operator: number, value: Integer): Integer {
  if (operator === MINUS) return applyBinary(MINUS, 0, value) as Integer;
  if (operator === TILDE) return applyBinary(MINUS, -1, value) as Integer;
  return operator === BANG ? Number(!value) : value;
}

/** Undefined for a division by zero. */
export function applyBinary(operator: number, a: Integer, b: Integer): Integer | undefined {
  if (typeof a === 'number' && typeof b === 'number' && a === (a & SMALL) && b === (b & SMALL)) {
    if (operator === PLUS) return a + b;
    if (operator === MINUS) return a - b;
    if (operator === STAR) return a * b;
  }
  if (PRECEDENCE[operator] < PRECEDENCE[PLUS]) return compare(operator, a, b);
  if (b === 0 && (operator === SLASH || operator === PERCENT)) return undefined;
  if (typeof a === 'number' && typeof b === 'number') {
    const result = applyToNumbers(operator, a, b);
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(result)) return result + 0;
  }
  return toInteger(applyToBigInts(operator, BigInt(a), BigInt(b)));
}

function compare(operator: number, a: Integer, b: Integer): number {
  if (operator === EQUAL) return a === b ? -1 : 0;
  if (operator === UNEQUAL || operator === DIFFERENT) return a !== b ? -1 : 0;
  if (operator === EITHER) return a || b ? 1 : 0;
  if (operator === BOTH) return a && b ? 1 : 0;
  if (operator === LESS || operator === AT_LEAST) return a < b === (operator === LESS) ? -1 : 0;
  return a > b === (operator === GREATER) ? -1 : 0;
}

/** No safe integer where doubles cannot give the result. */
function applyToNumbers(operator: number, a: number, b: number): number {
  if (operator === PLUS) return a + b;
  if (operator === MINUS) return a - b;
  if (operator === STAR) return a * b;
  if (operator === SLASH) return (a - (a % b)) / b;
  if (operator === PERCENT) return a % b;
  if ((a | 0) !== a || (b | 0) !== b) return Number.NaN;
  if (operator === LEFT) return b >>> 0 < 31 ? a * (1 << b) : Number.NaN;
  if (operator === RIGHT) return a >= 0 && b >>> 0 < 32 ? a >> b : Number.NaN;
  return operator === AMPERSAND ? a & b : operator === BAR ? a | b : operator === CARET ? a ^ b : a | ~b;
}

function applyToBigInts(operator: number, a: bigint, b: bigint): bigint {
  if (operator === PLUS) return a + b;
  if (operator === MINUS) return a - b;
  if (operator === STAR) return a * b;
  if (operator === SLASH) return a / b;
  if (operator === PERCENT) return a % b;
  if (operator === LEFT) return a << (b & 63n);
  if (operator === RIGHT) return BigInt.asUintN(64, a) >> (b & 63n);
  return operator === AMPERSAND ? a & b : operator === BAR ? a | b : operator === CARET ? a ^ b : a | ~b;
}
