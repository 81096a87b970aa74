import type { ElfSymbol } from '../elf/symbols.ts';
import type { Processor, WaveSize } from '../model/processors.ts';

export const DESCRIPTOR_SUFFIX = '.kd';
export const DESCRIPTOR_SIZE = 64;
export const KERNEL_CODE_SIZE = 256;

/** In both formats: where the distance from the descriptor to the first instruction is, in bytes. */
export const ENTRY_OFFSET = 16;
/** In both formats: the bit that is set for wave32. */
export const WAVE32_BIT = 458;

/** The record that a runtime launches a kernel by. */
export interface Descriptor {
  /** `kd`: 64 bytes of data, from version 3 on. `amd_kernel_code_t`: 256 bytes in front of the code. */
  readonly format: 'kd' | 'amd_kernel_code_t';
  readonly symbol: ElfSymbol;
  readonly bytes: Uint8Array;
}

export function waveSizeIn({ bytes }: Descriptor, processor: Processor | undefined): WaveSize {
  if (processor?.waveSizes.length === 1) return processor.defaultWaveSize;
  return setsWave32(bytes) ? 32 : 64;
}

export function setsWave32(bytes: Uint8Array): boolean {
  return (((bytes[WAVE32_BIT >> 3] as number) >> (WAVE32_BIT & 7)) & 1) === 1;
}

/** The steps in which a descriptor counts SGPRs, and the VGPRs in front of the AGPRs. */
export const SGPR_GRANULE = 8;
export const ACCUM_OFFSET_GRANULE = 4;
/** Processors with this many SGPRs have a fault that makes every kernel claim them all. */
export const FIXED_SGPRS = 96;
