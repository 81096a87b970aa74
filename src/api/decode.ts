// Apart from `target`, whose methods a bundler cannot drop one by one.
import { InputError } from '../base/errors.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import { parseMcpu } from '../model/target-id.ts';
import { decodeInstructions, type Instruction } from '../syntax/instruction.ts';
import { type Bytes, toBytes } from './bytes.ts';

/** Machine code: 32-bit words, or their little-endian bytes. */
export type Code = Bytes | readonly number[];

export function instructionsIn(machine: Machine, code: Code): Generator<Instruction> {
  const bytes = toBytes(Array.isArray(code) ? Uint32Array.from(code) : (code as Bytes));
  if (bytes.length % 4 !== 0) throw new InputError(`code is whole words of 4 bytes, and this has ${bytes.length}`);
  // A copy: records read their words when asked, and must outlive changes to the caller's buffer.
  return decodeInstructions(machine, bytes.slice());
}

/** As `target(name, mode).decode(code)`, for a page that needs nothing else of a target. */
export function decode(name: string, code: Code, mode: Mode = {}): Instruction[] {
  return [...instructionsIn(machineFor(parseMcpu(name).processor, mode), code)];
}
