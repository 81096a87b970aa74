import { hex } from '../base/hex.ts';
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { type Matcher, ROW_BRANCHES, ROW_PLAN, ROW_REACH, ROW_SIZE } from '../codec/matcher.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import { FORM_STRIDE } from '../model/table.ts';
import { MAX_PARTS } from '../operands/draft.ts';
import { Pieces } from './pieces.ts';

/** Room for the text of any instruction. */
export const MAX_TEXT_BYTES = 512;

// A plan is a step for the mnemonic and one for each piece: the piece's key, and its masks of three words.
const STEP_INTS = 4;
/** Set in a step's key if its piece depends on later words than the three that a slot holds. No slot matches it. */
const NOT_KEPT = 1 << 20;
/** Set in the key of a plan's last step. */
const LAST_STEP = 1 << 31;

// A slot is a piece's key with its text's length above it, the three masked words, and 16 bytes of text.
const SLOT_INTS = 8;
const SLOT_BITS = 15;
const SLOT_TEXT_BYTES = 16;
const LENGTH_SHIFT = 22;
const KEY_MASK = (1 << LENGTH_SHIFT) - 1;
/** A text that is too long for its slot lies after the slots, and the slot holds its index. */
const SLOTS_BYTES = (4 * SLOT_INTS) << SLOT_BITS;
const LONG_TEXT_BYTES = 1 << 19;

/**
 * Puts an instruction's text together from its pieces. The operands' own `print` is the only logic that makes text:
 * this keeps what they gave for each value of their bits, so that most pieces take a lookup and a copy.
 */
class Composer {
  /** Of the instruction last written: its length in bytes, and how many bytes decided what it is. */
  size = 0;
  reach = 0;
  /** False if it was written as data. */
  valid = true;
  /** If it is a direct branch: how far into its text the last operand starts. Otherwise 0. */
  branchOperand = 0;
  private readonly matcher: Matcher;
  private readonly pieces = new Pieces();
  private readonly words: Words = newWords();
  private readonly bytes = new Uint8Array(SLOTS_BYTES + LONG_TEXT_BYTES);
  private readonly slots = new Int32Array(this.bytes.buffer);
  /** Text is ASCII, so eight bytes of it never look like a NaN, and a double carries them unchanged. */
  private readonly texts = new Float64Array(this.bytes.buffer);
  private longTextsEnd = SLOTS_BYTES;
  private readonly plans: Int32Array;
  /** Plans start after a first step that stands for a row without one. */
  private plansEnd = STEP_INTS;
  private readonly planStarts = new Map<Form, number>();

  constructor(machine: Machine) {
    this.matcher = machine.matcher;
    this.plans = new Int32Array((machine.table.forms.length / FORM_STRIDE) * MAX_PARTS * STEP_INTS);
  }

