// All that the page says of one instruction.
import { toBytes } from '../../src/api/bytes.ts';
import { type Machine, machineFor } from '../../src/codec/machine.ts';
import { SETS_MODE } from '../../src/flow/operations.ts';
import { MAX_WORDS } from '../../src/model/bits.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { explainOn } from '../../src/reference/explain-line.ts';
import type { LineExplanation } from '../../src/reference/records.ts';
import { type FieldBox, fieldBoxes } from '../../src/syntax/field-boxes.ts';
import { decodeInstructions, type Instruction } from '../../src/syntax/instruction.ts';
import type { OperandInfo } from '../../src/syntax/records.ts';
import { functionAt } from './current.ts';
import type { FunctionPlace } from './files.ts';

export interface MachineChoice {
  readonly target: string;
  /** The processor's default if not given. */
  readonly wave64?: boolean | undefined;
}

export interface Meaning {
  readonly mnemonic: string;
  readonly description: string | null;
  readonly formula: string | null;
}

export interface Inspection extends Pick<Instruction, 'text' | 'words' | 'name' | 'encoding' | 'group' | 'problem'> {
  readonly machine: MachineChoice;
  /** Its words and those after it, which it takes in if a flipped bit makes it longer. */
  readonly context: readonly number[];
  /** Two for a dual-issue instruction. */
  readonly meanings: readonly Meaning[];
  readonly operands: readonly OperandInfo[];
  /** What each operand and modifier means. Undefined for words that are not valid. */
  readonly explanation: Pick<LineExplanation, 'parts' | 'counters'> | undefined;
  /** For each word. */
  readonly boxes: readonly (readonly FieldBox[])[];
}

export function machineOf({ target, wave64 }: MachineChoice): Machine {
  return machineFor(parseMcpu(target).processor, { wave64 });
}

/** Decodes from the start of the code, as earlier instructions can change what a later one means. */
export function inspectAt(machine: Machine, bytes: Uint8Array, offset: number): Inspection | undefined {
  for (const instruction of decodeInstructions(machine, bytes)) {
    if (instruction.offset + instruction.size <= offset) continue;
    const context = new Uint32Array(MAX_WORDS);
    toBytes(context).set(bytes.subarray(instruction.offset).subarray(0, context.byteLength));
    const { text, words, name, encoding, group, problem, operands, pair, mnemonic, description, formula } = instruction;
    const meanings: Meaning[] = mnemonic ? [{ mnemonic, description, formula }] : [];
    if (pair)
      meanings.push({ mnemonic: pair.text.split(' ', 1)[0], description: pair.description, formula: pair.formula });
    const explanation = problem ? undefined : explainOn(machine, text, [machine.processor.name]);
    return {
      ...{ text, words, name, encoding, group, problem, meanings },
      machine: { target: machine.processor.name, wave64: machine.wave64 },
      context: [...context],
      operands: [...operands, ...(pair?.operands ?? [])],
      explanation: explanation && { parts: explanation.parts, counters: explanation.counters },
      boxes: words.map((_, index) => fieldBoxes(instruction, index)),
    };
  }
  return undefined;
}

export function inspectWords(choice: MachineChoice, words: readonly number[]): Inspection | undefined {
  return inspectAt(machineOf(choice), toBytes(Uint32Array.from(words)), 0);
}

export function inspectInFunction(place: FunctionPlace, offset: number): Inspection | undefined {
  const { machine, bytes, decoded } = functionAt(place);
  const { ids, offsets, operations } = decoded;
  // Only from the first instruction that sets a mode does the code before this one matter.
  const start = Math.min(offsets[ids.findIndex((id) => (operations.flags[id] & SETS_MODE) !== 0)] ?? offset, offset);
  return inspectAt(machine, bytes.subarray(start), offset - start);
}
