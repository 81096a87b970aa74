// What kernels cost, and how two builds of them differ.
import { type DiffOptions, diffBuilds, type KernelDiff } from '../analysis/diff/diff.ts';
import { memorySource } from '../base/source.ts';
import { type Demands, type Occupancy, occupancyOf } from '../model/occupancy.ts';
import { parseMcpu } from '../model/target-id.ts';
import { type AssembleOptions, assemble } from './assemble.ts';
import { type CodeObjectParts, type GpuCodeObject, type GpuFile, openSource, partsOfAll } from './file.ts';
import { loadZlib } from './zlib.ts';
import { loadZstd } from './zstd.ts';

export type { Changes, DiffOptions, KernelDiff } from '../analysis/diff/diff.ts';
export type { DiffLine } from '../analysis/diff/hunks.ts';
export { type Budget, breachesOf } from '../analysis/kernels/budget.ts';
export type { KernelDetails } from '../analysis/kernels/details.ts';
export type { InstructionMix, LoopMix } from '../analysis/kernels/mix.ts';
export type { KernelArgument } from '../analysis/kernels/resources.ts';
export type { KernelRow, Launch } from '../analysis/kernels/rows.ts';
export { demangle } from '../demangle/demangle.ts';
export type { FlowBlock, FlowGraph, Pressure } from '../disasm/flow-data.ts';
export type { SourceLine } from '../dwarf/line-table.ts';
export type { Demands, Occupancy } from '../model/occupancy.ts';
export type { GpuKernel } from './file.ts';

/** The waves per SIMD of a kernel that need not exist yet. The wave size is the processor's default unless given. */
export function occupancy(mcpu: string, demands: Partial<Demands>): Occupancy {
  const { processor } = parseMcpu(mcpu);
  const waveSize = processor.waveSizes.find((size) => size === demands.waveSize) ?? processor.defaultWaveSize;
  return occupancyOf(processor, { ...demands, waveSize });
}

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
