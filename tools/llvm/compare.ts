// Compares random and mutated instructions with llvm-mc, both ways, and fails on a kind of difference that is not listed.
// Usage: tsx tools/llvm/compare.ts PROCESSOR [COUNT] [SEED]
import { machineFor } from '../../src/codec/machine.ts';
import type { Words } from '../../src/model/bits.ts';
import { registerTable } from '../../src/model/tables.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { Encoder } from '../../src/syntax/encoder.ts';
import { textOfWords } from '../../src/syntax/problems.ts';
import { compileTables } from '../isa/compile.ts';
import { type Difference, knownDifference } from './known-differences.ts';
import { llvmAssemble, llvmDisassemble } from './oracle.ts';
import { Samples } from './samples.ts';

const BATCH = 5000;
const [name, count = '1000000', seed = '1'] = process.argv.slice(2);
for (const [table, bytes] of compileTables()) registerTable(table, bytes);
const { processor } = parseMcpu(name);
const hasHalves = processor.architecture.generation >= 11;
const machine = machineFor(processor, { halves: hasHalves ? 'always' : 'never' });
const encoder = new Encoder(machine);
const samples = new Samples(machine, Number(seed));
const flags = [`-mcpu=${name}`, ...(hasHalves ? ['-mattr=+real-true16'] : [])];
const kinds = new Map<string, { count: number; example: string }>();
const totals = { disassembled: 0, assembled: 0 };

const hexOf = (words: Words): string => Buffer.from(words.slice().buffer).toString('hex');
/** What is left of a text without its particular numbers and mnemonic. */
const outline = (text: string): string => text.replace(/0x[\da-f]+|\b[sva]?\d+|\b[sv]_\w+/g, '#');

/** Differences that are not listed are grouped by `detail`. */
function note(difference: Difference, detail: string | undefined, words = ''): void {
  const listed = knownDifference(difference);
  if (!listed) process.exitCode = 1;
  const name = listed ? `listed: ${listed}` : `${difference.way}: ${detail}`;
  const example = [difference.line, difference.answer, words].filter(Boolean).join('\n    ');
  const known = kinds.get(name) ?? { count: 0, example };
  known.count++;
  kinds.set(name, known);
}

function encode(line: string): string | undefined {
  const bytes = Buffer.from(line);
  const size = encoder.encode(bytes, 0, bytes.length);
  return size > 0 ? hexOf(encoder.words.subarray(0, size)) : undefined;
}

const encodingOf = (words: Words): string | undefined =>
  machine.matcher.formOf(machine.matcher.find(words[0], words[1], words[2]))?.encoding.name;

/** Only words that come back from their own text: on others LLVM is as likely to crash as to answer. */
function compareTexts(all: readonly { words: Words; text: string }[]): void {
  const exact = all.filter(({ words, text }) => encode(text) === hexOf(words));
  const texts = llvmDisassemble(
    flags,
    exact.map(({ words }) => words),
  );
  totals.disassembled += exact.length;
  for (const [i, { words, text }] of exact.entries()) {
    if (texts[i] === text) continue;
    const way = texts[i] ? 'another text' : 'LLVM cannot disassemble';
    note({ way, line: text, answer: texts[i] ?? '' }, encodingOf(words), hexOf(words));
  }
}

function compareBytes(lines: readonly string[]): void {
  totals.assembled += lines.length;
  for (const [i, theirs] of llvmAssemble(flags, lines).entries()) {
    const ours = encode(lines[i]);
    // LLVM takes any unknown word for a symbol, and leaves a fixup for it.
    if (ours === theirs.hex || /[^\da-f]/.test(theirs.hex ?? '')) continue;
    if (!ours && /is neither a number|has no value/.test(encoder.error.message)) continue;
    const [line, { message }, encoding] = [lines[i], encoder.error, encodingOf(encoder.words)];
    if (!ours) note({ way: 'only LLVM accepts', line, answer: message }, outline(message));
    else if (!theirs.hex) note({ way: 'only LLVM refuses', line, answer: theirs.text }, `${theirs.text}: ${encoding}`);
    else note({ way: 'other bytes', line, answer: `${ours}, LLVM: ${theirs.hex}` }, encoding);
  }
}

for (let done = 0; done < Number(count); done += BATCH) {
  const decoded = Array.from({ length: BATCH }, () => {
    const words = samples.words();
    const size = machine.matcher.measure(new DataView(words.buffer), 0, words.byteLength);
    return { words: words.slice(0, size / 4), text: textOfWords(machine, words, size) };
  }).filter(({ text }) => !text.startsWith('.'));
  if (processor.architecture.generation >= 8) compareTexts(decoded);
  const lines = decoded.map(({ text }) => text.replaceAll('/*invalid*/', ''));
  compareBytes(lines.map((line, i) => (i % 3 ? line : samples.mutate(line, lines[samples.below(lines.length)]))));
}

const sorted = [...kinds].sort(([, a], [, b]) => b.count - a.count);
for (const [kind, { count: times, example }] of sorted) console.log(`${times} ${kind}\n    ${example}`);
const differing = sorted.reduce((sum, [, kind]) => sum + kind.count, 0);
console.log(`${name}: ${totals.disassembled} disassembled, ${totals.assembled} assembled, ${differing} differ`);
