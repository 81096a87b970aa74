import { viewOf } from '../base/source.ts';
import type { Machine } from '../codec/machine.ts';
import { decodeInstructions, type Instruction } from '../syntax/instruction.ts';
import { zeroRunAt } from './lines.ts';
import type { Program } from './routines.ts';

/** Which code object of a file an instruction is in. */
export interface ObjectPlace {
  readonly object: number;
  readonly target: string;
}

/** The instructions of a function, which know where they are. As in a listing, runs of zeros are passed over. */
export function* placedInstructions(
  machine: Machine,
  code: Uint8Array,
  address: number,
  symbol: string | undefined,
  place: ObjectPlace,
): Generator<Instruction> {
  const view = viewOf(code);
  let paddingEnd = 0;
  for (const instruction of decodeInstructions(machine, code)) {
    const { offset } = instruction;
    if (offset >= paddingEnd) paddingEnd = offset + zeroRunAt(view, offset, code.length);
    if (offset < paddingEnd) continue;
    instruction.address = address + offset;
    instruction.symbol = symbol;
    instruction.object = place.object;
    instruction.target = place.target;
    yield instruction;
  }
}

export function* instructionsOf(programs: Iterable<Program>, place: ObjectPlace): Generator<Instruction> {
  for (const { code, address, routines } of programs) {
    for (const { machine, start, end, title } of routines) {
      if (machine) yield* placedInstructions(machine, code.subarray(start, end), address + start, title?.name, place);
    }
  }
}
