// Which entry of a file a rebuilt code object replaces.

import { InputError } from '../base/errors.ts';
import { ET_REL } from '../elf/constants.ts';
import type { CodeObject } from './code-object.ts';
import type { Entry } from './entry.ts';

const MOST_NAMED = 8;

export interface Replacement {
  readonly object: CodeObject;
  /** The number of the entry to replace. Without it, that is the one with the same target and kernel names. */
  readonly index?: number | undefined;
}

export interface Match {
  readonly entry: Entry;
  readonly object: CodeObject;
}

/** `1, 2, 3, …` */
export function someOf(items: readonly (string | number)[]): string {
  return items.slice(0, MOST_NAMED).join(', ') + (items.length > MOST_NAMED ? ', …' : '');
}

function kernelKey({ kernels }: CodeObject): string {
  return kernels
    .map(({ name }) => name)
    .sort()
    .join('\0');
}

/** Finds one entry for each replacement, or throws an `InputError` that says why there is none or more than one. */
export async function matchEntries(
  file: string,
  entries: AsyncIterable<Entry>,
  replacements: readonly Replacement[],
): Promise<Match[]> {
  const searches = replacements.map((replacement) => ({
    ...replacement,
    key: kernelKey(replacement.object),
    found: [] as Entry[],
    sameTarget: 0,
  }));
  const targets = new Set<string>();
  let count = 0;
  for await (const entry of entries) {
    let opened: CodeObject | undefined;
    let key: string | undefined;
    count++;
    targets.add(entry.targetName);
    for (const search of searches) {
      const { object, index } = search;
      if (
        index === undefined
          ? entry.kind !== 'elf' || entry.target?.processor !== object.target?.processor
          : index !== entry.index
      )
        continue;
      opened ??= entry.open();
      const misfit = misfitOf(object, opened);
      if (misfit && index !== undefined)
        throw new InputError(`${object.elf.bytes.name}: cannot replace entry ${index} of ${file}: ${misfit}`);
      if (opened.targetName !== object.targetName) continue;
      search.sameTarget++;
      if (index === undefined) key ??= kernelKey(opened);
      if (index === undefined && key !== search.key) continue;
      if (misfit)
        throw new InputError(`${object.elf.bytes.name}: cannot replace entry ${entry.index} of ${file}: ${misfit}`);
      search.found.push(entry);
    }
  }

  const taken = new Map<Entry, string>();
  return searches.map(({ object, index, found, sameTarget }) => {
    const { name } = object.elf.bytes;
    const refusal = (problem: string): InputError => new InputError(`${name}: ${problem}`);
    const [entry] = found;
    if (!entry && index !== undefined) throw refusal(`${file} has no entry ${index}; its last is ${count - 1}`);
    if (sameTarget === 0)
      throw refusal(`${file} has no code object for ${object.targetName}; it has ${[...targets].join(', ')}`);
    if (!entry)
      throw refusal(
        `no code object for ${object.targetName} in ${file} has the same kernels; name the one to replace with --index`,
      );
    if (found.length > 1) {
      throw refusal(
        `entries ${someOf(found.map((each) => each.index))} of ${file} all have its target and kernels; choose one with --index`,
      );
    }
    if (taken.has(entry))
      throw refusal(`it would replace entry ${entry.index} of ${file}, as ${taken.get(entry)} does`);
    taken.set(entry, name);
    return { entry, object };
  });
}

function misfitOf(object: CodeObject, old: CodeObject): string | undefined {
  if (object.targetName !== old.targetName)
    return `it is for ${object.targetName}, and the entry for ${old.targetName}`;
  const kindOf = ({ elf }: CodeObject): string =>
    elf.type === ET_REL ? 'relocatable (asm -c)' : 'loadable (asm without -c)';
  return kindOf(object) === kindOf(old) ? undefined : `it is ${kindOf(object)}, and the entry is ${kindOf(old)}`;
}
