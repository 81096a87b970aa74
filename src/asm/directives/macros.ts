// The directives that decide which lines are read, and those that speak to the user.

import { LINES_PER_RECORD, MAX_MACRO_PARAMETERS, MAX_SUBSTITUTED_BYTES } from '../../base/limits.ts';
import { utf8Bytes } from '../../base/output.ts';
import { COLON, COMMA, END, EQUALS, NEWLINE } from '../../lexer/tokens.ts';
import { textOf } from '../../lexer/words.ts';
import type { Assembler } from '../assembler.ts';
import { type Arguments, Expander, expandedSize } from '../expander.ts';
import { Macro, type Template } from '../macro.ts';
import { ArgumentReader } from '../macro-arguments.ts';
import { type Place, Refusal } from '../place.ts';
import type { Block } from '../reader.ts';
import { withoutByteOrderMark } from '../source-text.ts';
import type { Statement } from '../statement.ts';
import { type Text, textOfFile } from '../text.ts';
import type { MacroParameter, SourceFile } from '../types.ts';
import type { Directives } from './index.ts';

const MACRO: Block = { openers: ['.macro'], closers: ['.endm', '.endmacro'] };
const REPETITION: Block = { openers: ['.rept', '.rep', '.irp', '.irpc'], closers: ['.endr'] };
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

/** What a call gave, where its arguments take nothing from symbols. */
interface Expansion {
  readonly template: Template;
  readonly size: number;
  readonly text: Text;
}

export function callMacro(asm: Assembler, macro: Macro): void {
  const { macros, kept } = asm;
  const { values } = macros;
  const place = asm.place(asm.line.at++);
  const template = macro.templateIn(values.alternate, asm.pass.sparesKeywords);
  let expansion = kept?.expansion as Expansion | undefined;
  if (expansion?.template === template) {
    asm.charge(macro.lines + 1, expansion.size, place);
  } else {
    const { reads } = asm.symbols;
    values.readCall(macro);
    const size = expandedSize(template, values);
    checkGrowth(macro, size, place);
    asm.charge(macro.lines + 1, size, place);
    expansion = { template, size, text: macros.expander.expand(template, values, size, macros.calls, macro.calls) };
    if (kept && !template.counts && asm.symbols.reads === reads) kept.expansion = expansion;
  }
  macros.calls++;
  macro.calls++;
  asm.enter(expansion.text, { kind: 'macro', name: macro.name, place }).conditionals = asm.conditionals.length;
}

/** Reads the first line of a block. Where that is wrong the body must still be taken, or else it would be run. */
function readHead<Head>(asm: Assembler, read: (asm: Assembler) => Head): Head | undefined {
  try {
    const head = read(asm);
    asm.expectEnd();
    return head;
  } catch (error) {
    return asm.recover(error);
  }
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
  const head = readHead(asm, () => ({ word: asm.name(), parameters: readParameters(asm) }));
  const { body, lines } = asm.takeBody(MACRO);
  if (!head) return;
  const { word, parameters } = head;
  if (word.macro) throw new Refusal(`the macro ${word.text} is already defined`, place);
  // It may take the place of an instruction.
  if (word.directive === false) asm.instructions.forget();
  const macro = new Macro(word.text, parameters, body, lines);
  asm.chargeRecord(place);
  word.macro = macro;
  asm.macros.all.push({ macro, place });
}

/** A repetition has a count, or a parameter with a value for each round. */
interface Rounds {
  readonly parameter: string | undefined;
  readonly count: number;
  readonly values: readonly Uint8Array[] | undefined;
}

function repetition(name: string, readRounds: (asm: Assembler) => Rounds): (asm: Assembler) => void {
  return (asm) => {
    const { kept } = asm;
    const place = asm.place(asm.directive);
    const rounds = readHead(asm, readRounds);
    const { body, lines } = asm.takeBody(REPETITION);
    if (!rounds) return;
    const parameters = rounds.parameter
      ? [{ name: rounds.parameter, default: '', required: false, vararg: false }]
      : [];
    const macro = (kept?.repetition as Macro | undefined) ?? new Macro(name, parameters, body, lines);
    if (kept) kept.repetition = macro;
    asm.charge(rounds.count * lines, rounds.count * (body.end - body.start), place);
    if (rounds.count > 0 && lines > 0) repeat(asm, macro, rounds, place);
  };
}

function repeat(asm: Assembler, macro: Macro, { count, values }: Rounds, place: Place): void {
  const { macros } = asm;
  const { calls } = macros;
  const template = macro.templateIn(macros.values.alternate, asm.pass.sparesKeywords);
  let round = 0;
  function again(): Text | undefined {
    if (round++ === count) return undefined;
    if (!values && template.pieces.length === 3) return macro.body;
    const bytes = values?.[round - 1];
    const value = bytes ? { bytes, bounds: [0, bytes.length] } : NO_ARGUMENTS;
    const size = expandedSize(template, value);
    checkGrowth(macro, size, place);
    if (bytes) asm.charge(0, size, place);
    return macros.expander.expand(template, value, size, calls, round - 1);
  }
  const text = again() as Text;
  // A body that is sure to come again gets its memo at once.
  if (count > 2 && text === macro.body) text.visits++;
  const frame = asm.enter(text, { kind: 'repeat', name: macro.name, place });
  frame.conditionals = asm.conditionals.length;
  frame.again = again;
}

function readCount(asm: Assembler): Rounds {
  return { parameter: undefined, count: asm.range('the count', 0, Number.MAX_SAFE_INTEGER), values: undefined };
}

function readValues(asm: Assembler): Rounds {
  const { line } = asm;
  const parameter = asm.name().text;
  const values: Uint8Array[] = [];
  for (asm.expect(COMMA); line.kind() !== END; line.skip(COMMA)) values.push(asm.macros.values.readBytes());
  return { parameter, count: values.length, values };
}

function readCharacters(asm: Assembler): Rounds {
  const { parameter, count, values: [bytes = NO_ARGUMENTS.bytes] = [] } = readValues(asm);
  if (count > 1) asm.fail('.irpc takes one word or string', asm.directive);
  const values = [...textOf(bytes, 0, bytes.length)].map((character) => utf8Bytes(character));
  return { parameter, count: values.length, values };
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
  '.rept': repetition('.rept', readCount),
  '.rep': repetition('.rept', readCount),
  '.irp': repetition('.irp', readValues),
  '.irpc': repetition('.irpc', readCharacters),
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
