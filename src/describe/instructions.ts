// Finds instructions by name, or by what they do.
import { descriptionLines, type InstructionDescription, parseDescription } from '../model/descriptions.ts';

export {
  describeInstruction,
  descriptionsOf,
  hasDescriptions,
  type InstructionDescription,
} from '../model/descriptions.ts';

export interface SearchOptions {
  /** Only this instruction set: a processor's `isa`. */
  readonly isa?: string;
  readonly limit?: number;
}

/** More words than these in a query are ignored. */
const MAX_QUERY_WORDS = 16;

const FILLERS = ' a an the of to in into on for from by with is it do does how what which i instruction instructions ';

/** The start that a word's forms share: `multiplies`, `multiply` and `multiplication` all give `multipl`. */
function stemOf(word: string): string {
  const stem = word.replace(/(ications?|isons?|ations?|itions?|ions?|ing|ies|ied|es|ed|[esy])$/, '');
  return stem.length < 3 ? word : stem.replace(/([gmnpt])\1$/, '$1');
}

function wordsOf(query: string): string[] {
  const words = query.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return [...new Set(words.filter((word) => !FILLERS.includes(` ${word} `)))].slice(0, MAX_QUERY_WORDS);
}

/** A match counts more in the mnemonic or the first sentence, and where the words stand together. */
function scoreOf({ mnemonic, summary }: InstructionDescription, words: readonly RegExp[], phrase: RegExp): number {
  const [opening] = summary.split('. ', 1);
  const places = words.map((word) => (word.test(mnemonic) ? 2 : 0) + (word.test(opening) ? 3 : 0));
  const together = phrase.test(opening) ? 6 : phrase.test(summary) ? 4 : 0;
  // Of equal matches, the plainest instruction is the likeliest to be meant.
  const plainness = -mnemonic.split('_').length / 4 - opening.length / 200;
  return places.reduce((sum, place) => sum + place, together + plainness);
}

/**
 * The instructions whose names and descriptions hold every word of the query, best first and each mnemonic once. If
 * none does, those that hold the most words, provided that this is over half of them.
 */
export function searchInstructions(query: string, { isa, limit }: SearchOptions = {}): InstructionDescription[] {
  const sources = wordsOf(query).map((word) => (word.length < 3 ? `${word}(?![a-z\\d])` : stemOf(word)));
  const words = sources.map((source) => new RegExp(`(?<![a-z\\d])${source}`, 'i'));
  const phrase = new RegExp(`\\b${sources.join('[a-z]*[ -](?:(?:an?|the|of|to) )?')}`, 'i');
  let needed = (words.length >> 1) + 1;
  let found: InstructionDescription[] = [];
  for (const line of descriptionLines()) {
    let held = words.length;
    for (let i = 0; i < words.length && held >= needed; i++) if (!words[i].test(line)) held--;
    if (held < needed) continue;
    const description = parseDescription(line);
    if (isa !== undefined && !description.isas.includes(isa)) continue;
    if (held > needed) found = [];
    needed = held;
    // The meanings of one mnemonic are neighbours, and the newest comes last.
    if (found.at(-1)?.mnemonic === description.mnemonic) found.pop();
    found.push(description);
  }
  return found
    .map((description) => ({ description, score: scoreOf(description, words, phrase) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ description }) => description);
}
