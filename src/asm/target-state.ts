import { type Machine, machineFor } from '../codec/machine.ts';
import type { ProgramHeader } from '../elf/program.ts';
import { textOf } from '../lexer/words.ts';
import type { WaveSize } from '../model/processors.ts';
import { type Feature, formatTargetId, readTargetId, type TargetId } from '../model/target-id.ts';
import type { Abi } from '../object/object-target.ts';
import type { ProgramOptions } from './types.ts';

const DEFAULT_VERSION = 6;
const SYSTEMS: Readonly<Record<string, Abi>> = { amdhsa: 'hsa', amdpal: 'pal', mesa3d: 'mesa' };
const OS_ABIS: Readonly<Record<Abi, number>> = { hsa: 64, pal: 65, mesa: 66, none: 0 };
/** Generic targets carry a version of their own in the top byte of the flags. */
const GENERIC_VERSION = 1 << 24;

export function abiOfSystem(system: string | undefined): Abi {
  return Object.hasOwn(SYSTEMS, system ?? '') ? SYSTEMS[system as string] : 'none';
}

/** `amdgcn-amd-amdhsa--gfx90a:xnack+`, or with the features of version 3, `…gfx906+xnack+sram-ecc`. */
export function readTriple(text: string): { abi: Abi; target: TargetId; isOldStyle: boolean } | undefined {
  const [, system, id = ''] = /^amdgcn-\w*-(\w*)-\w*-(.*)$/.exec(text) ?? [];
  const target = readTargetId(id.replace(/\+(xnack|sram-?ecc)/g, (_, name) => `:${name.replace('-', '')}+`));
  const isOldStyle = /\+\w/.test(id);
  // That style lists the features that are on, and the others are off.
  const off = isOldStyle && target?.processor.xnack ? { xnack: false } : {};
  return target && { abi: abiOfSystem(system), target: { ...off, ...target }, isOldStyle };
}

/** What the options and the source say of the target, which is settled when something first needs it. */
export class TargetState {
  named: TargetId | undefined;
  namedAbi: Abi | undefined;
  version: number;
  /** Those of the kernels so far. */
  readonly waveSizes = new Set<WaveSize>();
  /** What the older form of PAL metadata sets. */
  readonly palRegisters = new Map<number, number>();
  machine: Machine | undefined;
  private readonly options: ProgramOptions;
  private readonly source: Uint8Array;
  private inUse: TargetId | undefined;

  constructor(options: ProgramOptions, source: Uint8Array) {
    this.options = options;
    this.source = source;
    this.version = options.version ?? DEFAULT_VERSION;
    this.inUse = options.target;
  }

  get abi(): Abi {
    return this.options.abi ?? this.namedAbi ?? 'hsa';
  }

  /** Undefined while nothing has named one. */
  current(): TargetId | undefined {
    return this.inUse ?? this.options.fallbackTarget;
  }

  /** As `current`, but it looks ahead for a directive, and holds to its answer. */
  settle(): TargetId | undefined {
    if (this.inUse) return this.inUse;
    const text = textOf(this.source, 0, this.source.length);
    const triple = /^[ \t]*\.(?:amdgcn_target|amd_amdgpu_isa)[ \t]+"(.*?)"/m.exec(text)?.[1];
    const processor = readTriple(triple ?? '')?.target.processor;
    this.inUse = processor ? { processor } : this.options.fallbackTarget;
    return this.inUse;
  }

  machineOf({ processor }: TargetId): Machine {
    const { wave64, halves } = this.options.mode ?? {};
    this.machine ??= machineFor(processor, { wave64, halves });
    return this.machine;
  }

  /** Takes the target that a directive names. Says why, if that contradicts the one in use. */
  name(target: TargetId): string | undefined {
    const given = this.inUse ?? target;
    const clashes = (feature: Feature): boolean =>
      (given[feature] ?? target[feature]) !== (target[feature] ?? given[feature]);
    if (given.processor !== target.processor || clashes('xnack') || clashes('sramecc')) {
      return `the source is for ${formatTargetId(target)}, but the target is ${formatTargetId(given)}`;
    }
    this.named = target;
    this.inUse = {
      processor: target.processor,
      xnack: target.xnack ?? given.xnack,
      sramecc: target.sramecc ?? given.sramecc,
    };
    return undefined;
  }

  header(): ProgramHeader {
    const { abi, version } = this;
    const target = this.current();
    const hasAnySetting = abi === 'hsa' && version >= 4;
    function bitsOf(feature: Feature, position: number): number {
      if (!target?.processor[feature]) return 0;
      const setting = target[feature];
      if (hasAnySetting) return (setting === undefined ? 1 : setting ? 3 : 2) << (8 + 2 * position);
      // Up to version 3, a target ID lists the features that are on.
      return Number(setting ?? abi !== 'hsa') << (8 + position);
    }
    const generic = hasAnySetting && target && target.processor.generic === target.processor.name ? GENERIC_VERSION : 0;
    const flags = (target?.processor.machine ?? 0) | bitsOf('xnack', 0) | bitsOf('sramecc', 1) | generic;
    return { osAbi: OS_ABIS[abi], abiVersion: abi === 'hsa' ? version - 2 : 0, flags };
  }
}
