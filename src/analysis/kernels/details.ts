import { decodeUnpadded } from '../../flow/decoded.ts';
import { type MachineAt, processorOf } from '../../flow/machines.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { decodeDescriptor } from '../../object/descriptor-fields.ts';
import type { Kernel } from '../../object/functions.ts';
import type { MetadataMap } from '../../object/metadata.ts';
import { argumentsIn, type KernelArgument } from './declared.ts';
import { type InstructionMix, instructionMix } from './mix.ts';

/** What there is to know about a kernel beyond its row. Plain data. */
export interface KernelDetails {
  readonly arguments: readonly KernelArgument[];
  /** The value of each field, by name. */
  readonly descriptor: Readonly<Record<string, number>>;
  readonly mix: InstructionMix;
}

/** `metadata` is the kernel's own. */
export function kernelDetails(
  object: CodeObject,
  machineAt: MachineAt,
  kernel: Kernel,
  metadata: MetadataMap | undefined,
): KernelDetails {
  const { section, address, descriptor } = kernel;
  return {
    arguments: argumentsIn(metadata),
    descriptor: decodeDescriptor(descriptor, processorOf(object)),
    mix: instructionMix(decodeUnpadded(machineAt(section, address), object.codeOf(kernel)), address),
  };
}
