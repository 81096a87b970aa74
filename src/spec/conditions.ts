// The expressions that say which encoding some words are in.

/** A field of the instruction. `encoding` is where the file says that it lies: `SOP1` in `INST.SOP1.SSRC0`. */
export interface FieldReference {
  readonly field: string;
  readonly encoding: string;
}

export interface Operation {
  readonly operator: string;
  readonly operands: readonly Expression[];
}

export type Expression = number | FieldReference | Operation;

/** The least and the most operands, and what it computes. Truth is 1. */
type Operator = readonly [number, number, (values: readonly number[]) => number | boolean];

/** In `.within` and `.notwithin`, the members of the array follow the value. */
export const OPERATORS: Readonly<Record<string, Operator>> = {
  '==': [2, 2, ([a, b]) => a === b],
  '!=': [2, 2, ([a, b]) => a !== b],
  '<>': [2, 2, ([a, b]) => a !== b],
  '<': [2, 2, ([a, b]) => a < b],
  '<=': [2, 2, ([a, b]) => a <= b],
  '>': [2, 2, ([a, b]) => a > b],
  '>=': [2, 2, ([a, b]) => a >= b],
  '&&': [1, Infinity, (values) => values.every(Boolean)],
  '||': [1, Infinity, (values) => values.some(Boolean)],
  '!': [1, 1, ([a]) => !a],
  '.boolneg': [1, 1, ([a]) => !a],
  '.within': [1, Infinity, (values) => values.includes(values[0], 1)],
  '.notwithin': [1, Infinity, (values) => !values.includes(values[0], 1)],
  '&': [2, 2, ([a, b]) => (a & b) >>> 0],
  '|': [2, 2, ([a, b]) => (a | b) >>> 0],
  '^': [2, 2, ([a, b]) => (a ^ b) >>> 0],
  '<<': [2, 2, ([a, b]) => (a << b) >>> 0],
  '>>': [2, 2, ([a, b]) => a >>> b],
  '+': [2, 2, ([a, b]) => a + b],
  '-': [2, 2, ([a, b]) => a - b],
  '?:': [3, 3, ([a, b, c]) => (a ? b : c)],
};

const EQUALITIES = ['==', '!=', '<>', '.within', '.notwithin'];

const isField = (expression: Expression): expression is FieldReference =>
  typeof expression !== 'number' && 'field' in expression;

export function evaluate(expression: Expression, read: (field: FieldReference) => number): number {
  if (typeof expression === 'number') return expression;
  if (isField(expression)) return read(expression);
  return Number(OPERATORS[expression.operator][2](expression.operands.map((operand) => evaluate(operand, read))));
}

/** A use of a field. Where it is only compared with `constants`, all its other values act alike. */
export interface FieldTest {
  readonly reference: FieldReference;
  readonly constants: readonly number[] | undefined;
}

export function testsIn(expression: Expression): FieldTest[] {
  if (typeof expression === 'number') return [];
  if (isField(expression)) return [{ reference: expression, constants: undefined }];
  const { operator, operands } = expression;
  const constants = operands.filter((operand) => typeof operand === 'number');
  const reference = operands.find(isField);
  const isPlain = reference && constants.length === operands.length - 1 && EQUALITIES.includes(operator);
  return isPlain ? [{ reference, constants }] : operands.flatMap(testsIn);
}

/** All or any of some expressions, as nested pairs: AMD's files have no longer ones. */
export function joined(operator: '&&' | '||', operands: readonly Expression[]): Expression {
  if (operands.length === 0) return Number(operator === '&&');
  return operands.reduce((left, right) => ({ operator, operands: [left, right] }));
}

/** `SRC0 != 255 && SRC1 != 255`. */
export function expressionText(expression: Expression, outer?: string): string {
  if (typeof expression === 'number') return String(expression);
  if (isField(expression)) return expression.field;
  const { operator, operands } = expression;
  const [first, ...others] = operands.map((operand) => expressionText(operand, operator));
  if (OPERATORS[operator][1] === 1) return `!${first}`;
  let text = [first, ...others].join(` ${operator} `);
  if (operator.endsWith('within')) text = `${first} ${operator === '.within' ? 'in' : 'not in'} [${others.join(', ')}]`;
  if (operator === '?:') text = `${first} ? ${others.join(' : ')}`;
  const isLogic = (name: string): boolean => name === '&&' || name === '||';
  const isClear = outer === undefined || (isLogic(outer) && (outer === operator || EQUALITIES.includes(operator)));
  return isClear ? text : `(${text})`;
}
