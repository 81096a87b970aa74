// What can be typed at the end of a command's line.
import { PROCESSORS } from '../model/processors.ts';
import { STDOUT, writeText } from '../node/stdio.ts';
import type { Flags } from './flags.ts';
import { EXIT, type ExitStatus } from './messages.ts';

/** As a command's first argument, asks it for its candidates. The words after its name follow, between blanks. */
export const COMPLETE = '--complete=';

/** The usual ones. Any other that starts with amdgcn is taken too. */
const TRIPLES = ['amdgcn', 'amdgcn-amd-amdhsa', 'amdgcn-amd-amdpal', 'amdgcn-mesa-mesa3d'];

export type Candidate = readonly [word: string, help: string];

/** Prints those that the last word begins, each with a tab and its help. Given none, the shell offers files. */
export function offer(candidates: readonly Candidate[], words: readonly string[]): ExitStatus {
  const start = words[words.length - 1];
  const fitting = candidates.filter(([word]) => word.startsWith(start));
  writeText(STDOUT, fitting.map(([word, help]) => `${word}\t${help}\n`).join(''));
  return EXIT.fine;
}

export function candidatesFor(flags: Flags, usage: string, words: readonly string[]): Candidate[] {
  const [word, previous = ''] = [...words].reverse();
  const [spelling] = word.split('=');
  if (spelling !== word)
    return prefixed(`${spelling}=`, valuesAfter(flags, spelling, word.slice(spelling.length + 1)) ?? []);
  const values = valuesAfter(flags, previous, word);
  if (values) return values;
  if (!word.startsWith('-')) return valuesOf(usage.split(/\.\.\.| /)[0]);
  return Object.entries(flags).flatMap(([name, { short, help }]): Candidate[] => {
    // LLVM's spelling, with one dash, is offered once it has been begun.
    const dashes = /^-\w\w/.test(word) ? '-' : '--';
    const spellings = [name !== short && dashes + name, short && `-${short}`];
    return spellings.flatMap((one) => (one ? [[one, help]] : []));
  });
}

function prefixed(prefix: string, candidates: readonly Candidate[]): Candidate[] {
  return candidates.map(([word, help]) => [prefix + word, help]);
}

/** Undefined unless `spelling` is a flag that takes a value. `begun` is what has been typed of that value. */
function valuesAfter(flags: Flags, spelling: string, begun: string): Candidate[] | undefined {
  const typed = /^--?(.+)/.exec(spelling)?.[1];
  const [name, flag] = Object.entries(flags).find(([name, { short }]) => typed && [name, short].includes(typed)) ?? [];
  if (!flag?.value) return undefined;
  if (!flag.choices) return valuesOf(name === 'mcpu' || name === 'since' ? 'TARGET' : flag.value);
  const listed = flag.repeats ? begun.slice(0, begun.lastIndexOf(',') + 1) : '';
  return flag.choices.map((choice) => [listed + choice, '']);
}

/** `placeholder` is what --help calls a value: `TARGET`, `asm|obj|null`, `FILE`. */
function valuesOf(placeholder: string): Candidate[] {
  if (/^[a-z]+$|\w\|\w/.test(placeholder)) return placeholder.split('|').map((word) => [word, '']);
  if (placeholder === 'TRIPLE') return TRIPLES.map((triple) => [triple, '']);
  if (placeholder !== 'TARGET') return [];
  const targets = new Map<string, string>();
  for (const { name, architecture, products } of PROCESSORS) {
    targets.set(name, products.join(', ') || architecture.name).set(architecture.name, 'architecture');
    for (const product of products) if (/^\w+$/.test(product)) targets.set(product.toLowerCase(), name);
  }
  return [...targets];
}
