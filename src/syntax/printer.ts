import { type Machine, perMachine } from '../codec/machine.ts';
import { type Composer, composerFor } from './composer.ts';

export { MAX_TEXT_BYTES } from './composer.ts';

// A slot is a head (four bytes: reach, size, length of the text, start of a branch's operand), three words and a text.
const SLOT_DOUBLES = 10;
const SLOT_BITS = 13;
const KEPT_TEXT_BYTES = 64;
const KEPT_WORD_BYTES = 12;

/** Writes instructions as text. Real code repeats itself, so it keeps the texts of those that it has seen lately. */
export class Printer {
  /** Of the instruction last printed: its length in bytes. */
  size = 0;
  /** False if it was written as data. */
  valid = true;
  branches = false;
  /** Where its last operand starts in the output, if it branches. */
  lastOperand = 0;
  private readonly composer: Composer;
  private readonly texts = new Float64Array(SLOT_DOUBLES << SLOT_BITS);
  private readonly slots = new Int32Array(this.texts.buffer);

  constructor(machine: Machine) {
    this.composer = composerFor(machine);
  }

  /** Writes the instruction at `at`, and returns the new position. It may overwrite all of MAX_TEXT_BYTES. */
  print(code: DataView, at: number, end: number, out: DataView, start: number): number {
    const { slots, texts } = this;
    const first = code.getInt32(at, true);
    const second = at + 8 <= end ? code.getInt32(at + 4, true) : 0;
    const third = at + 12 <= end ? code.getInt32(at + 8, true) : 0;
    // The size is not known yet. Where the top two bits are set it is mostly two words, and a wrong guess only misses.
    const guess = Math.imul(second & ((first & (first << 1)) >> 31), 0x297a2d39);
    const mixed = first ^ (first >>> 15) ^ guess ^ (guess >>> 13);
    const text = (Math.imul(mixed, 0x61c88647) >>> (32 - SLOT_BITS)) * SLOT_DOUBLES + 2;
    const slot = 2 * text - 4;
    const head = slots[slot];
    const reach = head & 0xff;
    const differs =
      (slots[slot + 1] ^ first) |
      ((slots[slot + 2] ^ second) & ((4 - reach) >> 31)) |
      ((slots[slot + 3] ^ third) & ((8 - reach) >> 31)) |
      (((reach - 1) | (end - at - reach)) >> 31);
    let position: number;
    let branchOperand: number;
    if (differs === 0) {
      for (let i = 0; i < KEPT_TEXT_BYTES / 8; i += 4) {
        out.setFloat64(start + 8 * i, texts[text + i], true);
        out.setFloat64(start + 8 * i + 8, texts[text + i + 1], true);
        out.setFloat64(start + 8 * i + 16, texts[text + i + 2], true);
        out.setFloat64(start + 8 * i + 24, texts[text + i + 3], true);
      }
      this.size = (head >> 8) & 0xff;
      this.valid = true;
      position = start + ((head >> 16) & 0xff);
      branchOperand = head >>> 24;
    } else {
      const composer = this.composer;
      position = composer.write(code, at, end, out, start);
      this.size = composer.size;
      this.valid = composer.valid;
      branchOperand = composer.branchOperand;
      const length = position - start;
      if (composer.valid && length <= KEPT_TEXT_BYTES && composer.reach <= Math.min(KEPT_WORD_BYTES, end - at)) {
        // What lies after the text must not turn its last eight bytes into a NaN, which a copy might change.
        out.setFloat64(position, 0, true);
        for (let i = 0; i < length; i += 8) texts[text + (i >> 3)] = out.getFloat64(start + i, true);
        slots[slot] = composer.reach | (composer.size << 8) | (length << 16) | (branchOperand << 24);
        slots[slot + 1] = first;
        slots[slot + 2] = second;
        slots[slot + 3] = third;
      }
    }
    this.branches = branchOperand !== 0;
    this.lastOperand = start + branchOperand;
    return position;
  }
}

export type InstructionPrinter = Pick<Printer, 'print' | 'size' | 'valid' | 'branches' | 'lastOperand'>;

export const printerFor: (machine: Machine) => Printer = perMachine((machine) => new Printer(machine));
