import { nearest } from '../../base/nearest.ts';
import { textOf, type Word } from '../../lexer/words.ts';
import type { Assembler } from '../assembler.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATA } from './data.ts';
import { DEBUG } from './debug.ts';
import { KERNEL } from './kernel.ts';
import { KERNEL_CODE } from './kernel-code.ts';
import { MACROS } from './macros.ts';
import { NOTES } from './notes.ts';
import { PADDING } from './padding.ts';
import { SECTIONS } from './sections.ts';
import { SYMBOLS } from './symbols.ts';

/** Reads a directive's operands, and does what it says. */
export type Directives = Readonly<Record<string, (asm: Assembler) => void>>;

interface Directive {
  readonly run: (asm: Assembler) => void;
  /** Whether it only steers which lines are read, and so is no part of the expanded program. */
  readonly steers: boolean;
}

/** The last so many. A search through all for each unknown name would grow with the square of the source. */
const MACROS_TO_SUGGEST = 200;
const STEERING = [CONDITIONALS, MACROS];
const TABLES = [...STEERING, SYMBOLS, SECTIONS, DATA, PADDING, DEBUG, KERNEL, KERNEL_CODE, NOTES];

export function directiveNames(): string[] {
  return TABLES.flatMap((table) => Object.keys(table));
}

/** False for a word that can only be an instruction. */
export function directiveFor(written: string): Directive | false {
  if (written[0] !== '.') return false;
  const name = written.toLowerCase();
  const table = TABLES.find((each) => name in each);
  return { run: table?.[name] ?? refuseUnknown, steers: STEERING.includes(table as Directives) };
}

function refuseUnknown(asm: Assembler): void {
  const name = asm.line.words[asm.directive].text;
  if (name.startsWith('.amdhsa_'))
    asm.fail(`${name} belongs between .amdhsa_kernel and .end_amdhsa_kernel`, asm.directive);
  const guess = nearest(name, [
    ...directiveNames(),
    ...asm.macros.all.slice(-MACROS_TO_SUGGEST).map(({ macro }) => macro.name),
  ]);
  asm.fail(`unknown directive ${name}${guess && guess !== name ? `; did you mean ${guess}?` : ''}`, asm.directive);
}

export function runDirective(asm: Assembler, word: Word): void {
  const { run, steers } = word.directive as Directive;
  const { line } = asm;
  const start = line.starts[line.at++];
  run(asm);
  if (steers) return;
  asm.expectEnd();
  // The target is the first line of any text.
  if (word.text !== '.amdgcn_target') asm.options.listener?.text(echoOf(asm, word.text, start));
}

/** LLVM puts a tab between a directive and its operands, and a space in those of the target. */
function echoOf({ line, directive, lineStart }: Assembler, name: string, start: number): string {
  if (start < lineStart) return `\t${textOf(line.source, start, line.ends[line.count - 1])}`;
  const operands = line.text(directive + 1);
  if (name === '.set') return `.set ${operands}`;
  return `\t${name}${operands && (name.startsWith('.amd') ? ' ' : '\t')}${operands}`;
}
