// The directives that decide which lines are read, and those that speak to the user.

import { LINES_PER_RECORD, MAX_MACRO_PARAMETERS, MAX_SUBSTITUTED_BYTES } from '../../base/limits.ts';
import { utf8Bytes } from '../../base/output.ts';
import { COLON, COMMA, END, EQUALS, NEWLINE } from '../../lexer/tokens.ts';
import type { Assembler } from '../assembler.ts';
import { type Arguments, Expander, Macro } from '../macro.ts';
import { ArgumentReader } from '../macro-arguments.ts';
import { type Place, Refusal } from '../place.ts';
import { type Text, textOfFile } from '../reader.ts';
import { withoutByteOrderMark } from '../source-text.ts';
import type { Statement } from '../statement.ts';
import type { MacroParameter, SourceFile } from '../types.ts';
import type { Directives } from './index.ts';

const REPETITIONS = ['.rept', '.rep', '.irp', '.irpc'];
const NO_ARGUMENTS: Arguments = { bytes: new Uint8Array(0), bounds: [] };

export class MacroState {
  readonly all: { readonly macro: Macro; readonly place: Place }[] = [];
  readonly expander = new Expander();
  readonly values: ArgumentReader;
  /** How many macros have been called, which `\@` stands for. */
  calls = 0;

  constructor(statement: Statement) {
    this.values = new ArgumentReader(statement);
  }
}

function checkGrowth({ name, body }: Macro, size: number, place: Place): void {
  if (size - (body.end - body.start) <= MAX_SUBSTITUTED_BYTES) return;
  throw new Refusal(`the arguments add more than ${MAX_SUBSTITUTED_BYTES} bytes to ${name}`, place, true);
}

export function callMacro(asm: Assembler, macro: Macro): void {
  const { expander, values } = asm.macros;
  const place = asm.place(asm.line.at++);
  values.readCall(macro);
  const pieces = macro.piecesIn(values.alternate, asm.pass.sparesKeywords);
  const size = expander.sizeOf(pieces, values);
  checkGrowth(macro, size, place);
  asm.charge(macro.lines + 1, size, place);
  const text = expander.expand(macro, pieces, values, size, asm.macros.calls++);
  asm.enter(text, { kind: 'macro', name: macro.name, place }).conditionals = asm.conditionals.length;
}

/** Reads the first line of a block. The body is taken also where that line is wrong, or else it would be run. */
function readBlock<Head>(
  asm: Assembler,
  openers: string[],
  closers: string[],
  readHead: () => Head,
): [Head | undefined, Text] {
  let head: Head | undefined;
  asm.attempt(() => {
    const read = readHead();
    asm.expectEnd();
    head = read;
  });
  return [head, asm.takeBody(openers, closers)];
}

function readParameters(asm: Assembler): MacroParameter[] {
  const { line } = asm;
  const parameters: MacroParameter[] = [];
  for (line.skip(COMMA); line.kind() !== END; line.skip(COMMA)) {
    if (parameters.at(-1)?.vararg) asm.fail('no parameter can follow one that is vararg');
    if (parameters.length === MAX_MACRO_PARAMETERS) asm.fail(`a macro may have ${MAX_MACRO_PARAMETERS} parameters`);
    if (parameters.some(({ name }) => name === line.word())) asm.fail(`there are two parameters named ${line.word()}`);
    const name = asm.name().text;
    const qualifier = line.skip(COLON) ? asm.name().text : undefined;
    if (qualifier && qualifier !== 'req' && qualifier !== 'vararg') asm.fail('expected req or vararg', line.at - 1);
    const value = line.skip(EQUALS) ? asm.macros.values.readText() : '';
    parameters.push({ name, default: value, required: qualifier === 'req', vararg: qualifier === 'vararg' });
  }
  return parameters;
}

function defineMacro(asm: Assembler): void {
  const place = asm.place(asm.line.at);
  const [head, body] = readBlock(asm, ['.macro'], ['.endm', '.endmacro'], () => ({
    word: asm.name(),
    parameters: readParameters(asm),
  }));
  if (!head) return;
  const { word, parameters } = head;
  if (word.macro) throw new Refusal(`the macro ${word.text} is already defined`, place);
  // It may take the place of an instruction.
  if (word.directive === false) asm.forgetLines();
  const macro = new Macro(word.text, parameters, body, asm.lineNumber - body.line);
  asm.chargeRecord(place);
  word.macro = macro;
  asm.macros.all.push({ macro, place });
}

