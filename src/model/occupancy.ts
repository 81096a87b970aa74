// How many waves of one kernel a SIMD can hold at once, counted as clang counts them.
import { alignUp } from '../base/bytes.ts';
import type { Processor, WaveSize } from './processors.ts';

export const MAX_WORKGROUP_SIZE = 1024;

/** A compute unit has a barrier for this many workgroups. A workgroup of one wave needs none. */
const BARRIERS_PER_UNIT = 16;
/** In a file that holds both, the AGPRs start at a multiple of this. */
const AGPR_ALIGNMENT = 4;

/** What a kernel asks of the hardware. What is left out limits nothing. */
export interface Demands {
  readonly waveSize: WaveSize;
  /** With its AGPRs: see `totalVgprs`. */
  readonly vgprs?: number;
  /** With those that hold vcc, flat_scratch and the XNACK mask. */
  readonly sgprs?: number;
  /** Bytes for each workgroup, static and dynamic. */
  readonly lds?: number;
  /** The threads of a workgroup, if they are known. */
  readonly workgroupSize?: number;
  /** If they are not: the most that the kernel allows. */
  readonly maxWorkgroupSize?: number;
  /** On RDNA: whether a workgroup stays in one compute unit, and does not spread over a pair. */
  readonly cuMode?: boolean;
}

export type Resource = 'vgprs' | 'sgprs' | 'lds';

export interface Occupancy {
  /** Waves per SIMD; 0 where not even one workgroup fits. */
  readonly occupancy: number;
  /** `hardware`: every wave slot is taken. Where several resources tie, the first of those in `toGainWave`. */
  readonly limitedBy: Resource | 'workgroupSize' | 'hardware';
  /** How much less of each resource, all together, gains a wave. Null where no saving does. */
  readonly toGainWave: Readonly<Partial<Record<Resource, number>>> | null;
}

/** The vector registers that a wave is allocated for its VGPRs and AGPRs. */
export function totalVgprs({ limits }: Processor, vgprs: number, agprs: number): number {
  return limits.unifiedVgprs && agprs > 0 ? alignUp(vgprs, AGPR_ALIGNMENT) + agprs : Math.max(vgprs, agprs);
}

/** The waves that `file` registers have room for, where each takes `vgprs` in steps of `granule`. */
export function wavesInFile(vgprs: number, granule: number, file: number, maxWaves: number): number {
  return Math.min(Math.max(Math.floor(file / alignUp(Math.max(vgprs, 1), granule)), 1), maxWaves);
}

function wavesByVgprs({ limits }: Processor, vgprs: number, waveSize: WaveSize): number {
  const scale = 64 / waveSize;
  return wavesInFile(vgprs, limits.vgprGranule * scale, limits.vgprFile * scale, limits.wavesPerSimd);
}

/** Up to gfx9, the first step allows ten waves and each further one a wave less. Later waves all get a full set. */
export function wavesBySgprs(generation: number, sgprs: number, maxWaves: number): number {
  if (generation >= 10) return maxWaves;
  const steps = generation >= 8 ? [80, 88, 100] : [48, 56, 64, 72, 80];
  return Math.min(10 - steps.filter((step) => sgprs > step).length, maxWaves);
}

/** The waves that the LDS, barriers and wave slots of a compute unit allow, given that workgroups come whole. */
function wavesByWorkgroups(processor: Processor, demands: Demands, lds: number): number {
  const { limits } = processor;
  if (lds > limits.lds) return 0;
  const { units, simds } = homeOfWorkgroup(processor, demands);
  const slots = limits.wavesPerSimd * simds;
  const groupsInLds = Math.floor((limits.lds * units) / Math.max(lds, 1));
  const groupsOf = (waves: number): number =>
    Math.min(Math.floor(slots / waves), groupsInLds, waves > 1 ? BARRIERS_PER_UNIT * units : slots);

  const { workgroupSize, maxWorkgroupSize = MAX_WORKGROUP_SIZE, waveSize } = demands;
  const largest = Math.ceil((workgroupSize ?? maxWorkgroupSize) / waveSize);
  let waves = groupsOf(largest) * largest;
  // Of an unknown size, the largest stands for all, unless single waves do better: then as many groups, grown to fit.
  const singles = groupsOf(1);
  if (workgroupSize === undefined && singles > waves) waves = singles * Math.min(Math.floor(slots / singles), largest);
  return Math.ceil(waves / simds);
}

/** The compute units and SIMDs over which one workgroup can spread. */
function homeOfWorkgroup({ waveSizes }: Processor, { cuMode }: Demands): { units: number; simds: number } {
  const hasPairedUnits = waveSizes.length > 1;
  if (!hasPairedUnits) return { units: 1, simds: 4 };
  return cuMode ? { units: 1, simds: 2 } : { units: 2, simds: 4 };
}

export function occupancyOf(processor: Processor, demands: Demands): Occupancy {
  const { waveSize, workgroupSize = 1 } = demands;
  const { wavesPerSimd } = processor.limits;
  const wavesOfOneGroup = Math.ceil(workgroupSize / waveSize / homeOfWorkgroup(processor, demands).simds);
  const ifGroupFits = (waves: number): number => (waves < wavesOfOneGroup ? 0 : waves);
  const wavesWith: Record<Resource, (amount: number) => number> = {
    // First, as a compiler allocates spare VGPRs up to the occupancy that LDS leaves.
    lds: (lds) => wavesByWorkgroups(processor, demands, lds),
    vgprs: (vgprs) => ifGroupFits(wavesByVgprs(processor, vgprs, waveSize)),
    sgprs: (sgprs) => ifGroupFits(wavesBySgprs(processor.architecture.generation, sgprs, wavesPerSimd)),
  };
  const resources = Object.keys(wavesWith) as Resource[];
  const allowed = resources.map((resource) => wavesWith[resource](demands[resource] ?? 0));
  const occupancy = Math.min(...allowed);
  if (occupancy >= wavesPerSimd) return { occupancy, limitedBy: 'hardware', toGainWave: null };
  if (wavesWith.lds(0) <= occupancy) return { occupancy, limitedBy: 'workgroupSize', toGainWave: null };

  const limiting = resources.filter((_, index) => allowed[index] === occupancy);
  const savings = limiting.map((resource) => {
    const amount = demands[resource] ?? 0;
    return [resource, amount - mostThatGains(amount, (less) => wavesWith[resource](less) > occupancy)];
  });
  return { occupancy, limitedBy: limiting[0], toGainWave: Object.fromEntries(savings) };
}

/** Bisects between 0, which gains, and `amount`, which does not. */
function mostThatGains(amount: number, gains: (amount: number) => boolean): number {
  let [low, high] = [0, amount];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (gains(middle)) low = middle;
    else high = middle;
  }
  return low;
}
