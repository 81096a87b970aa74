import { utf8Bytes } from '../base/output.ts';
import * as elf from '../elf/constants.ts';
import { type Expression, Operation, type Pending, readExpression, refuse, type Scope } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { AT, CLOSE, COMMA, OPEN, PLUS, STRING, WORD } from '../lexer/tokens.ts';
import type { Word } from '../lexer/words.ts';
import type { Processor } from '../model/processors.ts';
import { Evaluator, isNumber, whyNoNumber } from './evaluate.ts';
import { BUILTINS, FunctionCall } from './functions.ts';
import { predefine } from './predefined.ts';
import type { Section } from './section.ts';
import { AsmSymbol, Reference } from './symbol.ts';

const SUFFIXES: Readonly<Record<string, number>> = {
  '@gotpcrel': elf.R_AMDGPU_GOTPCREL,
  '@gotpcrel32@lo': elf.R_AMDGPU_GOTPCREL32_LO,
  '@gotpcrel32@hi': elf.R_AMDGPU_GOTPCREL32_HI,
  '@rel32@lo': elf.R_AMDGPU_REL32_LO,
  '@rel32@hi': elf.R_AMDGPU_REL32_HI,
  '@rel64': elf.R_AMDGPU_REL64,
  '@abs32@lo': elf.R_AMDGPU_ABS32_LO,
  '@abs32@hi': elf.R_AMDGPU_ABS32_HI,
  '@abs64': elf.R_AMDGPU_ABS64,
};

export interface SymbolHost {
  readonly line: Line;
  readonly section: Section;
  processor(): Processor;
}

export class SymbolTable extends Evaluator implements Scope {
  /** In the order in which they were first named. */
  readonly all: AsmSymbol[] = [];
  /** Counts look-ups, so that a line can tell whether it depended on any. */
  reads = 0;
  /** Counts those that gave anything but a symbol's plain number. */
  rareReads = 0;
  private readonly host: SymbolHost;
  /** For each number that is used as a label: the last one, and the next. */
  private readonly numeric = new Map<number, { last?: AsmSymbol | undefined; next?: AsmSymbol | undefined }>();

  constructor(host: SymbolHost) {
    super(() => host.processor());
    this.host = host;
  }

  /** Undefined if nothing has named it yet. */
  find(word: Word): AsmSymbol | undefined {
    if (word.symbol === undefined) {
      const symbol = predefine(word.text, this.processor);
      if (symbol) this.add(word, symbol);
    }
    return word.symbol as AsmSymbol | undefined;
  }

  of(word: Word): AsmSymbol {
    return this.find(word) ?? this.add(word, new AsmSymbol(word.text));
  }

  named(name: string): AsmSymbol {
    return this.of(this.host.line.wordOf(utf8Bytes(name)));
  }

  /** A label at the end of the current section, by default a new one without a name. */
  label(symbol: AsmSymbol = new AsmSymbol('.')): AsmSymbol {
    symbol.section = this.host.section;
    symbol.offset = this.host.section.size;
    symbol.isListed = true;
    this.definitions++;
    return symbol;
  }

  numericLabel(number: number): void {
    this.numeric.set(number, { last: this.label(this.numeric.get(number)?.next) });
  }

  /** The symbol to give a new meaning to. Expressions that have kept the old one go on meaning that. */
  renew(word: Word): AsmSymbol {
    const old = this.of(word);
    if (!old.isKept || !old.isDefined) return old;
    const symbol = Object.assign(new AsmSymbol(old.name), old, { isKept: false });
    old.isReplaced = true;
    return this.add(word, symbol);
  }

  set(symbol: AsmSymbol, expression: Expression): void {
    symbol.value = typeof expression === 'object' ? this.shorten(expression) : expression;
    symbol.known = undefined;
    if (symbol.isKept) this.definitions++;
  }

  defines(word: Word): boolean {
    this.reads++;
    return this.find(word)?.isDefined ?? false;
  }

