import { UsageError } from '../base/errors.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import type { Processor } from '../model/processors.ts';
import { parseMcpu, type TargetId } from '../model/target-id.ts';
import { type Options, splitLists } from './flags.ts';

/** The last four change nothing in an instruction's text or bytes, and build scripts pass them all the same. */
const FEATURES = [
  'wavefrontsize64',
  'wavefrontsize32',
  'real-true16',
  'xnack',
  'sramecc',
  'cumode',
  'tgsplit',
] as const;

export const LLVM_TARGET_FLAGS = {
  mcpu: { value: 'TARGET', help: 'A processor, architecture or product: gfx90a:xnack+, rdna3, mi300x' },
  mattr: {
    value: 'FEATURES',
    repeats: true,
    choices: FEATURES.flatMap((name) => [`+${name}`, `-${name}`]),
    help: '+wavefrontsize64, +wavefrontsize32, +real-true16, -real-true16',
  },
} as const;

export const TARGET_FLAGS = {
  ...LLVM_TARGET_FLAGS,
  wave64: { help: 'Read all code as wave64' },
} as const;

type TargetOptions = Options<typeof TARGET_FLAGS>;

export function readFeatures(options: TargetOptions): Partial<Record<(typeof FEATURES)[number], boolean>> {
  const settings = splitLists(options.mattr).map((setting) => {
    const name = setting.toLowerCase().replace(/^[+-]/, '');
    if (FEATURES.some((feature) => feature === name)) return [name, !setting.startsWith('-')];
    throw new UsageError(`--mattr=${setting} is not supported; the features are ${FEATURES.join(', ')}`);
  });
  return Object.fromEntries(settings);
}

/** What the flags say, and nothing that they leave open. */
export function readMode(options: TargetOptions): Mode {
  const { wavefrontsize32, wavefrontsize64, 'real-true16': true16 } = readFeatures(options);
  const wave64 = options.wave64 ?? wavefrontsize64;
  if (wave64 && wavefrontsize32) throw new UsageError('the wave size is set to both 32 and 64');
  return {
    wave64: wave64 || wavefrontsize32 ? !wavefrontsize32 : undefined,
    halves: true16 === undefined ? undefined : true16 ? 'always' : 'never',
  };
}

/** `mode` with LLVM 22's default for 16-bit registers: halves on gfx11, whole registers elsewhere. */
export function llvmMode(processor: Processor, mode: Mode): Mode {
  return { ...mode, halves: mode.halves ?? (processor.architecture.generation === 11 ? 'always' : 'never') };
}

/** For input that names no target. */
export function requiredTarget(options: TargetOptions): TargetId {
  if (options.mcpu === undefined) throw new UsageError('this input names no target; give one, such as --mcpu gfx942');
  return parseMcpu(options.mcpu);
}

export function requiredMachine(options: TargetOptions): Machine {
  return machineFor(requiredTarget(options).processor, readMode(options));
}

/** LLVM's tools must be told the architecture. Here it can only be confirmed. */
export function checkTriple(...names: (string | undefined)[]): void {
  const other = names.find((name) => name && name.split('-')[0] !== 'amdgcn');
  if (other) throw new UsageError(`${other} is not supported; the only architecture is amdgcn`);
}
