// Why some words are no valid instruction, and whose instruction they may be.
import { hex32 } from '../base/hex.ts';
import { type Machine, machineFor, perMachine } from '../codec/machine.ts';
import { ROW_SIZE } from '../codec/matcher.ts';
import { MAX_WORDS, readField, type Words } from '../model/bits.ts';
import { processorsAtHand } from '../model/tables.ts';
import { INVALID } from '../operands/source-bits.ts';
import { Encoder } from './encoder.ts';
import { firstReservedBit } from './field-info.ts';
import { MAX_TEXT_BYTES, printerFor } from './printer.ts';
import { processorList } from './processor-list.ts';

const SLASH = 47;

const encoderFor = perMachine((machine) => new Encoder(machine));
const textBytes = new Uint8Array(MAX_TEXT_BYTES);
const textView = new DataView(textBytes.buffer);
const codeView = new DataView(new ArrayBuffer(4 * MAX_WORDS));
const decoder = new TextDecoder();

/** The text of the instruction in some words, of which `available` bytes are real. */
export function textOfWords(machine: Machine, words: Words, available: number): string {
  return decoder.decode(textBytes.subarray(0, printWords(machine, words, available)));
}

function printWords(machine: Machine, words: Words, available: number): number {
  // Asking a small typed array for its buffer is slow, so the words are copied.
  for (let i = 0; i < words.length; i++) codeView.setInt32(4 * i, words[i], true);
  return printerFor(machine).print(codeView, 0, available, textView, 0);
}

function hasComment(length: number): boolean {
  for (let at = 0; at < length; at++) if (textBytes[at] === SLASH) return true;
  return false;
}

/** An instruction is valid if the encoder takes its text, so the two directions cannot disagree on what is. */
export function ownProblem(machine: Machine, words: Words, available: number): string | undefined {
  const { matcher } = machine;
  const row = matcher.find(words[0], words[1], words[2]);
  const form = matcher.formOf(row);
  if (!form) return `no encoding of ${machine.processor.name} begins with these bits`;
  const { name, opcode } = form.encoding;
  if (!form.mnemonic) return `${name} has no opcode ${hex32(readField(words, opcode))} on ${machine.processor.name}`;
  const size = matcher.rows[row + ROW_SIZE];
  if (size > available) return `the code ends after ${available} of this ${name} instruction's ${size} bytes`;
  const length = printWords(machine, words, available);
  const meaningless =
    !printerFor(machine).valid && [...form.operands, ...form.modifiers].find((part) => part.print(words) === undefined);
  if (meaningless) {
    const value = hex32(readField(words, meaningless.field));
    return `${meaningless.spec.role} of ${form.fullName} cannot be ${value} in ${name} on ${machine.processor.name}`;
  }
  const reserved = firstReservedBit(form.encoding, words);
  if (reserved >= 0) return `bit ${reserved} is set, and ${name} has no field there on ${machine.processor.name}`;
  const encoder = encoderFor(machine);
  if (encoder.encode(textBytes, 0, length) < 0) return encoder.error.message;
  // Another form may take the text of an operand that this one cannot have.
  if (!hasComment(length)) return undefined;
  const misfit = form.operands.find((operand) => operand.print(words)?.endsWith(INVALID));
  return (
    misfit && `${misfit.spec.role} of ${form.fullName} cannot be ${hex32(readField(words, misfit.field))} in ${name}`
  );
}

export function problemOf(machine: Machine, words: Words, available: number): string | null {
  const problem = ownProblem(machine, words, available);
  if (problem === undefined) return null;
  const valid = new Map<string, boolean>([[machine.processor.isa, false]]);
  const others = processorsAtHand().filter((other) => {
    if (!valid.has(other.isa)) valid.set(other.isa, ownProblem(machineFor(other), words, available) === undefined);
    return valid.get(other.isa);
  });
  if (others.length === 0) return problem;
  const example = textOfWords(machineFor(others[0]), words, available).split(' ')[0];
  return `${problem}; the words are valid on ${processorList(others)} (${example} on ${others[0].name})`;
}
