// The text of a register or constant with its input modifiers, whatever operand it is meant for.
import { type Pending, readExpression, readPrimary } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { anyInteger, type Integer } from '../lexer/operators.ts';
import { BAR, CLOSE, END, FLOAT, INTEGER, MINUS, OPEN } from '../lexer/tokens.ts';
import type { Field } from '../model/bits.ts';
import type { SourceNumber } from './constants.ts';
import type { Draft } from './draft.ts';
import { isReservedName, type RegisterFile } from './register-file.ts';

const CALLS = ['abs', 'neg', 'sext', 'lit', 'lit64'];

export class SourceText implements SourceNumber {
  /** If so, the register file holds which one. */
  register = false;
  float = false;
  value: Integer = anyInteger();
  neg = false;
  abs = false;
  sext = false;
  /** Whether `lit()` asks for a literal even where an inline constant would do. */
  forcedLiteral = false;
  wide = false;
  /** An expression that has no value yet, and so needs a literal. `value` is then 0. */
  pending: Pending | undefined = undefined;
  private pendingStart = 0;
  private pendingEnd = 0;

  parse(line: Line, registers: RegisterFile): boolean {
    this.neg = this.abs = this.sext = this.forcedLiteral = this.wide = false;
    this.pending = undefined;
    this.register = registers.startsAt(line, line.at);
    if (this.register) return registers.parse(line);
    return line.kind() === INTEGER ? this.parseNumber(line, false) : this.parseWithModifiers(line, registers);
  }

  private parseWithModifiers(line: Line, registers: RegisterFile): boolean {
    if (line.kind() === MINUS && line.nextKind() === MINUS)
      return line.fail('write neg(-…) to negate a negative number');
    // A minus before a number is the number's own sign.
    const minus =
      line.kind() === MINUS &&
      (line.nextKind() === BAR || line.words[line.at + 1].text === 'abs' || registers.startsAt(line, line.at + 1));
    if (minus) line.at++;
    this.sext = !minus && line.skipPrefix('sext', OPEN);
    const negCall = !minus && !this.sext && line.skipPrefix('neg', OPEN);
    const absCall = !this.sext && line.skipPrefix('abs', OPEN);
    this.forcedLiteral = this.skipLiteralCall(line);
    const bars = !absCall && !this.sext && line.skip(BAR);
    if (bars && !this.forcedLiteral) this.forcedLiteral = this.skipLiteralCall(line);
    const literalInBars = bars && this.forcedLiteral && line.kinds[line.at - 1] === OPEN;
    this.neg = minus || negCall;
    this.abs = absCall || bars;
    this.register = !this.forcedLiteral && registers.startsAt(line, line.at);
    if (!(this.register ? registers.parse(line) : this.parseNumber(line, bars))) return false;
    if (literalInBars && !line.expect(CLOSE)) return false;
    if (bars && !line.expect(BAR)) return false;
    let open = Number(this.sext) + Number(negCall) + Number(absCall) + Number(this.forcedLiteral && !literalInBars);
    for (; open > 0; open--) if (!line.expect(CLOSE)) return false;
    return true;
  }

  /** Leaves the literal in `field` to the pending expression. Fails if the instruction has another literal. */
  defer(draft: Draft, field: Field): boolean {
    const expression = this.pending as Pending;
    return draft.defer({ kind: 'literal', field, expression, start: this.pendingStart, end: this.pendingEnd });
  }

  private skipLiteralCall(line: Line): boolean {
    this.wide = line.skipPrefix('lit64', OPEN);
    return this.wide || line.skipPrefix('lit', OPEN);
  }

  private parseNumber(line: Line, inBars: boolean): boolean {
    const negative = line.kind() === MINUS;
    this.float = (negative ? line.nextKind() : line.kind()) === FLOAT;
    if (this.float) {
      if (negative) line.at++;
      this.value = (negative ? -1 : 1) * Number(line.numbers[line.at++]);
      return true;
    }
    if (line.kind() === END) return line.fail('an operand is missing');
    if (line.atKeyword() && CALLS.includes(line.word()))
      return line.fail(`expected '(' after ${line.word()}`, line.at + 1);
    if (line.atKeyword() && (!line.scope || isReservedName(line.word()))) {
      return line.fail(`'${line.word()}' is neither a number nor a register of this processor`);
    }
    if (negative && isReservedName(line.words[line.at + 1].text))
      return line.fail('this processor has no such register', line.at + 1);
    const start = line.at;
    // Between bars, a bar closes the operand and is no operator.
    const expression = inBars ? readPrimary(line) : readExpression(line);
    if (expression === undefined) return false;
    if (typeof expression !== 'object') {
      this.value = expression;
      return true;
    }
    if (this.neg || this.abs || this.sext) return line.fail('a modifier needs a value that is known here', start);
    this.value = 0;
    this.pending = expression;
    this.pendingStart = start;
    this.pendingEnd = line.at;
    return true;
  }
}

/** Wraps an operand's text in its modifiers. A minus before a constant would read as another constant. */
export function withModifiers(text: string, constant: boolean, neg: boolean, abs: boolean, sext: boolean): string {
  const inner = sext ? `sext(${text})` : text;
  if (abs) return neg ? `-|${inner}|` : `|${inner}|`;
  return neg ? (constant ? `neg(${inner})` : `-${inner}`) : inner;
}
