import type { Machine } from '../codec/machine.ts';
import { type Instruction, InstructionReader } from '../syntax/instruction.ts';
import { zeroRunAt } from './lines.ts';
import type { Program } from './routines.ts';

/** Which code object of a file an instruction is in. */
export interface ObjectPlace {
  readonly object: number;
  readonly target: string;
}

/** The code of a function, and where it is. */
export interface PlacedCode {
  readonly machine: Machine;
  readonly code: Uint8Array;
  readonly address: number;
  readonly symbol: string | undefined;
}

/** The instructions of some functions, which know where they are. As in a listing, runs of zeros are passed over. */
export function* placedInstructions(functions: Iterable<PlacedCode>, place: ObjectPlace): Generator<Instruction> {
  for (const { machine, code, address, symbol } of functions) {
    const reader = new InstructionReader(machine, code);
    let paddingEnd = 0;
    for (let instruction = reader.read(); instruction; instruction = reader.read()) {
      const { offset } = instruction;
      if (offset >= paddingEnd) paddingEnd = offset + zeroRunAt(reader.code, offset, code.length);
      if (offset < paddingEnd) continue;
      instruction.address = address + offset;
      instruction.symbol = symbol;
      instruction.object = place.object;
      instruction.target = place.target;
      yield instruction;
    }
  }
}

function* functionsIn(programs: Iterable<Program>): Generator<PlacedCode> {
  for (const { code, address, routines } of programs) {
    for (const { machine, start, end, title } of routines) {
      if (machine) yield { machine, code: code.subarray(start, end), address: address + start, symbol: title?.name };
    }
  }
}

export function instructionsOf(programs: Iterable<Program>, place: ObjectPlace): Generator<Instruction> {
  return placedInstructions(functionsIn(programs), place);
}
