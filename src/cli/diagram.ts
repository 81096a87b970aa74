import type { Instruction } from '../syntax/instruction.ts';
import { formatColumns } from './columns.ts';

/** An instruction for people: its text, its bits field by field, and what it does with each operand. */
export function describeInstruction(instruction: Instruction): string {
  const { name, encoding, size, offset, words, pair } = instruction;
  const identity = [name, pair?.name, encoding, `${size} bytes at offset ${offset}`].filter(Boolean).join(', ');
  const diagrams = words.map((_, index) => drawWord(instruction, index));
  const operands = [...instruction.operands, ...(pair?.operands ?? [])].map((operand) => [
    operand.text,
    operand.implicit ? 'implicit' : (operand.field ?? ''),
    [operand.read && 'read', operand.written && 'written'].filter(Boolean).join(' and '),
    [operand.width && `${operand.width} bits`, operand.format].filter(Boolean).join(', '),
  ]);
  const tables = [operands, factsOf(instruction)].filter((rows) => rows.length > 0);
  const parts = [...diagrams, ...tables.map((rows) => formatColumns(rows, '  '))];
  return [`${instruction.text}\n  ${identity}\n`, ...parts].join('\n');
}

function factsOf({ aliases, modifiers, reads, writes, indirect, group, flow, problem }: Instruction): string[][] {
  const destination = flow.target === null ? '' : ` to offset ${flow.target}`;
  const facts = [
    ['problem', problem ?? ''],
    ['modifiers', modifiers.map(({ text }) => text).join(' ')],
    ['reads', reads.join(' ')],
    ['writes', writes.join(' ')],
    ['indexed', indirect ? 'a register is chosen at run time' : ''],
    ['flow', flow.kind === 'next' ? '' : flow.kind + destination],
    ['unit', group ?? ''],
    ['aliases', aliases.join(' ')],
  ];
  return facts.filter(([, value]) => value !== '');
}

/** One box for each field in a word, highest bits first. Bits that belong to no field have a box with no name. */
function drawWord({ words, fields }: Instruction, index: number): string {
  const owners: (typeof fields)[number][] = Array.from({ length: 32 });
  for (const field of fields) {
    for (const { offset, bits } of field.ranges) {
      const low = offset - 32 * index;
      owners.fill(field, Math.max(0, low), Math.max(0, low + bits));
    }
  }
  const digits = Number.parseInt(words[index], 16).toString(2).padStart(32, '0');
  const boxes: string[][] = [];
  for (let high = 31, low = high; high >= 0; high = --low) {
    while (low > 0 && owners[low - 1] === owners[high]) low--;
    const bits = digits.slice(31 - high, 32 - low);
    const place = [...new Set([high, low])].map((bit) => bit + 32 * index).join(':');
    const box = [place, owners[high]?.name ?? '', bits, String(Number.parseInt(bits, 2))];
    const width = Math.max(...box.map((cell) => cell.length));
    boxes.push(box.map((cell) => cell.padEnd(width)));
  }
  const row = (line: number, bar: string): string => ['', ...boxes.map((box) => box[line]), ''].join(bar).trimEnd();
  const [margin, word] = [' '.repeat(11), `  ${words[index]} `];
  return `${margin}${row(0, ' ')}\n${margin}${row(1, '|')}\n${word}${row(2, '|')}\n${margin}${row(3, '|')}\n`;
}
