import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import type { Processor } from '../model/processors.ts';
import { parseMcpu } from '../model/target-id.ts';
import { specOf } from '../spec/from-table/spec-of.ts';
import type { SpecModel } from '../spec/model.ts';
import type { Instruction } from '../syntax/instruction.ts';
import { type Code, instructionsIn } from './decode.ts';
import { encodeLines } from './encode-lines.ts';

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
    return instructionsIn(this.#machine, code);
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
