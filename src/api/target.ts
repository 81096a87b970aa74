import { InputError } from '../base/errors.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import type { Processor } from '../model/processors.ts';
import { parseMcpu } from '../model/target-id.ts';
import { specOf } from '../spec/from-table/spec-of.ts';
import type { SpecModel } from '../spec/model.ts';
import { decodeInstructions, type Instruction } from '../syntax/instruction.ts';
import { type Bytes, toBytes } from './bytes.ts';
import { encodeLines } from './encode-lines.ts';

/** Machine code: 32-bit words, or their little-endian bytes. */
export type Code = Bytes | readonly number[];

/** The instruction set of one processor, in one wave size. */
export class Target {
  readonly processor: Processor;
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.processor = machine.processor;
    this.#machine = machine;
  }

  get name(): string {
    return this.processor.name;
  }

  get wave64(): boolean {
    return this.#machine.wave64;
  }

  /** This instruction set in the shape of AMD's specifications, for `IsaDecoder` or for exploring. */
  get spec(): SpecModel {
    return specOf(this.#machine);
  }

  /** Words that are no instruction give a record with a `problem`. */
  decode(code: Code): Instruction[] {
    return [...this.instructions(code)];
  }

  /** As `decode`, one record at a time. */
  instructions(code: Code): Generator<Instruction> {
    const bytes = toBytes(Array.isArray(code) ? Uint32Array.from(code) : (code as Bytes));
    if (bytes.length % 4 !== 0) throw new InputError(`code is whole words of 4 bytes, and this has ${bytes.length}`);
    // A copy: records read their words when asked, and must outlive changes to the caller's buffer.
    return decodeInstructions(this.#machine, bytes.slice());
  }

  /** One instruction from each line; `assemble` takes whole programs. Throws a `SourceError` at the first fault. */
  encode(text: string): Uint32Array {
    return encodeLines(this.#machine, text);
  }
}

/** `name` is a processor, architecture or product: `gfx90a`, `rdna3`, `mi300x`. */
export function target(name: string, mode: Mode = {}): Target {
  return new Target(machineFor(parseMcpu(name).processor, mode));
}
