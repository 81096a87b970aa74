// Operands that are a fixed word, a number or a name.
import { hex32 } from '../base/hex.ts';
import { Operation, parseRange, readExpression } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { COLON, END } from '../lexer/tokens.ts';
import { lowerCaseOf } from '../lexer/words.ts';
import { fieldWidth, type Pattern, patternOf, signExtend, type Words } from '../model/bits.ts';
import { dataType } from '../model/data-types.ts';
import { Constants, smallOrHex } from './constants.ts';
import type { Draft } from './draft.ts';
import { SECOND_LITERAL, storeLiteral } from './literal.ts';
import { Operand, type RegisterRange } from './part.ts';
import { LITERAL } from './register-file.ts';
import { SourceText } from './source-text.ts';

/** A number in the style that a description names: `hex`, decimal, or decimal up to 64 (`small`) or 10 (`digit`). */
export function numberText(value: number, style: string | undefined): string {
  if (style === 'hex') return value < 0 ? `-${hex32(-value)}` : hex32(value);
  if (style === 'digit' && value > 10) return hex32(value);
  return style === 'small' ? smallOrHex(value) : String(value);
}

/** A word that stands for no bits, such as `off`. */
export class Keyword extends Operand {
  override print(): string {
    return this.spec.options.text as string;
  }

  override parse(line: Line): boolean {
    if (line.word() !== this.print()) return line.fail(`expected ${this.print()}`);
    line.at++;
    return true;
  }
}

/** The `::` and the mnemonic that begin the second half of a dual-issue instruction. */
export class SecondMnemonic extends Operand {
  readonly spellings: readonly string[] = [this.spec.options.text as string, ...this.list('aliases')];

  override print(): string {
    return `:: ${this.spec.options.text}`;
  }

  override parse(line: Line): boolean {
    if (!line.skip(COLON) || !line.skip(COLON)) return line.fail("expected '::' and a second instruction");
    if (!this.spellings.includes(lowerCaseOf(line.words[line.at]))) {
      return line.fail('expected an instruction that can be the second of a pair');
    }
    line.at++;
    return true;
  }
}

/** The lane mask that a short encoding implies. */
export class Vcc extends Operand {
  private readonly count: number = this.dialect.wave64 ? 2 : 1;

  override print(): string {
    return this.dialect.wave64 ? 'vcc' : 'vcc_lo';
  }

  override parse(line: Line, draft: Draft): boolean {
    const registers = this.dialect.registers;
    const token = line.at;
    this.imply(draft);
    const found = registers.parse(line) && registers.code === registers.vcc && registers.count === this.count;
    return found || line.fail(`${this.spec.role} must be ${this.print()} in this encoding`, token);
  }

  imply(draft: Draft): void {
    draft.note(this.dialect.registers.vcc, this.count);
  }

  override registers(): RegisterRange[] {
    return [{ code: this.dialect.registers.vcc, count: this.count }];
  }
}

/** A constant that always takes the literal word. */
export class LiteralOperand extends Operand {
  private readonly constants = new Constants(dataType(this.spec.type ?? 'b32', false), this.dialect);
  private readonly text = new SourceText();

  override print(words: Words): string | undefined {
    const literal = this.read(words, 'literal');
    const { constants } = this;
    if (!this.spec.fields.upper)
      return this.has('small') ? constants.plainText(literal) : constants.literalDigits(literal);
    const upper = this.read(words, 'upper');
    return literal === 0 && upper !== 0 ? hex32(upper) : constants.wideLiteralText(literal, upper);
  }

  override parse(line: Line, draft: Draft): boolean {
    const { text, constants } = this;
    const token = line.at;
    if (!text.parse(line, this.dialect.registers)) return false;
    if (text.pending) return line.fail('this constant needs a value that is known here', token);
    if (text.register || text.neg || text.abs || text.sext || !constants.encode(text)) {
      return line.fail(`expected a constant of type ${this.spec.type}`, token);
    }
    draft.note(LITERAL, 1);
    const wide = this.spec.fields.upper !== undefined;
    if (!text.float && !wide) constants.literal = Number(text.value);
    return storeLiteral(this.spec, draft, text, constants, wide ? 2 : 1) || line.fail(`this ${SECOND_LITERAL}`, token);
  }

  override wideLiteralWhen(): Pattern | undefined {
    return this.spec.fields.upper && patternOf([]);
  }

  override literalWhen(): Pattern {
    return patternOf([]);
  }
}

/** A number in a field. It is `signed`, `unsigned`, or by default either; one that is `optional` is 0 if left out. */
export class Immediate extends Operand {
  protected readonly bits: number = fieldWidth(this.field);
  private readonly isOptional: boolean = this.has('optional');
  private readonly min: number = this.has('unsigned') ? 0 : -(2 ** (this.bits - 1));
  private readonly max: number = 2 ** (this.has('signed') ? this.bits - 1 : this.bits) - 1;

  override print(words: Words): string {
    const value = this.read(words);
    if (value === 0 && this.has('quiet')) return '';
    return numberText(this.has('signed') ? signExtend(value, this.bits) : value >>> 0, this.spec.options.style);
  }

  override parse(line: Line, draft: Draft): boolean {
    if (this.isOptional && (line.kind() === END || line.atKeyword())) return true;
    return this.store(draft, parseRange(line, this.spec.role, this.min, this.max));
  }
}

/** The distance of a jump in words, from the next instruction. */
export class BranchOffset extends Immediate {
  override parse(line: Line, draft: Draft): boolean {
    const start = line.at;
    if (this.dialect.registers.startsAt(line, start)) return line.fail('expected a label or a number');
    const expression = readExpression(line);
    if (expression instanceof Operation)
      return line.fail('expected a label or a number; .set can name this sum', start);
    if (typeof expression === 'object') {
      return draft.defer({ kind: 'branch', field: this.field, expression, start, end: line.at });
    }
    line.at = start;
    return super.parse(line, draft);
  }

  /** In bytes, from the start of this instruction. */
  distance(words: Words): number {
    return 4 + 4 * signExtend(this.read(words), this.bits);
  }
}

/** One of the words of a list in the description, such as an export target. */
export class NamedOperand extends Operand {
  private readonly names = this.dialect.names(this.spec.options.names as string);

  override print(words: Words): string | undefined {
    return this.names.nameOf(this.read(words));
  }

  override parse(line: Line, draft: Draft): boolean {
    const value = this.names.find(line.word());
    if (value === undefined)
      return line.fail(`expected a ${this.spec.role} of this processor, such as ${this.names.nameOf(0)}`);
    line.at++;
    return draft.set(this.field, value);
  }
}

const LAST_ATTRIBUTE = 32;
const CHANNELS = 'xyzw';

/** An interpolated attribute and its channel: `attr3.x`. */
export class Attribute extends Operand {
  override print(words: Words): string {
    return `attr${this.read(words)}.${CHANNELS[this.read(words, 'channel')]}`;
  }

  override parse(line: Line, draft: Draft): boolean {
    const match = /^attr(\d+)\.([xyzw])$/.exec(line.word());
    if (!match) return line.fail('expected an attribute, such as attr0.x');
    if (Number(match[1]) > LAST_ATTRIBUTE) return line.fail(`the last attribute is attr${LAST_ATTRIBUTE}`);
    line.at++;
    draft.set(this.spec.fields.channel ?? [], CHANNELS.indexOf(match[2]));
    return draft.set(this.field, Number(match[1]));
  }
}
