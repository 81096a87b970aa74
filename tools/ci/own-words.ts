// Checks that no description shares a long run of words with AMD's text.
// Usage: tsx tools/ci/own-words.ts FILE...   (AMD's XML, or any other text). Build first.
import { readFileSync } from 'node:fs';

/** Shorter runs are the terms of the trade, such as "two signed 32 bit integers and". */
const RUN = 9;

function runsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return words.slice(RUN - 1).map((_, i) => words.slice(i, i + RUN).join(' '));
}

const paths = process.argv.slice(2);
if (paths.length === 0) throw new Error('name the files to compare with');

const ours = new Map<string, string>();
const lines = readFileSync('dist/tables/descriptions.txt', 'latin1').split('\n').slice(1, -1);
for (const [mnemonic, , ...texts] of lines.map((line) => line.split('\t'))) {
  for (const run of texts.flatMap(runsOf)) ours.set(run, mnemonic);
}

// Most lines of the XML are repeated many times, and are only tags.
const theirs = new Set(paths.flatMap((path) => readFileSync(path, 'utf8').split('\n')));
const shared = new Set([...theirs].flatMap(runsOf).filter((run) => ours.has(run)));
for (const run of shared) console.log(`${ours.get(run)}: ${run}`);
console.log(`${lines.length} descriptions share ${shared.size} runs of ${RUN} words with ${paths.length} files`);
process.exitCode = shared.size > 0 ? 1 : 0;
