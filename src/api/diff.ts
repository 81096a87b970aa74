// How two builds differ, kernel by kernel.
import { type DiffOptions, diffBuilds, type KernelDiff } from '../analysis/diff/diff.ts';
import { memorySource } from '../base/source.ts';
import { type AssembleOptions, assemble } from './assemble.ts';
import { type CodeObjectParts, type GpuCodeObject, type GpuFile, openSource, partsOfAll } from './file.ts';
import { loadZlib } from './zlib.ts';
import { loadZstd } from './zstd.ts';

export type { DiffOptions, KernelDiff } from '../analysis/diff/diff.ts';
export type { Changes } from '../analysis/diff/figures.ts';
export type { DiffLine } from '../analysis/diff/hunks.ts';

/** Assembly source, a file from `open`, or one of its code objects. */
export type Comparable = string | GpuFile | GpuCodeObject;

type SourceOptions = Omit<AssembleOptions, 'format' | 'map'>;

async function partsOfBuild(input: Comparable, options: SourceOptions): Promise<CodeObjectParts[]> {
  if (typeof input !== 'string') return partsOfAll(input);
  const bytes = assemble(input, { ...options, format: 'loadable' });
  const { wave64, halves } = options;
  // The assembler has needed the table already.
  return partsOfAll(
    await openSource(
      memorySource(bytes),
      { wave64, halves },
      { decompressors: { zlib: loadZlib, zstd: loadZstd }, async loadTable() {} },
    ),
  );
}

/** The kernels and functions that were added, removed or changed. The options of `assemble` apply to source. */
export async function diff(
  before: Comparable,
  after: Comparable,
  options: DiffOptions & SourceOptions = {},
): Promise<KernelDiff[]> {
  const builds = [await partsOfBuild(before, options), await partsOfBuild(after, options)];
  const [old, now] = builds.map((parts) => ({ entries: parts.map(({ entry }) => entry), mode: parts[0]?.mode ?? {} }));
  const differences: KernelDiff[] = [];
  for await (const each of diffBuilds(old, now, options)) if (each.status !== 'same') differences.push(each);
  return differences;
}
