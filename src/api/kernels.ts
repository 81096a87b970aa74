// What kernels cost, and how two builds of them differ.
import { type DiffOptions, diffBuilds, type KernelDiff } from '../analysis/diff/diff.ts';
import { type Demands, type Occupancy, occupancyOf } from '../model/occupancy.ts';
import { parseMcpu } from '../model/target-id.ts';
import { type GpuFile, partsOf } from './file.ts';

export type { DiffLine } from '../analysis/diff/code-diff.ts';
export type { Changes, DiffOptions, KernelDiff } from '../analysis/diff/diff.ts';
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

/** The kernels and functions that were added, removed or changed. */
export async function diff(before: GpuFile, after: GpuFile, options: DiffOptions = {}): Promise<KernelDiff[]> {
  const [old, now] = [before, after].map(({ codeObjects }) => {
    const parts = codeObjects.map(partsOf);
    return { entries: parts.map(({ entry }) => entry), mode: parts[0]?.mode ?? {} };
  });
  const differences: KernelDiff[] = [];
  for await (const each of diffBuilds(old, now, options)) if (each.status !== 'same') differences.push(each);
  return differences;
}
