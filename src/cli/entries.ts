import { InputError } from '../base/errors.ts';
import type { ByteSource } from '../base/source.ts';
import { parseMcpu } from '../model/target-id.ts';
import { NODE } from '../node/platform.ts';
import { ENTRY_KINDS, type Entry } from '../object/entry.ts';
import { findEntries } from '../object/find-entries.ts';
import { UNNAMED_TARGET } from '../object/object-target.ts';
import { warn } from './messages.ts';
import { Progress } from './progress.ts';

/** Visits what `--mcpu` selects in a file, in file order. */
export async function forEachEntry(
  source: ByteSource,
  mcpu: string | undefined,
  visit: (entry: Entry) => void | Promise<void>,
): Promise<void> {
  const choice = mcpu === undefined ? undefined : parseMcpu(mcpu);
  const progress = new Progress();
  try {
    for await (const entry of findEntries(source, { decompressors: NODE.decompressors, choice })) {
      progress.show(`entry ${entry.index} (${entry.targetName})`);
      await visit(entry);
    }
  } finally {
    progress.clear();
  }
}

/**
 * Visits the code objects; if the visitor `decodes`, those whose instructions are known. Other entries get a warning,
 * or an error if there is nothing else.
 */
export async function forEachCodeObject(
  source: ByteSource,
  { mcpu, decodes }: { mcpu: string | undefined; decodes: boolean },
  visit: (entry: Entry) => void | Promise<void>,
): Promise<void> {
  const obstacles = new Set<string>();
  let visitedAny = false;
  await forEachEntry(source, mcpu, async (entry) => {
    const obstacle = obstacleTo(entry, decodes);
    if (obstacle) obstacles.add(`${source.name}: ${obstacle}`);
    else await visit(entry);
    visitedAny ||= !obstacle;
  });
  if (!visitedAny) throw new InputError([...obstacles].join('; '));
  for (const obstacle of obstacles) warn(obstacle);
}

function obstacleTo({ kind, target, targetName }: Entry, decodes: boolean): string | undefined {
  if (kind !== 'elf') return `the entry for ${targetName} is ${ENTRY_KINDS[kind].title}, not machine code`;
  if (!decodes) return undefined;
  if (targetName === UNNAMED_TARGET) return 'the code names no target; give one with --mcpu';
  return target ? undefined : `${targetName} is not a known processor`;
}
