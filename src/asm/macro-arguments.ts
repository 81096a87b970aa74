import { endOfLine } from '../lexer/characters.ts';
import type { Line } from '../lexer/line.ts';
import { PRECEDENCE } from '../lexer/operators.ts';
import { BANG, CLOSE, COMMA, END, EQUALS, kindOf, OPEN, PERCENT, STRING, TILDE, WORD } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import { ByteBuffer } from './byte-buffer.ts';
import type { Macro } from './macro.ts';
import type { Statement } from './statement.ts';

const [LESS, GREATER] = [kindOf('<'), kindOf('>')];

/** Blanks part arguments, except next to one of these. */
function isOperator({ kinds, words }: Line, token: number): boolean {
  const kind = kinds[token];
  return kind === TILDE || (PRECEDENCE[kind] > 0 && kind !== PERCENT) || words[token].text === '.';
}

/** Reads the arguments of macros and of `.irp`. Its bytes are reused from call to call. */
export class ArgumentReader extends ByteBuffer {
  readonly bounds: number[] = [];
  /** Whether `.altmacro` holds. */
  alternate = false;
  private readonly statement: Statement;

  constructor(statement: Statement) {
    super();
    this.statement = statement;
  }

  readCall(macro: Macro): void {
    const { statement, bounds } = this;
    const { line } = statement;
    const { parameters } = macro;
    const name = line.at - 1;
    this.size = 0;
    for (let i = 0; i < 2 * parameters.length; i++) bounds[i] = 0;
    let hasKeywords = false;
    for (let position = 0; line.kind() !== END; position++) {
      let index = position;
      if (line.kind() === WORD && line.nextKind() === EQUALS) {
        index = macro.names.indexOf(line.word());
        if (index < 0) statement.fail(`${macro.name} has no parameter ${line.word()}`);
        line.at += 2;
        hasKeywords = true;
      } else if (hasKeywords) {
        statement.fail('an argument without a name cannot follow one that has a name');
      } else if (index >= parameters.length) {
        statement.fail(`too many arguments: ${macro.name} takes ${parameters.length}`);
      }
      bounds[2 * index] = this.size;
      if (parameters[index].vararg) this.readRest();
      else this.readOne();
      bounds[2 * index + 1] = this.size;
      line.skip(COMMA);
    }
    for (let i = 0; i < parameters.length; i++) {
      if (bounds[2 * i] < bounds[2 * i + 1]) continue;
      if (parameters[i].required) statement.fail(`${macro.name} needs a value for ${parameters[i].name}`, name);
      bounds[2 * i] = this.size;
      this.copy(macro.defaults[i], 0, macro.defaults[i].length);
      bounds[2 * i + 1] = this.size;
    }
  }

  /** One argument, by itself. */
  readBytes(): Uint8Array {
    this.size = 0;
    this.readOne();
    return this.bytes.slice(0, this.size);
  }

  readText(): string {
    return textOf(this.readBytes(), 0, this.size);
  }

  private readRest(): void {
    const { line } = this.statement;
    if (line.kind() !== END) this.copy(line.source, line.starts[line.at], line.ends[line.count - 1]);
    line.at = line.count;
  }

  private readOne(): void {
    const { statement } = this;
    const { line } = statement;
    const { kinds, starts, ends, source } = line;
    if (this.alternate && this.readAlternate()) return;
    const first = line.at;
    let depth = 0;
    for (; kinds[line.at] !== END; line.at++) {
      const token = line.at;
      const kind = kinds[token];
      const afterBlank = token > first && starts[token] > ends[token - 1];
      if (kind === EQUALS) statement.fail("unexpected '=' in an argument");
      if (depth > 0) {
        if (afterBlank) this.appendInteger(32, 1);
      } else if (kind === COMMA || (afterBlank && !isOperator(line, token) && !isOperator(line, token - 1))) break;
      if (kind === OPEN) depth++;
      else if (kind === CLOSE && depth > 0) depth--;
      const quotes = kind === STRING ? 1 : 0;
      this.copy(source, starts[token] + quotes, ends[token] - quotes);
    }
    if (depth > 0) statement.fail('this argument has a parenthesis that is not closed', first);
  }

  /** `%expression` stands for its value, and `<text>` for the text, in which `!` escapes the next character. */
  private readAlternate(): boolean {
    const { line } = this.statement;
    const { source, starts } = line;
    if (line.skip(PERCENT)) {
      const digits = String(this.statement.integer());
      for (let i = 0; i < digits.length; i++) this.appendInteger(digits.charCodeAt(i), 1);
      return true;
    }
    if (line.kind() === END || source[starts[line.at]] !== LESS) return false;
    const size = this.size;
    const lineEnd = endOfLine(source, starts[line.at], source.length);
    for (let i = starts[line.at] + 1; i < lineEnd; i++) {
      if (source[i] === GREATER) {
        while (line.kind() !== END && starts[line.at] <= i) line.at++;
        return true;
      }
      this.appendInteger(source[source[i] === BANG && i + 1 < lineEnd ? ++i : i], 1);
    }
    this.size = size;
    return false;
  }

  private copy(source: Uint8Array, start: number, end: number): void {
    const at = this.extend(end - start) - start;
    for (let i = start; i < end; i++) this.bytes[at + i] = source[i];
  }
}
