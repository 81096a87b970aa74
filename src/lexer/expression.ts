import { MAX_EXPRESSION_DEPTH } from '../base/limits.ts';
import type { Names } from '../model/names.ts';
import type { Line } from './line.ts';
import { applyBinary, applyUnary, type Integer, PRECEDENCE, toInteger } from './operators.ts';
import { BANG, CLOSE, END, FLOAT, INTEGER, MINUS, OPEN, PLUS, STRING, TILDE, WORD } from './tokens.ts';
import type { Word } from './words.ts';

/** A part of an expression that has no value yet. Without `left`, the operator is unary. */
export class Operation {
  readonly operator: number;
  readonly left: Expression | undefined;
  readonly right: Expression;
  readonly depth: number;

  constructor(operator: number, left: Expression | undefined, right: Expression) {
    this.operator = operator;
    this.left = left;
    this.right = right;
    this.depth = 1 + Math.max(depthOf(left), depthOf(right));
  }
}

/** An `Operation`, or what a scope made of a name, such as a label or a symbol that is defined later. */
export interface Pending {
  readonly depth: number;
}

export type Expression = Integer | Pending;

export function depthOf(expression: Expression | undefined): number {
  return typeof expression === 'object' ? expression.depth : 0;
}

/** Gives names their meaning. A line without a scope takes only numbers. */
export interface Scope {
  /** Reads the symbol or call at the current token. Undefined on failure. */
  read(line: Line, depth: number): Expression | undefined;
  /** Puts the value into `line.value`, or fails at `token` if it cannot be known yet. */
  resolve(line: Line, pending: Pending, token: number): boolean;
  defines(word: Word): boolean;
}

/** Reads an expression that must have a value by now into `line.value`. `names` stand for numbers in this place. */
export function parseExpression(line: Line, names?: Names): boolean {
  const token = line.at;
  const expression = readExpression(line, 0, names);
  if (expression === undefined) return false;
  if (typeof expression === 'object') return (line.scope as Scope).resolve(line, expression, token);
  line.value = expression;
  return true;
}

/** Reads an expression, which may have no value yet. Undefined on failure. */
export function readExpression(line: Line, depth = 0, names?: Names): Expression | undefined {
  const first = readPrimary(line, depth, names);
  return first === undefined || PRECEDENCE[line.kinds[line.at]] === 0 ? first : readRest(line, first, 1, depth, names);
}

/** Reads an expression with no binary operator outside parentheses. */
export function readPrimary(line: Line, depth = 0, names?: Names): Expression | undefined {
  const kind = line.kinds[line.at];
  if (kind === INTEGER) return line.numbers[line.at++];
  if (depth > MAX_EXPRESSION_DEPTH) return refuse(line, TOO_DEEP);
  if (kind === WORD && names === undefined && line.scope !== undefined) return line.scope.read(line, depth);
  if (kind === WORD || kind === STRING) return readName(line, depth, names);
  if (line.skip(OPEN)) {
    const inner = readExpression(line, depth + 1, names);
    return inner !== undefined && line.expect(CLOSE) ? inner : undefined;
  }
  if (kind === MINUS || kind === PLUS || kind === TILDE || kind === BANG) {
    line.at++;
    const operand = readPrimary(line, depth + 1, names);
    if (operand === undefined) return undefined;
    return typeof operand === 'object' ? new Operation(kind, undefined, operand) : applyUnary(kind, operand);
  }
  // As in LLVM, a float in an expression is the bits of its double.
  if (kind === FLOAT && line.scope) {
    return toInteger(new BigInt64Array(Float64Array.of(Number(line.numbers[line.at++])).buffer)[0]);
  }
  return refuse(line, kind === END ? 'expected a value before the end of the line' : 'expected an integer');
}

const TOO_DEEP = `the expression nests more than ${MAX_EXPRESSION_DEPTH} deep`;

function readName(line: Line, depth: number, names: Names | undefined): Expression | undefined {
  const value = names?.find(line.word());
  if (value !== undefined) {
    line.at++;
    return value;
  }
  if (line.scope) return line.scope.read(line, depth);
  return refuse(line, line.kind() === WORD ? `'${line.word()}' has no value here` : 'expected an integer');
}

function readRest(line: Line, first: Expression, lowest: number, depth: number, names?: Names): Expression | undefined {
  const { kinds } = line;
  let left = first;
  for (let operator = kinds[line.at]; PRECEDENCE[operator] >= lowest; operator = kinds[line.at]) {
    const token = line.at++;
    let right = readPrimary(line, depth + 1, names);
    if (right !== undefined && PRECEDENCE[kinds[line.at]] > PRECEDENCE[operator]) {
      right = readRest(line, right, PRECEDENCE[operator] + 1, depth + 1, names);
    }
    if (right === undefined) return undefined;
    if (typeof left === 'object' || typeof right === 'object') {
      left = new Operation(operator, left, right);
      if (left.depth > MAX_EXPRESSION_DEPTH) return refuse(line, TOO_DEEP, token);
    } else {
      const result = applyBinary(operator, left, right);
      if (result === undefined) return refuse(line, 'division by zero', token);
      left = result;
    }
  }
  return left;
}

export function refuse(line: Line, message: string, token: number = line.at): undefined {
  line.fail(message, token);
  return undefined;
}

/** As `refuse`, for a reader that gives a number. */
export function refuseNumber(line: Line, message: string, token: number = line.at): number {
  line.fail(message, token);
  return Number.NaN;
}

/** Reads an expression that must lie between two bounds. Gives NaN, with the error recorded, if it does not. */
export function parseRange(line: Line, what: string, min: number, max: number, names?: Names): number {
  const { at: token, kinds } = line;
  const isPlain = kinds[token] === INTEGER && PRECEDENCE[kinds[token + 1]] === 0;
  if (!isPlain && !parseExpression(line, names)) return Number.NaN;
  const value = isPlain ? line.numbers[line.at++] : line.value;
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return refuseNumber(line, `${what} must be ${min === max ? min : `from ${min} to ${max}`}`, token);
}
