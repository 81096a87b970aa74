import { InputError } from '../base/errors.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import type { Section } from '../elf/elf-file.ts';
import type { Processor, WaveSize } from '../model/processors.ts';
import type { CodeObject } from '../object/code-object.ts';
import { resolveWaveSizes } from '../object/wave-sizes.ts';
import { CallFinder } from './calls.ts';

/** The machine that the code at an address of an object is read with. */
export type MachineAt = (section: Section, address: number) => Machine;

/** The processor of an object whose instructions can be read. */
export function processorOf({ target, targetName, elf }: CodeObject): Processor {
  if (target) return target.processor;
  throw new InputError(`${elf.bytes.name}: its target (${targetName}) is not a known processor`);
}

/** Unless `mode` sets the wave size, a kernel's comes from its descriptor, and a function's from its callers. */
export function machinesOf(object: CodeObject, mode: Mode): MachineAt {
  const processor = processorOf(object);
  const sized = (waveSize: WaveSize): Machine => machineFor(processor, { ...mode, wave64: waveSize === 64 });
  const forced = mode.wave64 === undefined ? undefined : mode.wave64 ? 64 : 32;
  const shared = processor.waveSizes.find((size) => size === forced) ?? object.waveSize;
  if (shared) {
    const machine = sized(shared);
    return () => machine;
  }

  const calls = new CallFinder(object);
  const { defaultWaveSize } = processor;
  const sizes = resolveWaveSizes(
    object.functions,
    (caller, size) => calls.calleesOf(caller, sized(size)),
    defaultWaveSize,
  );
  return (section, address) => {
    const holder = calls.functionAt(section, address);
    return sized((holder && sizes.get(holder)) ?? defaultWaveSize);
  };
}
