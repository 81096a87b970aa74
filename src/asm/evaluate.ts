import { MAX_EVALUATION_DEPTH } from '../base/limits.ts';
import { type Expression, Operation } from '../lexer/expression.ts';
import { applyBinary, applyUnary, type Integer } from '../lexer/operators.ts';
import { MINUS, PLUS } from '../lexer/tokens.ts';
import type { Processor } from '../model/processors.ts';
import type { FunctionCall } from './functions.ts';
import { AsmSymbol, Reference } from './symbol.ts';

/** `plus - minus + constant`, where the symbols are labels or undefined. With a `problem` it means nothing. */
export interface Value {
  readonly constant: Integer;
  readonly plus?: AsmSymbol | undefined;
  readonly minus?: AsmSymbol | undefined;
  readonly relocation?: number | undefined;
  /** Whether the distance between two labels went into it. */
  readonly fromLabels?: boolean | undefined;
  readonly problem?: string | undefined;
}

export function isNumber(value: Value): boolean {
  return !value.plus && !value.minus && !value.problem;
}

/** Why a value is no number. */
export function whyNoNumber({ problem, plus, minus }: Value): string {
  if (problem) return problem;
  const missing = [plus, minus].find((symbol) => symbol && !symbol.isDefined);
  if (missing) return `'${missing.name}' has no value here`;
  if (plus && minus) return `'${plus.name}' and '${minus.name}' are in different sections`;
  return `'${(plus ?? minus)?.name}' is an address, and a number is needed here`;
}

const failure = (problem: string): Value => ({ constant: 0, problem });

/** Works out expressions as far as the symbols that are defined by now allow. */
export class Evaluator {
  /** Counts definitions, each of which may give a value to expressions that had none. */
  definitions = 0;
  protected readonly processor: () => Processor;

  constructor(processor: () => Processor) {
    this.processor = processor;
  }

  /** With `keepsAliases`, a symbol that is set to an address is as global or as local as it says itself. */
  evaluate(expression: Expression, depth = 0, keepsAliases = false): Value {
    if (typeof expression !== 'object') return { constant: expression };
    if (depth > MAX_EVALUATION_DEPTH)
      return failure(`symbols depend on each other more than ${MAX_EVALUATION_DEPTH} deep`);
    if (expression instanceof Reference) {
      const { symbol } = expression;
      let value = this.valueOf(symbol, depth + 1);
      if (keepsAliases && symbol.value !== undefined) value = asAlias(symbol, value);
      return expression.relocation ? { ...value, relocation: expression.relocation } : value;
    }
    if (expression instanceof Operation) return this.operate(expression, depth + 1, keepsAliases);
    const { builtin, values } = expression as FunctionCall;
    const operands = values.map((value) => this.evaluate(value, depth + 1));
    return this.compute(operands, (numbers) => builtin.apply(numbers, this.processor));
  }

  valueOf(symbol: AsmSymbol, depth = 0): Value {
    if (symbol.value === undefined) return { constant: 0, plus: symbol };
    if (typeof symbol.value !== 'object') return { constant: symbol.value };
    if (symbol.known && (symbol.knownAt === this.definitions || isNumber(symbol.known))) return symbol.known;
    symbol.knownAt = this.definitions;
    symbol.known = failure(`'${symbol.name}' is defined by itself`);
    symbol.known = this.evaluate(symbol.value, depth);
    return symbol.known;
  }

  private operate({ operator, left, right }: Operation, depth: number, keepsAliases: boolean): Value {
    const a = this.evaluate(left ?? 0, depth, keepsAliases && typeof right !== 'object');
    const b = this.evaluate(right, depth);
    if (a.problem || b.problem) return a.problem ? a : b;
    if (operator === PLUS || operator === MINUS) return sum(operator, a, b);
    return this.compute([a, b], ([x, y]) =>
      left === undefined ? applyUnary(operator, y) : applyBinary(operator, x, y),
    );
  }

  private compute(operands: readonly Value[], apply: (numbers: Integer[]) => Integer | undefined): Value {
    const unknown = operands.find((operand) => !isNumber(operand));
    if (unknown) return failure(whyNoNumber(unknown));
    const constant = apply(operands.map((operand) => operand.constant));
    if (constant === undefined) return failure('division by zero');
    return { constant, fromLabels: operands.some((operand) => operand.fromLabels) };
  }
}

function asAlias(symbol: AsmSymbol, value: Value): Value {
  const { plus, minus } = value;
  if (!plus?.section || minus) return value;
  if (symbol.binding) return { constant: 0, plus: symbol };
  return { ...value, plus: Object.assign(new AsmSymbol(plus.name), { section: plus.section, offset: plus.offset }) };
}

/** Labels of one section that are added and subtracted cancel, and leave their distance. */
function sum(operator: number, a: Value, b: Value): Value {
  let constant = applyBinary(operator, a.constant, b.constant) as Integer;
  let fromLabels = a.fromLabels || b.fromLabels;
  if (b.relocation && (operator === MINUS || a.relocation))
    return failure('a relocation can only be added, and only one');
  const added = [a.plus, operator === PLUS ? b.plus : b.minus];
  const subtracted = [a.minus, operator === PLUS ? b.minus : b.plus];
  for (let i = 0; i < 4; i++) {
    const plus = added[i >> 1];
    const minus = subtracted[i & 1];
    if (!plus || !minus || (i >> 1 ? b : a).relocation) continue;
    if (plus !== minus && (!plus.section || plus.section !== minus.section)) continue;
    constant = applyBinary(PLUS, constant, plus.offset - minus.offset) as Integer;
    added[i >> 1] = subtracted[i & 1] = undefined;
    fromLabels = true;
  }
  const twice = added[0] && added[1] ? added : subtracted[0] && subtracted[1] && subtracted;
  if (twice) {
    const missing = [...added, ...subtracted].find((symbol) => symbol && !symbol.isDefined);
    return failure(
      missing
        ? `'${missing.name}' has no value here`
        : `'${twice[0]?.name}' and '${twice[1]?.name}' are addresses, which cannot be added`,
    );
  }
  const relocation = a.relocation || b.relocation;
  return { constant, plus: added[0] ?? added[1], minus: subtracted[0] ?? subtracted[1], relocation, fromLabels };
}
