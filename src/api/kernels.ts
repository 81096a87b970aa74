// What kernels cost.
import { type Demands, type Occupancy, occupancyOf } from '../model/occupancy.ts';
import { parseMcpu } from '../model/target-id.ts';

export { type Budget, breachesOf } from '../analysis/kernels/budget.ts';
export type { KernelArgument } from '../analysis/kernels/declared.ts';
export type { KernelDetails } from '../analysis/kernels/details.ts';
export type { InstructionMix, LoopMix } from '../analysis/kernels/mix.ts';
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
