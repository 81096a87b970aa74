import type { Machine } from '../../codec/machine.ts';
import type { Words } from '../../model/bits.ts';
import { decodeInstructions, type Instruction } from '../../syntax/instruction.ts';

/** What the built-in decoder makes of some words, with no instruction before them. */
export function builtInRecord(machine: Machine, words: Words): Instruction {
  return decodeInstructions(machine, new Uint8Array(words.slice().buffer)).next().value;
}
