import { MAX_EXPRESSION_DEPTH } from '../base/limits.ts';
import type { Names } from '../model/names.ts';
import { type Line, toInteger } from './line.ts';
import { BANG, CLOSE, END, INTEGER, kindOf, MINUS, OPEN, PLUS, TILDE, WORD } from './tokens.ts';

interface Operator {
  readonly precedence: number;
  /** Undefined where there is no result. */
  readonly apply: (a: bigint, b: bigint) => bigint | undefined;
}

// As in GNU syntax: a true comparison is -1, and the bitwise operators bind tighter than addition.
const compare = (holds: boolean): bigint => (holds ? -1n : 0n);
const LEVELS: Record<string, Operator['apply']>[] = [
  { '||': (a, b) => (a || b ? 1n : 0n) },
  { '&&': (a, b) => (a && b ? 1n : 0n) },
  {
    '==': (a, b) => compare(a === b),
    '!=': (a, b) => compare(a !== b),
    '<>': (a, b) => compare(a !== b),
    '<': (a, b) => compare(a < b),
    '<=': (a, b) => compare(a <= b),
    '>': (a, b) => compare(a > b),
    '>=': (a, b) => compare(a >= b),
  },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '|': (a, b) => a | b, '!': (a, b) => a | ~b, '^': (a, b) => a ^ b, '&': (a, b) => a & b },
  {
    '*': (a, b) => a * b,
    '/': (a, b) => (b ? a / b : undefined),
    '%': (a, b) => (b ? a % b : undefined),
    '<<': (a, b) => a << (b & 63n),
    '>>': (a, b) => BigInt.asUintN(64, a) >> (b & 63n),
  },
];

const OPERATORS = new Map<number, Operator>(
  LEVELS.flatMap((level, index) =>
    Object.entries(level).map(([text, apply]) => [kindOf(text), { precedence: index + 1, apply }] as const),
  ),
);

/** Reads an expression into `line.value`. `symbols` are names that stand for numbers in this place. */
export function parseExpression(line: Line, symbols?: Names): boolean {
  return parseBinary(line, 1, 0, symbols);
}

/** Reads an expression with no binary operator outside parentheses. */
export function parsePrimary(line: Line, depth = 0, symbols?: Names): boolean {
  const kind = line.kind();
  if (kind === INTEGER) {
    line.value = line.numbers[line.at++];
    return true;
  }
  if (depth > MAX_EXPRESSION_DEPTH) return line.fail(`the expression nests more than ${MAX_EXPRESSION_DEPTH} deep`);
  if (line.skip(OPEN)) return parseBinary(line, 1, depth + 1, symbols) && line.expect(CLOSE);
  if (kind === MINUS || kind === PLUS || kind === TILDE || kind === BANG) {
    line.at++;
    if (!parsePrimary(line, depth + 1, symbols)) return false;
    const value = line.value;
    if (kind === MINUS) line.value = typeof value === 'number' ? 0 - value : toInteger(-value);
    else if (kind === TILDE) line.value = toInteger(~BigInt(value));
    else if (kind === BANG) line.value = value ? 0 : 1;
    return true;
  }
  if (kind !== WORD)
    return line.fail(kind === END ? 'expected a value before the end of the line' : 'expected an integer');
  const value = symbols?.find(line.word());
  if (value === undefined) return line.fail(`'${line.word()}' has no value here`);
  line.at++;
  line.value = value;
  return true;
}

function parseBinary(line: Line, lowest: number, depth: number, symbols: Names | undefined): boolean {
  if (!parsePrimary(line, depth, symbols)) return false;
  for (let operator = OPERATORS.get(line.kind()); operator && operator.precedence >= lowest; ) {
    const left = BigInt(line.value);
    const token = line.at++;
    if (!parseBinary(line, operator.precedence + 1, depth + 1, symbols)) return false;
    const result = operator.apply(left, BigInt(line.value));
    if (result === undefined) return line.fail('division by zero', token);
    line.value = toInteger(result);
    operator = OPERATORS.get(line.kind());
  }
  return true;
}

/** Reads an expression that must lie between two bounds. Gives NaN, with the error recorded, if it does not. */
export function parseRange(line: Line, what: string, min: number, max: number, symbols?: Names): number {
  const token = line.at;
  if (!parseExpression(line, symbols)) return Number.NaN;
  const value = line.value;
  if (typeof value === 'number' && value >= min && value <= max) return value;
  line.fail(`${what} must be ${min === max ? min : `from ${min} to ${max}`}`, token);
  return Number.NaN;
}
