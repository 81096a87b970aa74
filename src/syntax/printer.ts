import { type Machine, perMachine } from '../codec/machine.ts';
import { type Matcher, ROW_BRANCHES, ROW_SIZE, ROW_STRIDE } from '../codec/matcher.ts';
import { newWords, type Words } from '../model/bits.ts';
import { Pieces } from './pieces.ts';

/** Room for the text of any instruction. */
export const MAX_TEXT_BYTES = 512;

// A plan is the mnemonic's text, the number of pieces, and for each piece its index and its masks of three words.
const STEP_STRIDE = 4;
/** Set in a step's index if its piece depends on later words than the three that a key holds. */
const NOT_KEPT = 1 << 20;

// A slot is a piece's index plus one with the text's length above it, the three masked words, and the text itself.
const SLOT_BYTES = 32;
const SLOT_TEXT = 16;
const SLOT_BITS = 14;
const SLOTS_END = SLOT_BYTES << SLOT_BITS;
/** Texts that are too long for a slot lie after the slots, and the slot holds their offset. */
const OVERFLOW_BYTES = 1 << 18;
const LENGTH_SHIFT = 22;
const INVALID = 511;

/**
 * Writes instructions as text. The operands' own `print` is the only logic that makes text: this keeps what they
 * gave for each value of their bits, so that most instructions take a few lookups and copies, and no allocation.
 */
export class Printer {
  /** Of the instruction last printed: its length in bytes. */
  size = 0;
  /** False if it was written as data. */
  valid = true;
  branches = false;
  /** Where its last operand starts in the output, if it branches. */
  lastOperand = 0;
  private readonly matcher: Matcher;
  private readonly pieces = new Pieces();
  private readonly words: Words = newWords();
  private readonly cache = new DataView(new ArrayBuffer(SLOTS_END + OVERFLOW_BYTES + 8));
  private overflowEnd = SLOTS_END;
  /** For each of the matcher's rows, where its plan starts; 0 if it has none yet. */
  private planOfRow = new Int32Array(1 << 12);
  private plans = new DataView(new ArrayBuffer(1 << 16));
  private plansEnd = 8;

  constructor(machine: Machine) {
    this.matcher = machine.matcher;
  }