/** A repetition has a count, or a parameter with a value for each round. */
function repeat(asm: Assembler, name: string, readHead: () => { parameter?: string; rounds: number | string[] }): void {
  const place = asm.place(asm.directive);
  const [head, body] = readBlock(asm, REPETITIONS, ['.endr'], readHead);
  if (!head) return;
  const { parameter, rounds } = head;
  const { expander, values, calls } = asm.macros;
  const parameters = parameter ? [{ name: parameter, default: '', required: false, vararg: false }] : [];
  const macro = new Macro(name, parameters, body, asm.lineNumber - body.line);
  const count = typeof rounds === 'number' ? rounds : rounds.length;
  const pieces = macro.piecesIn(values.alternate, asm.pass.sparesKeywords);
  asm.charge(count * macro.lines, count * (body.end - body.start), place);
  if (count === 0 || macro.lines === 0) return;

  function again(): Text | undefined {
    if (macro.rounds === count) return undefined;
    const bytes = typeof rounds === 'number' ? undefined : utf8Bytes(rounds[macro.rounds]);
    const value = bytes ? { bytes, bounds: [0, bytes.length] } : NO_ARGUMENTS;
    const size = expander.sizeOf(pieces, value);
    checkGrowth(macro, size, place);
    if (bytes) asm.charge(0, size, place);
    return expander.expand(macro, pieces, value, size, calls);
  }
  const frame = asm.enter(again() as Text, { kind: 'repeat', name, place });
  frame.conditionals = asm.conditionals.length;
  frame.again = again;
}

function repeatTimes(asm: Assembler): void {
  repeat(asm, '.rept', () => ({ rounds: asm.range('the count', 0, Number.MAX_SAFE_INTEGER) }));
}

function readValues(asm: Assembler): { parameter: string; rounds: string[] } {
  const { line } = asm;
  const parameter = asm.name().text;
  const rounds: string[] = [];
  for (asm.expect(COMMA); line.kind() !== END; line.skip(COMMA)) rounds.push(asm.macros.values.readText());
  return { parameter, rounds };
}

/** The file that the string at the current token names. */
export function readNamedFile(asm: Assembler): SourceFile {
  const token = asm.line.at;
  const name = asm.string();
  return asm.options.include?.(name, asm.frame.text.file) ?? asm.fail(`cannot find the file '${name}'`, token);
}

function message(asm: Assembler, severity: 'error' | 'warning'): void {
  const name = asm.line.words[asm.directive].text;
  const text = asm.line.kind() === END ? `${name} was reached` : asm.string();
  asm.report(asm.place(asm.directive), severity, text);
}

const unopened =
  (opener: string): Directives[string] =>
  (asm) =>
    asm.fail(`this follows no ${opener}`, asm.directive);

/** In an expansion, `.endm` can only be reached through a label or an argument, and then acts as `.exitm`. */
function exitMacro(asm: Assembler): void {
  let frame = asm.frame;
  while (frame.parent && frame.caller?.kind === 'include') frame = frame.parent;
  if (!frame.parent) asm.fail('this stands in no macro', asm.directive);
  asm.conditionals.length = Math.min(asm.conditionals.length, frame.conditionals);
  asm.frame = frame.parent;
}

export const MACROS: Directives = {
  '.macro': defineMacro,
  '.endm': exitMacro,
  '.endmacro': exitMacro,
  '.exitm': exitMacro,
  '.purgem'(asm) {
    const word = asm.name();
    if (!word.macro) asm.fail(`there is no macro ${word.text}`, asm.line.at - 1);
    word.macro = undefined;
    asm.expectEnd();
  },
  '.altmacro'(asm) {
    asm.macros.values.alternate = true;
  },
  '.noaltmacro'(asm) {
    asm.macros.values.alternate = false;
  },
  '.rept': repeatTimes,
  '.rep': repeatTimes,
  '.irp': (asm) => repeat(asm, '.irp', () => readValues(asm)),
  '.irpc': (asm) =>
    repeat(asm, '.irpc', () => {
      const { parameter, rounds } = readValues(asm);
      if (rounds.length > 1) asm.fail('.irpc takes one word or string', asm.directive);
      return { parameter, rounds: [...(rounds[0] ?? '')] };
    }),
  '.endr': unopened('.rept, .irp or .irpc'),
  '.include'(asm) {
    const place = asm.place(asm.line.at);
    const { name, bytes } = readNamedFile(asm);
    asm.expectEnd();
    let lines = 1;
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
    asm.charge(lines, bytes.length, place);
    asm.enter(textOfFile(name, withoutByteOrderMark(bytes)), { kind: 'include', name, place });
  },
  '.error': (asm) => message(asm, 'error'),
  '.err': (asm) => message(asm, 'error'),
  '.warning': (asm) => message(asm, 'warning'),
  '.print'(asm) {
    const { line } = asm;
    const text = line.string();
    asm.bytes();
    asm.expectEnd();
    // The text stays in memory until the end, like a record for each 64 characters.
    if (asm.frame.caller) asm.charge(LINES_PER_RECORD * (1 + (text.length >> 6)), 0, asm.place(asm.directive));
    asm.printed.push(text);
  },
  '.abort'(asm) {
    throw new Refusal(`.abort was reached${asm.line.text() && `: ${asm.line.text()}`}`, asm.place(asm.directive), true);
  },
  '.end'(asm) {
    asm.hasEnded = true;
    asm.conditionals.length = 0;
  },
};
