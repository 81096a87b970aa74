import { hex } from '../base/hex.ts';
import type { Place } from '../spec/listing.ts';
import { fieldBoxes } from '../syntax/field-boxes.ts';
import type { Instruction } from '../syntax/instruction.ts';
import type { OperandInfo } from '../syntax/records.ts';
import { plain, table } from './spec/table.ts';

/** What is shown of a record, from the built-in decoder or from a specification. */
export interface Shown
  extends Pick<
      Instruction,
      | 'name'
      | 'encoding'
      | 'size'
      | 'words'
      | 'text'
      | 'fields'
      | 'modifiers'
      | 'indirect'
      | 'group'
      | 'flow'
      | 'problem'
      | 'description'
    >,
    Place {
  readonly formula?: string | null;
  readonly aliases: readonly string[];
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly operands: readonly OperandInfo[];
  readonly pair: Pick<Shown, 'name' | 'operands' | 'description'> | null;
}

export interface Placed extends Shown {
  readonly offset: number;
}

/** The text of an instruction, what it is, and where. `drawMeaning` goes on from there. */
export function drawHeading(instruction: Placed, { address, label }: Place): string {
  const { name, encoding, size, offset, pair, text } = instruction;
  const place = size > 0 && `${size} bytes at ${address === undefined ? `offset ${offset}` : hex(address)}`;
  const identity = [name, pair?.name, encoding, place].filter(Boolean).join(', ');
  return `${offset > 0 ? '\n' : ''}${label ? `${plain(label)}:\n` : ''}${plain(text)}\n  ${plain(identity)}\n`;
}

/** What an instruction does, its bits field by field, and what it does with each operand. */
export function drawMeaning(instruction: Shown): string {
  const { words, pair } = instruction;
  const diagrams = words.map((_, index) => drawWord(instruction, index));
  const operands = [...instruction.operands, ...(pair?.operands ?? [])].map((operand) => [
    operand.text,
    operand.implicit ? 'implicit' : (operand.field ?? ''),
    [operand.read && 'read', operand.written && 'written'].filter(Boolean).join(' and '),
    [operand.width && `${operand.width} bits`, operand.format].filter(Boolean).join(', '),
  ]);
  const tables = [operands, factsOf(instruction)].filter((rows) => rows.length > 0);
  const parts = [...diagrams, ...tables.map((rows) => table(rows, '  '))];
  const about = [instruction.description, instruction.formula, pair?.description].flatMap((line) =>
    line ? `  ${plain(line)}\n` : [],
  );
  return [about.join(''), ...parts].join('\n');
}

function destinationOf({ flow, branchTarget }: Shown): string {
  if (flow.target === null) return '';
  if (!branchTarget) return ` to offset ${flow.target}`;
  const { label, address, index } = branchTarget;
  const where = index === null ? 'outside the listing' : `instruction ${index}`;
  return ` to ${[label, address === null ? `offset ${flow.target}` : hex(address), where].filter(Boolean).join(', ')}`;
}

function factsOf(instruction: Shown): string[][] {
  const { aliases, modifiers, reads, writes, indirect, group, flow, problem } = instruction;
  const facts = [
    ['problem', problem ?? ''],
    ['modifiers', modifiers.map(({ text }) => text).join(' ')],
    ['reads', reads.join(' ')],
    ['writes', writes.join(' ')],
    ['indexed', indirect ? 'a register is chosen at run time' : ''],
    ['flow', flow.kind === 'next' ? '' : flow.kind + destinationOf(instruction)],
    ['unit', group ?? ''],
    ['aliases', aliases.join(' ')],
  ];
  return facts.filter(([, value]) => value !== '');
}

/** One box for each field in a word, highest bits first. Bits that belong to no field have a box with no name. */
function drawWord(instruction: Shown, index: number): string {
  const boxes = fieldBoxes(instruction, index).map(({ name, high, low, digits }) => {
    const box = [[...new Set([high, low])].join(':'), plain(name), digits, String(Number.parseInt(digits, 2))];
    const width = Math.max(...box.map((cell) => cell.length));
    return box.map((cell) => cell.padEnd(width));
  });
  const row = (line: number, bar: string): string => ['', ...boxes.map((box) => box[line]), ''].join(bar).trimEnd();
  const [margin, word] = [' '.repeat(11), `  ${instruction.words[index]} `];
  return `${margin}${row(0, ' ')}\n${margin}${row(1, '|')}\n${word}${row(2, '|')}\n${margin}${row(3, '|')}\n`;
}
