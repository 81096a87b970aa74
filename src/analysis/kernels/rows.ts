import { demangle } from '../../demangle/demangle.ts';
import { processorOf } from '../../flow/machines.ts';
import { type Demands, MAX_WORKGROUP_SIZE, type Occupancy, occupancyOf } from '../../model/occupancy.ts';
import type { Processor, WaveSize } from '../../model/processors.ts';
import type { CodeObject } from '../../object/code-object.ts';
import type { Kernel } from '../../object/functions.ts';
import { kernelMetadata, type MetadataMap } from '../../object/metadata.ts';
import { allocationOf, SGPR_STEP } from './allocation.ts';
import { countsIn } from './declared.ts';

/** What only the launch of a kernel decides. */
export interface Launch {
  /** Bytes for each workgroup, beyond those that the kernel declares. */
  readonly dynamicLds?: number;
  /** Threads. */
  readonly workgroupSize?: number;
}

/** What a kernel costs. Plain data. */
export interface KernelRow extends Occupancy {
  readonly target: string;
  readonly name: string;
  readonly demangled: string;
  readonly address: number;
  /** The metadata's counts or, without any, the descriptor's. On CDNA, `vgprs` covers the AGPRs too. */
  readonly vgprs: number;
  readonly agprs: number;
  /** Null where neither says. */
  readonly sgprs: number | null;
  /** What the descriptor allocates, which decides occupancy. Null where every wave gets all SGPRs. */
  readonly allocatedVgprs: number;
  readonly allocatedSgprs: number | null;
  /** The counts that differ from the allocation by more than rounding. `toGainWave` then speaks of the allocation. */
  readonly mismatched: readonly ('vgprs' | 'sgprs')[];
  /** Bytes for each workgroup, without `dynamicLds`. */
  readonly lds: number;
  /** Bytes for each thread. With `dynamicStack`, the kernel may need more. */
  readonly scratch: number;
  readonly dynamicStack: boolean;
  readonly vgprSpills: number;
  readonly sgprSpills: number;
  readonly wavefrontSize: WaveSize;
  readonly codeSize: number;
  readonly dynamicLds: number;
  /** Null where neither the launch nor the kernel fixes it. */
  readonly workgroupSize: number | null;
  readonly maxWorkgroupSize: number;
  /** The launch values that nothing gave: no dynamic LDS, and the workgroup size that does best. */
  readonly assumed: readonly (keyof Launch)[];
  /** The wave slots of a SIMD. */
  readonly maxOccupancy: number;
}

function roundsUpTo(count: number, step: number, allocated: number): boolean {
  return count <= allocated && Math.max(count, 1) > allocated - step;
}

/** A store with more results than this is begun anew. */
const KEPT_OCCUPANCIES = 1 << 14;
const occupancies = new Map<string, Occupancy>();

/** The thousands of kernels of a library make few different demands. */
function rememberedOccupancy(processor: Processor, demands: Demands): Occupancy {
  const { waveSize, vgprs, sgprs, lds, workgroupSize, maxWorkgroupSize, cuMode } = demands;
  const key = `${processor.machine} ${waveSize} ${vgprs} ${sgprs} ${lds} ${workgroupSize} ${maxWorkgroupSize} ${cuMode}`;
  let found = occupancies.get(key);
  if (!found) {
    if (occupancies.size >= KEPT_OCCUPANCIES) occupancies.clear();
    found = occupancyOf(processor, demands);
    occupancies.set(key, found);
  }
  return found;
}

/** Returns what makes the row of each kernel of an object. `metadata` is from `readKernelFigures` or `readMetadata`. */
export function kernelRowMaker(
  object: CodeObject,
  metadata: MetadataMap | undefined,
): (kernel: Kernel, launch?: Launch) => KernelRow {
  const processor = processorOf(object);
  const metadataOf = kernelMetadata(metadata);
  return (kernel, launch = {}) => {
    const { name, address, size, waveSize } = kernel;
    const allocated = allocationOf(kernel, processor);
    const counts = countsIn(metadataOf(kernel));
    const vgprs = counts.vgprs ?? allocated.vgprCount ?? allocated.vgprs;
    const sgprs = counts.sgprs ?? allocated.sgprCount ?? allocated.sgprs;
    // A count that rounds up to the allocation is the exact form of it. Any other count decides nothing.
    const mismatched: KernelRow['mismatched'][number][] = [];
    if (!roundsUpTo(vgprs, allocated.vgprStep, allocated.vgprs)) mismatched.push('vgprs');
    if (allocated.sgprs !== null && !roundsUpTo(sgprs ?? 0, SGPR_STEP, allocated.sgprs)) mismatched.push('sgprs');
    const dynamicLds = launch.dynamicLds ?? 0;
    const required = Math.min(counts.requiredWorkgroupSize ?? 0, MAX_WORKGROUP_SIZE) || undefined;
    const workgroupSize = launch.workgroupSize ?? required;
    const maxWorkgroupSize = Math.min(counts.maxWorkgroupSize ?? MAX_WORKGROUP_SIZE, MAX_WORKGROUP_SIZE);
    const { occupancy, limitedBy, toGainWave } = rememberedOccupancy(processor, {
      waveSize,
      vgprs: mismatched.includes('vgprs') ? allocated.vgprs : vgprs,
      sgprs: (mismatched.includes('sgprs') ? allocated.sgprs : sgprs) ?? 0,
      lds: allocated.lds + dynamicLds,
      workgroupSize,
      maxWorkgroupSize,
      cuMode: allocated.cuMode,
    });
    const assumed: (keyof Launch)[] = [];
    if (launch.dynamicLds === undefined) assumed.push('dynamicLds');
    if (workgroupSize === undefined) assumed.push('workgroupSize');
    return {
      target: object.targetName,
      name,
      demangled: demangle(name),
      address,
      vgprs,
      agprs: counts.agprs ?? Math.max(vgprs - (allocated.accumOffset ?? vgprs), 0),
      sgprs,
      allocatedVgprs: allocated.vgprs,
      allocatedSgprs: allocated.sgprs,
      mismatched,
      lds: allocated.lds,
      scratch: allocated.scratch,
      dynamicStack: allocated.dynamicStack,
      vgprSpills: counts.vgprSpills ?? 0,
      sgprSpills: counts.sgprSpills ?? 0,
      wavefrontSize: waveSize,
      codeSize: size,
      dynamicLds,
      workgroupSize: workgroupSize ?? null,
      maxWorkgroupSize,
      assumed,
      occupancy,
      maxOccupancy: processor.limits.wavesPerSimd,
      limitedBy,
      toGainWave: toGainWave && { ...toGainWave },
    };
  };
}
