// The differences between the two files of the diff.
import type { Build } from '../../src/analysis/diff/builds.ts';
import { diffBuilds, type KernelDiff } from '../../src/analysis/diff/diff.ts';
import { entriesOf, type Slot } from './files.ts';

export interface Comparison {
  /** The target of each side. */
  readonly before: string;
  readonly after: string;
  readonly exact: boolean;
}

/** Without its instructions: those of two libraries would not fit in memory. */
export interface DiffRow extends Omit<KernelDiff, 'hunks'> {
  /** How many functions of this name come before it. */
  readonly namesakes: number;
}

function buildOf(slot: Slot, target: string): Build {
  return { entries: entriesOf(slot).filter(({ targetName }) => targetName === target), mode: {} };
}

export async function* compareFiles({ before, after, exact }: Comparison): AsyncGenerator<DiffRow> {
  const seen = new Map<string, number>();
  for await (const { hunks: _, ...row } of diffBuilds(buildOf('before', before), buildOf('after', after), { exact })) {
    const namesakes = seen.get(row.name) ?? 0;
    seen.set(row.name, namesakes + 1);
    yield { ...row, namesakes };
  }
}

export async function compareFunction(
  { before, after, exact }: Comparison,
  row: DiffRow,
  context: number,
): Promise<KernelDiff['hunks']> {
  const options = { exact, context, kernel: row.name };
  let left = row.namesakes;
  for await (const { name, hunks } of diffBuilds(buildOf('before', before), buildOf('after', after), options)) {
    if (name === row.name && left-- === 0) return hunks;
  }
  return [];
}
