// Whether an instruction's text encodes to the same words. Only the encoder can say, so its answers are kept.

import type { Form } from '../../codec/form.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import { newWords, writeField } from '../../model/bits.ts';
import { VGPR } from '../../operands/register-file.ts';
import { Source } from '../../operands/source.ts';
import { Encoder } from '../../syntax/encoder.ts';

const SLOT_BITS = 15;
const KEY_BYTES = 12;
/** The rules that do not compare the numbers of vector registers. */
const BLIND_RULES = ['bus', 'even', 'lowScalars'];
/** The bits of a vector register's number that no encoder cares about: not its parity, nor the one that picks a half. */
const FREE_BITS = 0x7e;
/** With both of these set, a range of registers may run past the last. */
const NEAR_END = 0x60;

/** Remembers some instructions of up to three words. */
class WordSet {
  readonly #slots = new Int32Array(4 << SLOT_BITS);
  #slot = 0;

  has(size: number, first: number, second: number, third: number): boolean {
    const slots = this.#slots;
    const mixed = Math.imul(first ^ (first >>> 15), 0x297a2d39) ^ second ^ (second >>> 13) ^ third;
    const slot = (Math.imul(mixed, 0x61c88647) >>> (32 - SLOT_BITS)) << 2;
    this.#slot = slot;
    return (
      ((slots[slot] ^ size) | (slots[slot + 1] ^ first) | (slots[slot + 2] ^ second) | (slots[slot + 3] ^ third)) === 0
    );
  }

  /** Adds what `has` was last asked for. */
  add(size: number, first: number, second: number, third: number): void {
    const slots = this.#slots;
    const slot = this.#slot;
    slots[slot] = size;
    slots[slot + 1] = first;
    slots[slot + 2] = second;
    slots[slot + 3] = third;
  }
}

/** An operand whose field may hold the number of a vector register. */
interface RegisterField {
  readonly operand: Source;
  readonly word: number;
  readonly shift: number;
  /** The bit of the field that is set for a vector register, or 0 if it always holds one. */
  readonly marker: number;
}

export class Prover {
  readonly #machine: Machine;
  readonly #encoder: Encoder;
  readonly #instructions = new WordSet();
  /** Instructions with the free bits of their registers cleared: one that is proven stands for all the others. */
  readonly #patterns = new WordSet();
  readonly #fields = new Map<Form | undefined, readonly RegisterField[]>();
  readonly #pattern = newWords();

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#encoder = new Encoder(machine);
  }

  /** `text` from `start` to `end` is what was printed for the `size` bytes at `at`. */
  encodesTo(text: Uint8Array, start: number, end: number, code: DataView, at: number, size: number): boolean {
    const first = code.getInt32(at, true);
    const second = size > 4 ? code.getInt32(at + 4, true) : 0;
    const third = size > 8 ? code.getInt32(at + 8, true) : 0;
    if (this.#instructions.has(size, first, second, third)) return true;

    const fields = this.#clearRegisters(first, second, third);
    const pattern = this.#pattern;
    if (!this.#patterns.has(size, pattern[0], pattern[1], pattern[2])) {
      if (!this.#encodes(text, start, end, code, at, size)) return false;
      if (size > KEY_BYTES) return true;
      // The field of an operand that is switched off must be zero, so its number is not free.
      if (fields.every(({ operand }) => operand.width(pattern) > 0))
        this.#patterns.add(size, pattern[0], pattern[1], pattern[2]);
    }
    this.#instructions.add(size, first, second, third);
    return true;
  }

  #encodes(text: Uint8Array, start: number, end: number, code: DataView, at: number, size: number): boolean {
    const encoder = this.#encoder;
    if (4 * encoder.encode(text, start, end) !== size) return false;
    for (let word = 0; 4 * word < size; word++)
      if (encoder.words[word] !== code.getInt32(at + 4 * word, true)) return false;
    return true;
  }

  #clearRegisters(first: number, second: number, third: number): readonly RegisterField[] {
    const { matcher } = this.#machine;
    const form = matcher.formOf(matcher.find(first, second, third));
    const fields = this.#fields.get(form) ?? this.#findFields(form);
    const pattern = this.#pattern;
    pattern[0] = first;
    pattern[1] = second;
    pattern[2] = third;
    // Any distance of a branch can be written.
    if (form?.branch) writeField(pattern, form.branch.field, 0);
    for (let index = 0; index < fields.length; index++) {
      const { word, shift, marker } = fields[index];
      const value = pattern[word] >>> shift;
      if ((value & marker) === marker && (value & NEAR_END) !== NEAR_END) pattern[word] &= ~(FREE_BITS << shift);
    }
    return fields;
  }

  #findFields(form: Form | undefined): readonly RegisterField[] {
    const isBlind = form?.traits.rules?.split(',').every((rule) => BLIND_RULES.includes(rule)) ?? true;
    const fields = (form && isBlind ? form.operands : []).flatMap((operand) => {
      const [bit, width, more] = operand.field;
      if (!(operand instanceof Source) || more !== undefined || operand.spec.fields.scalar || operand.has('off'))
        return [];
      const holdsNumber = width === 8 && operand.has('vector');
      const holdsCode = width === 9 && !operand.has('vector') && /[va]/.test(operand.takes);
      return holdsNumber || holdsCode ? { operand, word: bit >> 5, shift: bit & 31, marker: holdsCode ? VGPR : 0 } : [];
    });
    this.#fields.set(form, fields);
    return fields;
  }
}

export const proverFor: (machine: Machine) => Prover = perMachine((machine) => new Prover(machine));
