// Finds instructions by name, or by what they do.
import { MAX_QUERY_WORDS } from '../base/limits.ts';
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

const FILLERS = ' a an the of to in into on for from by with is it do does how what which i instruction instructions ';

/** Words that the descriptions put differently, as patterns. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['int', 'integer'],
  ['thread', 'lane'],
  ['warp', 'wave'],
  ['wavefront', 'wave'],
  ['popcnt', 'popcount'],
  ['divide', 'division|div(?![a-z])'],
  ['signaling', 'signalling'],
  ['color', 'colour'],
]);

const ENDINGS = '(?:ications?|isons?|ations?|itions?|ions?|ing|ies|ied|es|ed|[esy])';

/** Matches all forms of a word: `multiplies`, `multiply` and `multiplication` share the stem `multipl`. */
function patternOf(word: string): string {
  const cut = word.replace(new RegExp(`${ENDINGS}$`), '');
  const stem = cut.length < 3 ? word : cut.replace(/([gmnpt])\1$/, '$1');
  // A short stem begins too many other words: `sin` is not `single`.
  const own = stem.length > 3 ? stem : `${stem}${ENDINGS}?(?![a-z])`;
  return SYNONYMS.has(word) ? `(?:${SYNONYMS.get(word)}|${own})` : own;
}

function wordsOf(query: string): string[] {
  const words = query.toLowerCase().match(/\d+-bit|[a-z\d]+/g) ?? [];
  return [...new Set(words.filter((word) => !FILLERS.includes(` ${word} `)))].slice(0, MAX_QUERY_WORDS);
}

/** A match counts more in the mnemonic or the first sentence, most as its verb, and where the words keep their order. */
function scoreOf({ mnemonic, summary }: InstructionDescription, words: readonly RegExp[], phrase: RegExp): number {
  const [opening] = summary.split('. ', 1);
  const places = words.map((word) => opening.search(word));
  let score = phrase.test(opening) ? 6 : phrase.test(summary) ? 4 : 0;
  for (const [i, place] of places.entries()) {
    if (words[i].test(mnemonic)) score += 2;
    if (place >= 0) score += place === 0 ? 4 : 3;
    if (i > 0 && places[i - 1] >= 0 && place > places[i - 1]) score += 2;
  }
  // A name that is the query's one word and no more, such as `s_barrier`.
  if (words.length === 1 && mnemonic.replace(/^[a-z]+_/, '').replace(words[0], '') === '') score += 12;
  // Of equal matches, the plainest instruction is the likeliest to be meant.
  return score - mnemonic.split('_').length / 4 - opening.length / 200;
}

/**
 * The instructions whose names and descriptions hold every word of the query, best first and each mnemonic once. If
 * none does, those that hold the most words, provided that this is over half of them.
 */
export function searchInstructions(query: string, { isa, limit }: SearchOptions = {}): InstructionDescription[] {
  const sources = wordsOf(query).map(patternOf);
  const words = sources.map((source) => new RegExp(`(?<![a-z\\d]|\\d-)${source}`, 'i'));
  const phrase = new RegExp(`\\b${sources.join('[a-z]*[ -](?:(?:of|to|into) )?(?:(?:an?|the) )?')}`, 'i');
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
    // The meanings of one mnemonic are neighbours. The commonest stands for all, or else the newest, which comes last.
    const rival = found.at(-1)?.mnemonic === description.mnemonic ? found.pop() : undefined;
    found.push(rival && rival.isas.length > description.isas.length ? rival : description);
  }
  return found
    .map((description) => ({ description, score: scoreOf(description, words, phrase) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ description }) => description);
}
