// The symbols that exist before the first line. They come to life when first named, as the target may be named late.
import type { Processor } from '../model/processors.ts';
import { AsmSymbol } from './symbol.ts';

/** Indexes into `Line.nextFree`. */
const COUNTERS = new Map([
  ['.amdgcn.next_free_vgpr', 0],
  ['.amdgcn.next_free_sgpr', 1],
  ['.kernel.vgpr_count', 0],
  ['.kernel.sgpr_count', 1],
  ['.kernel.agpr_count', 2],
]);

/** Indexes into `versionOf`. */
const VERSIONS = new Map([
  ['.amdgcn.gfx_generation_number', 0],
  ['.amdgcn.gfx_generation_minor', 1],
  ['.amdgcn.gfx_generation_stepping', 2],
  ['.option.machine_version_major', 0],
  ['.option.machine_version_minor', 1],
  ['.option.machine_version_stepping', 2],
]);

/** Major, minor and stepping: 9, 0 and 10 for gfx90a, and 10, 3 and 0 for gfx10-3-generic. */
export function versionOf({ name, architecture }: Processor): number[] {
  const [, minor = '0', stepping = '0'] = /^gfx\d+(\d)([\da-f])$/.exec(name) ?? /-(\d)-/.exec(name) ?? [];
  return [architecture.generation, Number(minor), Number.parseInt(stepping, 16)];
}

export function predefine(name: string, processor: () => Processor): AsmSymbol | undefined {
  if (name[0] !== '.' || name[1] === 'L') return undefined;
  const counter = COUNTERS.get(name);
  const version = VERSIONS.get(name);
  if (counter === undefined && version === undefined) return undefined;
  const symbol = new AsmSymbol(name);
  symbol.isRedefinable = true;
  symbol.counter = counter ?? -1;
  symbol.value = version === undefined ? 0 : versionOf(processor())[version];
  return symbol;
}