  /** Writes the instruction at `at`, and returns the new position. Up to 16 bytes after that are overwritten too. */
  print(code: DataView, at: number, end: number, out: DataView, start: number): number {
    const first = code.getInt32(at, true);
    let second = at + 8 <= end ? code.getInt32(at + 4, true) : 0;
    let third = at + 12 <= end ? code.getInt32(at + 8, true) : 0;
    const row = this.matcher.find(first, second, third);
    const rows = this.matcher.rows;
    const size = rows[row + ROW_SIZE];
    let plan = row >> 3 < this.planOfRow.length ? this.planOfRow[row >> 3] : 0;
    if (plan === 0) plan = this.addPlan(row);
    if (plan < 0 || at + size > end) return this.printData(code, at, Math.min(size, (end - at) & ~3), out, start);
    // What follows the instruction must not make its keys differ.
    if (size < 12) third = 0;
    if (size < 8) second = 0;
    const { plans, cache } = this;
    const nameLength = plans.getInt32(plan, true);
    let steps = plans.getInt32(plan + 4, true);
    plan += 8;
    for (let i = 0; i < nameLength; i += 8, plan += 8) out.setFloat64(start + i, plans.getFloat64(plan, true), true);
    let position = start + nameLength;
    let last = position;
    for (; steps > 0; steps--, plan += 4 * STEP_STRIDE) {
      const piece = plans.getInt32(plan, true);
      const a = first & plans.getInt32(plan + 4, true);
      const b = second & plans.getInt32(plan + 8, true);
      const c = third & plans.getInt32(plan + 12, true);
      const mixed = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) ^ Math.imul(b ^ (b >>> 15), 0x297a2d39) ^ (c + piece);
      const slot = (Math.imul(mixed, 0x61c88647) >>> (32 - SLOT_BITS)) * SLOT_BYTES;
      let head = cache.getInt32(slot, true);
      const differs =
        ((head ^ piece) & ((1 << LENGTH_SHIFT) - 1)) |
        (cache.getInt32(slot + 4, true) ^ a) |
        (cache.getInt32(slot + 8, true) ^ b) |
        (cache.getInt32(slot + 12, true) ^ c);
      if (differs !== 0) head = this.fill(slot, piece, code, at, size);
      const length = head >>> LENGTH_SHIFT;
      last = position;
      if (length <= SLOT_TEXT) {
        // Text is ASCII, so eight bytes of it never look like a NaN, and a double carries them unchanged.
        out.setFloat64(position, cache.getFloat64(slot + 16, true), true);
        out.setFloat64(position + 8, cache.getFloat64(slot + 24, true), true);
      } else if (length === INVALID) {
        return this.printData(code, at, size, out, start);
      } else {
        const from = cache.getInt32(slot + 16, true);
        for (let i = 0; i < length; i += 8) out.setFloat64(position + i, cache.getFloat64(from + i, true), true);
      }
      position += length;
    }
    this.size = size;
    this.valid = true;
    this.branches = rows[row + ROW_BRANCHES] !== 0;
    if (this.branches) this.lastOperand = last + (out.getUint8(last) === 32 ? 1 : 2);
    return position;
  }

  private printData(code: DataView, at: number, size: number, out: DataView, start: number): number {
    const words = Array.from({ length: size / 4 }, (_, i) => code.getUint32(at + 4 * i, true));
    this.size = size;
    this.valid = false;
    this.branches = false;
    return writeAscii(out, start, `.long ${words.map((word) => `0x${word.toString(16).padStart(8, '0')}`).join(', ')}`);
  }

  /** Works out a piece's text and puts it in a slot. Returns the slot's head. */
  private fill(slot: number, key: number, code: DataView, at: number, size: number): number {
    const { words, cache } = this;
    const piece = this.pieces.all[(key & ~NOT_KEPT) - 1];
    for (let i = 0; i < words.length; i++) words[i] = 4 * i < size ? code.getInt32(at + 4 * i, true) : 0;
    const text = piece.text(words);
    if (text !== undefined && text.length > SLOT_TEXT) {
      if (this.overflowEnd + text.length > SLOTS_END + OVERFLOW_BYTES) {
        new Uint8Array(cache.buffer).fill(0);
        this.overflowEnd = SLOTS_END;
      }
      cache.setInt32(slot + 16, this.overflowEnd, true);
      this.overflowEnd = writeAscii(cache, this.overflowEnd, text);
    } else if (text !== undefined) {
      writeAscii(cache, slot + 16, text);
    }
    const head = ((text?.length ?? INVALID) << LENGTH_SHIFT) | (key & ~NOT_KEPT);
    cache.setInt32(slot, head, true);
    for (let i = 0; i < 3; i++) cache.setInt32(slot + 4 + 4 * i, words[i] & piece.mask[i], true);
    return head;
  }

  /** Returns where the plan of a row starts, or -1 for a row that is no instruction. */
  private addPlan(row: number): number {
    const form = this.matcher.formOf(row);
    const index = row / ROW_STRIDE;
    if (index >= this.planOfRow.length) this.planOfRow = new Int32Array(grown(this.planOfRow.buffer, 16 * index));
    this.planOfRow[index] = form?.mnemonic ? this.plansEnd : -1;
    if (!form?.mnemonic) return -1;
    if (this.plansEnd + MAX_TEXT_BYTES > this.plans.byteLength) {
      this.plans = new DataView(grown(this.plans.buffer, 4 * this.plansEnd));
    }
    const { plans } = this;
    const pieces = this.pieces.of(form);
    plans.setInt32(this.plansEnd, form.fullName.length, true);
    plans.setInt32(this.plansEnd + 4, pieces.length, true);
    this.plansEnd = (writeAscii(plans, this.plansEnd + 8, form.fullName) + 7) & ~7;
    for (const piece of pieces) {
      const { mask } = this.pieces.all[piece];
      plans.setInt32(this.plansEnd, (piece + 1) | (mask[3] | mask[4] ? NOT_KEPT : 0), true);
      for (let i = 0; i < 3; i++) plans.setInt32(this.plansEnd + 4 + 4 * i, mask[i], true);
      this.plansEnd += 4 * STEP_STRIDE;
    }
    return this.planOfRow[index];
  }
}

function writeAscii(out: DataView, start: number, text: string): number {
  for (let i = 0; i < text.length; i++) out.setUint8(start + i, text.charCodeAt(i));
  return start + text.length;
}

function grown(buffer: ArrayBuffer, byteLength: number): ArrayBuffer {
  const bytes = new Uint8Array(byteLength);
  bytes.set(new Uint8Array(buffer));
  return bytes.buffer;
}

export const printerFor: (machine: Machine) => Printer = perMachine((machine) => new Printer(machine));
