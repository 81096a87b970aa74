// The reference of a target: its index, and the explanation of each entry.

import { InputError } from '../../src/base/errors.ts';
import { distinct } from '../../src/base/group.ts';
import { perMachine } from '../../src/codec/machine.ts';
import { describeInstruction } from '../../src/describe/instructions.ts';
import { firstSentence } from '../../src/describe/meaning.ts';
import type { Block } from '../../src/reference/document.ts';
import { explain } from '../../src/reference/explain.ts';
import { glossary, termsFor } from '../../src/reference/explain-term.ts';
import { explanationDocument } from '../../src/reference/explanation-document.ts';
import { matrixNames } from '../../src/reference/matrix-document.ts';
import { mnemonicsOf } from '../../src/reference/rows.ts';
import { machineOf } from './inspect.ts';

export interface IndexEntry {
  readonly name: string;
  readonly summary: string;
}

export interface Article {
  readonly blocks: readonly Block[];
  /** A line to try in the playground. */
  readonly example: string | undefined;
  /** The matrices whose elements can be shown. */
  readonly matrices: readonly string[];
}

const indexOf = perMachine((machine): IndexEntry[] => {
  const instructions = mnemonicsOf(machine).map((name) => ({
    name,
    summary: describeInstruction(machine.table.name, name)?.summary ?? '',
  }));
  const speakers = [{ machine, processors: [machine.processor] }];
  const terms = glossary().filter(({ name }) => termsFor(speakers, name).length > 0);
  return distinct([...instructions, ...terms], ({ name }) => name).map(({ name, summary }) => ({
    name,
    summary: firstSentence(summary),
  }));
});

/** What `explain` takes the query for comes first, then names that hold it, then what it describes. */
export function searchReference(target: string, query: string): IndexEntry[] {
  const machine = machineOf({ target });
  const all = indexOf(machine);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return all;
  const named = all.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  const entryFor = (name: string, summary: string): IndexEntry =>
    all.find((each) => each.name === name) ?? { name, summary };
  let [exact, related]: (readonly IndexEntry[])[] = [[], []];
  try {
    const explanation = explain(query, machine.processor, {});
    if (explanation.kind === 'search') {
      related = [...explanation.results, ...explanation.suggestions.map((name) => entryFor(name, 'A similar name.'))];
    } else {
      exact = [entryFor(explanation.kind === 'line' ? query.trim() : explanation.name, 'As typed.')];
    }
  } catch (error) {
    // Its article will say why: the line is wrong, or the name is of another target.
    if (!(error instanceof InputError)) throw error;
    if (named.length === 0) exact = [{ name: query.trim(), summary: error.message }];
  }
  return distinct([...exact, ...named, ...related], ({ name }) => name);
}

export function readArticle(target: string, name: string, matrix: string | undefined): Article {
  const explanation = explain(name, machineOf({ target }).processor, {});
  const variant = explanation.kind === 'instruction' ? explanation.variants[0] : undefined;
  const line = explanation.kind === 'line' ? explanation : undefined;
  const layout = (variant ?? line)?.matrix;
  const matrices = layout ? matrixNames(layout) : [];
  return {
    blocks: explanationDocument(explanation, { matrix: matrices.find((each) => each === matrix) }),
    example: (line ?? variant?.forms[0]?.example)?.text,
    matrices,
  };
}
