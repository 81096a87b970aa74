// The text of a register or constant with its input modifiers, whatever operand it is meant for.
import { parseExpression, parsePrimary } from '../lexer/expression.ts';
import type { Integer, Line } from '../lexer/line.ts';
import { BAR, CLOSE, END, FLOAT, MINUS, OPEN, WORD } from '../lexer/tokens.ts';
import type { SourceNumber } from './constants.ts';
import type { RegisterFile } from './register-file.ts';

export class SourceText implements SourceNumber {
  /** If so, the register file holds which one. */
  register = false;
  float = false;
  value: Integer = 0;
  neg = false;
  abs = false;
  sext = false;
  /** Whether `lit()` asks for a literal even where an inline constant would do. */
  forcedLiteral = false;

  parse(line: Line, registers: RegisterFile): boolean {
    this.neg = this.abs = this.sext = this.forcedLiteral = false;
    this.register = registers.startsAt(line, line.at);
    if (this.register) return registers.parse(line);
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
    this.forcedLiteral = line.skipPrefix('lit', OPEN);
    const bars = !absCall && !this.sext && line.skip(BAR);
    if (bars && !this.forcedLiteral) this.forcedLiteral = line.skipPrefix('lit', OPEN);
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

  private parseNumber(line: Line, inBars: boolean): boolean {
    const negative = line.kind() === MINUS;
    this.float = (negative ? line.nextKind() : line.kind()) === FLOAT;
    if (this.float) {
      if (negative) line.at++;
      this.value = (negative ? -1 : 1) * Number(line.numbers[line.at++]);
      return true;
    }
    if (line.kind() === END) return line.fail('an operand is missing');
    if (line.kind() === WORD) return line.fail(`'${line.word()}' is neither a number nor a register of this processor`);
    // Between bars, a bar closes the operand and is no operator.
    if (!(inBars ? parsePrimary(line) : parseExpression(line))) return false;
    this.value = line.value;
    return true;
  }
}

/** Wraps an operand's text in its modifiers. A minus before a constant would read as another constant. */
export function withModifiers(text: string, constant: boolean, neg: boolean, abs: boolean, sext: boolean): string {
  const inner = sext ? `sext(${text})` : text;
  if (abs) return neg ? `-|${inner}|` : `|${inner}|`;
  return neg ? (constant ? `neg(${inner})` : `-${inner}`) : inner;
}
