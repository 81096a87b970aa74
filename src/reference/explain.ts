// Decides what a query is: a name, a line of source, or words to search for.

import { InputError, UsageError } from '../base/errors.ts';
import { distinct } from '../base/group.ts';
import { MAX_QUERY_LENGTH } from '../base/limits.ts';
import { nearest } from '../base/nearest.ts';
import type { Mode } from '../codec/machine.ts';
import { hasDescriptions, searchInstructions } from '../describe/instructions.ts';
import { firstSentence } from '../describe/meaning.ts';
import { type Processor, processorNamed } from '../model/processors.ts';
import { namesOf, type Speaker, shortList, speakersFor } from './audience.ts';
import { explainInstruction, holdersOf, withoutSuffix } from './explain-instruction.ts';
import { explainLine, instructionIn } from './explain-line.ts';
import { glossary, termsFor } from './explain-term.ts';
import type { Explanation, SearchExplanation } from './records.ts';
import { mnemonicOf } from './rows.ts';

const MOST_RESULTS = 20;
const MOST_SUGGESTIONS = 12;
const MOST_SLIPS = 3;

function suggestionsFor(speakers: readonly Speaker[], word: string): string[] {
  // Neighbouring instruction sets have nearly the same names, so the last of each architecture stands for it.
  const tables = distinct([...speakers].reverse(), ({ machine }) => machine.processor.architecture).map(
    ({ machine }) => machine.table,
  );
  const names = new Set(glossary().map(({ name }) => name));
  for (const table of tables) for (const name of table.spellings()) names.add(name);
  const longer = word.includes('_')
    ? [...names].filter((name) => name.startsWith(word) || name.includes(`_${word}`))
    : [];
  if (longer.length) return longer.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).slice(0, MOST_SUGGESTIONS);
  return Array.from({ length: MOST_SLIPS }, () => {
    const slip = nearest(word, names);
    return slip !== undefined && names.delete(slip) ? slip : [];
  }).flat();
}

function search(speakers: readonly Speaker[], query: string, first: string): SearchExplanation {
  const isa = speakers.length === 1 ? { isa: speakers[0].machine.table.name } : {};
  const isName = first.includes('_');
  const instructions = hasDescriptions() && !isName ? searchInstructions(query, isa) : [];
  const words =
    query
      .toLowerCase()
      .match(/[a-z\d]{3,}/g)
      ?.slice(0, 16) ?? [];
  const patterns = words.map((word) => new RegExp(`\\b${word}`, 'i'));
  const terms =
    isName || !words.length ? [] : glossary().filter(({ summary }) => patterns.every((one) => one.test(summary)));
  const results = [
    ...instructions.slice(0, MOST_RESULTS).map(({ mnemonic, summary }) => ({ name: mnemonic, summary })),
    ...terms.slice(0, MOST_RESULTS / 4),
  ];
  const suggests = isName || (results.length === 0 && first === query.toLowerCase());
  return {
    kind: 'search',
    query,
    suggestions: suggests ? suggestionsFor(speakers, withoutSuffix(first)) : [],
    results: results.map(({ name, summary }) => ({ name, summary: firstSentence(summary) })),
    more: instructions.length + terms.length - results.length,
  };
}

/** Where a name that one processor lacks can be found. */
function refuseForeign(speaker: Speaker, name: string, isOneWord: boolean): void {
  const others = speakersFor(undefined, {});
  const { name: own } = speaker.machine.processor;
  const holders = holdersOf(others, withoutSuffix(name));
  const owners = holders.length
    ? namesOf(
        holders
          .filter(({ speaker: { machine } }) => mnemonicOf(machine, withoutSuffix(name)))
          .map((one) => one.speaker),
      )
    : [];
  if (owners.includes(own)) throw new InputError(`${name} does not run in wave${speaker.machine.wave64 ? 64 : 32}`);
  const processors = owners.length || !isOneWord ? owners : termsFor(others, name).flatMap((term) => term.processors);
  const here = holders.find((one) => one.speaker.machine.table === speaker.machine.table);
  if (processors.length) {
    throw new InputError(
      `${own} has no ${name}; it is on ${shortList(distinct(processors))}${here ? `. Here it is called ${here.mnemonic}` : ''}`,
    );
  }
}

/** Queries that another command answers. */
function refuseMisdirected(text: string): void {
  if (/^((0x)?[\da-f]{8}([\s,]+|$))+$/i.test(text)) {
    throw new InputError(`this looks like machine code; try 'gfxisa decode ${text} --mcpu TARGET'`);
  }
  const target = processorNamed(text.toLowerCase())?.name;
  if (target) {
    throw new InputError(`${target} is a target; try 'gfxisa targets --mcpu ${target}' or 'gfxisa syntax ${target}'`);
  }
}

export function explain(query: string, only: Processor | undefined, mode: Mode): Explanation {
  if (query.length > MAX_QUERY_LENGTH) throw new InputError(`the text is longer than ${MAX_QUERY_LENGTH} characters`);
  const text =
    instructionIn(query)
      .replace(/(;|\/\/).*/, '')
      .trim() || query.trim();
  if (!text) throw new UsageError('give a name, a line of source, or words to search for');
  if (/\S\s*[\r\n]\s*\S/.test(query.trim())) throw new UsageError('give one line at a time');
  const speakers = speakersFor(only, mode);
  if (speakers.length === 0)
    throw new Error("no target is loaded: await loadTarget('gfx942'), or import 'gfxisa/targets/gfx942'");
  const first = (/^\S+/.exec(text) as RegExpExecArray)[0].toLowerCase();
  const isOneWord = first.length === text.length;
  if (isOneWord) {
    const instruction = explainInstruction(speakers, first);
    if (instruction) return instruction;
    const terms = termsFor(speakers, text);
    if (terms.length) return { kind: 'term', name: text, terms };
  } else {
    const knowing = speakers.filter(({ machine }) => mnemonicOf(machine, withoutSuffix(first)));
    // `exp` and `export` are also plain words, with which a search may start.
    if (knowing.length && (first.includes('_') || text.includes(','))) return explainLine(knowing, query, mode);
  }
  if (only && (isOneWord || first.includes('_'))) refuseForeign(speakers[0], first, isOneWord);
  refuseMisdirected(text);
  return search(speakers, query.trim(), first.replace(/\*$/, ''));
}