  /** Writes the instruction at `at`, and returns the new position. Up to 16 bytes after that are overwritten too. */
  write(code: DataView, at: number, end: number, out: DataView, start: number): number {
    const { matcher, plans, slots, texts } = this;
    // Every path that is rare leaves through one call, which the first instruction takes too: so V8 has seen all of
    // this function run before it optimises it, and never has to start again.
    const first = code.getInt32(at, true);
    let second = at + 8 <= end ? code.getInt32(at + 4, true) : 0;
    let third = at + 12 <= end ? code.getInt32(at + 8, true) : 0;
    const row = matcher.find(first, second, third);
    const rows = matcher.rows;
    const size = rows[row + ROW_SIZE];
    let step = rows[row + ROW_PLAN];
    // What follows the instruction must not make its keys differ.
    second &= (4 - size) >> 31;
    third &= (8 - size) >> 31;
    let position = start;
    let last = start;
    for (let key = 0; key >= 0; step += STEP_INTS) {
      key = plans[step];
      const a = first & plans[step + 1];
      const b = second & plans[step + 2];
      const c = third & plans[step + 3];
      const mixed = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) ^ Math.imul(b ^ (b >>> 15), 0x297a2d39) ^ (c + key);
      const slot = (Math.imul(mixed, 0x61c88647) >>> (32 - SLOT_BITS)) * SLOT_INTS;
      const differs =
        ((slots[slot] ^ key) & KEY_MASK) | (slots[slot + 1] ^ a) | (slots[slot + 2] ^ b) | (slots[slot + 3] ^ c);
      let length = slots[slot] >>> LENGTH_SHIFT;
      if ((differs | ((end - at - size) >> 31) | ((step - 1) >> 31)) !== 0) {
        const result = this.miss(row, step, slot, code, at, end, out, start);
        if (result >= 0) return result;
        length = slots[slot] >>> LENGTH_SHIFT;
      }
      const inSlot = (slot >> 1) + 2;
      const elsewhere = slots[slot + 4];
      let from = length <= SLOT_TEXT_BYTES ? inSlot : elsewhere;
      last = position;
      let to = position;
      position += length;
      do {
        out.setFloat64(to, texts[from], true);
        out.setFloat64(to + 8, texts[from + 1], true);
        from += 2;
        to += 16;
      } while (to < position);
    }
    const separator = rows[row + ROW_BRANCHES];
    this.size = size;
    this.valid = true;
    this.reach = rows[row + ROW_REACH];
    this.branchOperand = (last - start + separator) & (-separator >> 31);
    return position;
  }

  /**
   * Does what `write` could not. Either it fills the slot and returns -1, or it writes the whole instruction and
   * returns the new position.
   */
  private miss(
    row: number,
    step: number,
    slot: number,
    code: DataView,
    at: number,
    end: number,
    out: DataView,
    start: number,
  ): number {
    const { words, bytes, slots, plans, pieces } = this;
    const rows = this.matcher.rows;
    const size = rows[row + ROW_SIZE];
    const whole = at + size <= end;
    if (step === 0) {
      const form = this.matcher.formOf(row);
      if (!whole || !form?.mnemonic) return this.printData(code, at, Math.min(size, (end - at) & ~3), out, start);
      rows[row + ROW_PLAN] = this.planOf(form);
      return this.write(code, at, end, out, start);
    }
    if (!whole) return this.printData(code, at, (end - at) & ~3, out, start);
    for (let i = 0; i < MAX_WORDS; i++) words[i] = 4 * i < size ? code.getInt32(at + 4 * i, true) : 0;
    // What the slot holds moves to its neighbour, so two texts that share a slot only trade places from then on.
    const neighbour = slot ^ SLOT_INTS;
    let differs = (slots[neighbour] ^ plans[step]) & KEY_MASK;
    for (let i = 1; i < STEP_INTS; i++) differs |= slots[neighbour + i] ^ (words[i - 1] & plans[step + i]);
    if (differs === 0 || slots[slot] !== 0) {
      for (let i = 0; i < SLOT_INTS; i++) {
        const moved = slots[neighbour + i];
        slots[neighbour + i] = slots[slot + i];
        slots[slot + i] = moved;
      }
    }
    if (differs === 0) return -1;
    const key = plans[step] & KEY_MASK & ~NOT_KEPT;
    const text = pieces.all[key - 1].text(words);
    if (text === undefined) return this.printData(code, at, size, out, start);
    const length = text.length;
    let to = 4 * slot + 16;
    if (length > SLOT_TEXT_BYTES) {
      if (this.longTextsEnd + MAX_TEXT_BYTES > bytes.length) {
        bytes.fill(0);
        this.longTextsEnd = SLOTS_BYTES;
      }
      to = this.longTextsEnd;
      this.longTextsEnd += (length + 7) & ~7;
      slots[slot + 4] = to >> 3;
    }
    for (let i = 0; i < length; i++) bytes[to + i] = text.charCodeAt(i);
    slots[slot] = (length << LENGTH_SHIFT) | key;
    slots[slot + 1] = words[0] & plans[step + 1];
    slots[slot + 2] = words[1] & plans[step + 2];
    slots[slot + 3] = words[2] & plans[step + 3];
    return -1;
  }

  private printData(code: DataView, at: number, size: number, out: DataView, start: number): number {
    const words = Array.from({ length: size / 4 }, (_, i) => code.getUint32(at + 4 * i, true));
    const text = `.long ${words.map((word) => hex(word, 8)).join(', ')}`;
    this.size = size;
    this.valid = false;
    this.branchOperand = 0;
    for (let i = 0; i < text.length; i++) out.setUint8(start + i, text.charCodeAt(i));
    return start + text.length;
  }

  /** Where the plan of a form starts. */
  private planOf(form: Form): number {
    const { plans, pieces } = this;
    let start = this.planStarts.get(form);
    if (start !== undefined) return start;
    start = this.plansEnd;
    this.planStarts.set(form, start);
    const indexes = pieces.of(form);
    for (let i = 0; i < indexes.length; i++) {
      const mask = pieces.all[indexes[i]].mask;
      plans[this.plansEnd++] =
        (indexes[i] + 1) | (mask[3] | mask[4] ? NOT_KEPT : 0) | (i === indexes.length - 1 ? LAST_STEP : 0);
      for (let word = 0; word < 3; word++) plans[this.plansEnd++] = mask[word];
    }
    return start;
  }
}

export type { Composer };

/** A machine has one, as its plans are noted in the machine's rows. */
export const composerFor: (machine: Machine) => Composer = perMachine((machine) => new Composer(machine));
