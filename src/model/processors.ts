import description from '../../isa/processors.json' with { type: 'json' };

export type WaveSize = 32 | 64;

/** Vector register figures that depend on the wave size are given for wave64, and double in wave32. */
export interface Limits {
  /** The VGPRs that one wave can address. */
  readonly vgprs: number;
  readonly agprs: number;
  /** Whether AGPRs are allocated after the VGPRs in one file, and not in a file of their own. */
  readonly unifiedVgprs: boolean;
  /** The VGPRs that the waves of one SIMD share, in wave64. */
  readonly vgprFile: number;
  /** The step in which VGPRs are allocated, in wave64. */
  readonly vgprGranule: number;
  /** The step in which a kernel descriptor counts VGPRs, in wave64. */
  readonly vgprEncodingGranule: number;
  /** The SGPRs that one wave can address. */
  readonly sgprs: number;
  /** The SGPRs that the waves of one SIMD share; null where every wave gets a full set. */
  readonly sgprFile: number | null;
  readonly sgprGranule: number | null;
  /** The bytes of LDS that one workgroup can have. */
  readonly lds: number;
  readonly ldsGranule: number;
  readonly wavesPerSimd: number;
}

/** What a processor inherits from its architecture, and an architecture from the one it extends. */
interface Traits {
  /** The name of its instruction table. */
  readonly isa: string;
  /** The generic target whose code also runs on it. A generic target names itself. */
  readonly generic: string | null;
  /** Whether code can be built with this feature on or off. */
  readonly xnack: boolean;
  readonly sramecc: boolean;
  /** Whether the hardware sets up scratch memory, so that a kernel needs no SGPRs for it. */
  readonly architectedFlatScratch: boolean;
  /** The default comes first. */
  readonly waveSizes: readonly [WaveSize, ...WaveSize[]];
  readonly limits: Limits;
}

export interface Architecture {
  /** `gfx8`, `cdna3`, `rdna3.5`. */
  readonly name: string;
  /** `CDNA 3`. */
  readonly title: string;
  /** The major version in its processors' names: 9 for gfx90a, 11 for gfx1150. */
  readonly generation: number;
  /** The processor that stands for it where one is needed. */
  readonly typical: string;
}

export interface Processor extends Traits {
  /** LLVM's name: `gfx90a`, `gfx10-3-generic`. */
  readonly name: string;
  /** Its number in the flags of an ELF header. */
  readonly machine: number;
  readonly architecture: Architecture;
  /** LLVM's older names: `fiji`. */
  readonly aliases: readonly string[];
  readonly products: readonly string[];
  readonly defaultWaveSize: WaveSize;
}

type Changes = Partial<Omit<Traits, 'limits'>> & { readonly limits?: Partial<Limits> };

interface ArchitectureDescription extends Architecture {
  readonly extends?: string;
  readonly shared: Changes;
  readonly processors: (Changes & { name: string; machine: string; aliases?: string[]; products?: string[] })[];
}

function inherit<Own extends Changes>(base: Traits | undefined, own: Own): Own & Traits {
  return { ...base, ...own, limits: { ...base?.limits, ...own.limits } } as Own & Traits;
}

function resolveProcessors(architectures: readonly ArchitectureDescription[]): Processor[] {
  const traitsOf = new Map<string | undefined, Traits>();
  return architectures.flatMap(({ extends: base, shared, processors, ...architecture }) => {
    const traits = inherit(traitsOf.get(base), shared);
    traitsOf.set(architecture.name, traits);
    return processors.map((own) => ({
      aliases: [],
      products: [],
      ...inherit(traits, own),
      machine: Number(own.machine),
      architecture,
      defaultWaveSize: (own.waveSizes ?? traits.waveSizes)[0],
    }));
  });
}

/** Every processor and generic target that can be named, oldest architecture first. */
export const PROCESSORS: readonly Processor[] = resolveProcessors(description as unknown as ArchitectureDescription[]);

/** The processor that LLVM calls `name`, today or in the past. */
export function processorNamed(name: string): Processor | undefined {
  return PROCESSORS.find((processor) => processor.name === name || processor.aliases.includes(name));
}