  read(line: Line, depth: number): Expression | undefined {
    this.reads++;
    const token = line.at++;
    const symbol = line.words[token].symbol as AsmSymbol | undefined;
    const next = line.kinds[line.at];
    if (
      symbol !== undefined &&
      typeof symbol.value === 'number' &&
      symbol.counter < 0 &&
      next !== OPEN &&
      next !== AT
    ) {
      return symbol.value;
    }
    line.at = token;
    return this.readRare(line, depth);
  }

  resolve(line: Line, pending: Pending, token: number): boolean {
    const value = this.evaluate(pending);
    line.value = value.constant;
    return isNumber(value) || line.fail(whyNoNumber(value), token);
  }

  private add(word: Word, symbol: AsmSymbol): AsmSymbol {
    word.symbol = symbol;
    this.all.push(symbol);
    return symbol;
  }

  /** Keeps a symbol that steps from a label, round after round, from building a chain. */
  private shorten(expression: Pending): Expression {
    const { plus, minus, constant, relocation, problem, fromLabels } = this.evaluate(expression);
    if (problem || minus || relocation) return expression;
    if (!plus) return fromLabels ? expression : constant;
    return new Operation(PLUS, new Reference(plus), constant);
  }

  private readRare(line: Line, depth: number): Expression | undefined {
    this.rareReads++;
    const name = line.word();
    if (line.kinds[line.at + 1] === OPEN && Object.hasOwn(BUILTINS, name)) return this.readCall(line, depth);
    const symbol = this.readSymbol(line);
    if (!symbol) return undefined;
    const token = line.at;
    let suffix = '';
    while (line.kind() === AT && line.nextKind() === WORD) {
      suffix += `@${line.words[line.at + 1].text.toLowerCase()}`;
      line.at += 2;
    }
    if (suffix && !SUFFIXES[suffix]) {
      return refuse(line, `${suffix} is no relocation; there are ${Object.keys(SUFFIXES).join(', ')}`, token);
    }
    if (symbol.counter >= 0) return line.nextFree[symbol.counter];
    if (!suffix && symbol.value !== undefined) {
      // A distance between labels takes a literal whatever its value, as in LLVM.
      const value = this.valueOf(symbol);
      if (isNumber(value) && !value.fromLabels) return value.constant;
    }
    return new Reference(symbol, SUFFIXES[suffix]);
  }

  private readSymbol(line: Line): AsmSymbol | undefined {
    const token = line.at;
    const word = line.kind() === STRING ? line.wordOf(line.stringBytes()) : line.words[token];
    line.at++;
    if (line.kinds[token] === STRING || word.symbol !== undefined || !/^(\d|\.$)/.test(word.text)) return this.of(word);
    if (word.text === '.') return this.label();
    const [, digits, direction] = /^(\d+)([bf])$/.exec(word.text) ?? [];
    if (!digits) return refuse(line, `'${word.text}' is not a number`, token);
    const labels = this.numeric.get(Number(digits)) ?? {};
    this.numeric.set(Number(digits), labels);
    if (direction === 'b') return labels.last ?? refuse(line, `there is no label ${digits}: before this`, token);
    labels.next ??= new AsmSymbol(`.L${word.text}`);
    return labels.next;
  }

  private readCall(line: Line, depth: number): Expression | undefined {
    const token = line.at;
    const name = line.word();
    const builtin = BUILTINS[name];
    const values: Expression[] = [];
    line.at += 2;
    do {
      const value = readExpression(line, depth + 1);
      if (value === undefined) return undefined;
      values.push(value);
    } while (line.skip(COMMA));
    if (!line.expect(CLOSE)) return undefined;
    if (builtin.arguments && values.length !== builtin.arguments) {
      return refuse(line, `${name} takes ${builtin.arguments} arguments`, token);
    }
    const call = new FunctionCall(builtin, values);
    if (values.some((value) => typeof value === 'object')) return call;
    return this.resolve(line, call, token) ? line.value : undefined;
  }
}
