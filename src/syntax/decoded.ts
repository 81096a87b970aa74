import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { ROW_SIZE } from '../codec/matcher.ts';
import { BANKS, INDEXING, modeAfter } from '../codec/mode.ts';
import { newWords, type Words } from '../model/bits.ts';
import {
  describeOperands,
  modifiersOf,
  namesVectorRegister,
  registersOf,
  type UsedOperand,
  usedOperands,
} from './operand-info.ts';
import { ownProblem, textOfWords } from './problems.ts';
import type { ModifierInfo, OperandInfo } from './records.ts';

const SLOT_BITS = 14;

/** What an instruction is, wherever it stands. Real code repeats itself, so records with the same words share this. */
export class Decoded {
  readonly machine: Machine;
  readonly form: Form | undefined;
  readonly words: Words = newWords();
  readonly size: number;
  /** More than `size` if the code ends inside it. */
  readonly fullSize: number;
  /** What earlier instructions have switched on. */
  readonly mode: number;
  readonly modeAfter: number;
  #text: string | undefined;
  #used: readonly UsedOperand[] | undefined;
  #operands: readonly OperandInfo[] | undefined;
  #reads: readonly string[] | undefined;
  #writes: readonly string[] | undefined;
  #valid: boolean | undefined;

  constructor(machine: Machine, row: number, code: DataView, offset: number, size: number, mode: number) {
    this.machine = machine;
    this.form = machine.matcher.formOf(row);
    this.size = size;
    this.fullSize = machine.matcher.rows[row + ROW_SIZE];
    this.mode = mode;
    for (let at = 0; at < size; at += 4) this.words[at / 4] = code.getInt32(offset + at, true);
    this.modeAfter = modeAfter(this.form, this.words, mode);
  }

  /** Its form, if the opcode is known and the instruction is whole. */
  get known(): Form | undefined {
    return this.form?.mnemonic && this.size === this.fullSize ? this.form : undefined;
  }

  get text(): string {
    this.#text ??= textOfWords(this.machine, this.words, this.size);
    return this.#text;
  }

  /** Those of its first half. */
  get operands(): readonly OperandInfo[] {
    this.#operands ??= describeOperands(this.usedOperands(), false);
    return this.#operands;
  }

  get modifiers(): readonly ModifierInfo[] {
    return this.known ? modifiersOf(this.machine, this.known, this.words) : [];
  }

  get reads(): readonly string[] {
    if (!this.#reads) this.#findRegisters();
    return this.#reads as readonly string[];
  }

  get writes(): readonly string[] {
    if (!this.#writes) this.#findRegisters();
    return this.#writes as readonly string[];
  }

  get valid(): boolean {
    this.#valid ??= ownProblem(this.machine, this.words, this.size) === undefined;
    return this.#valid;
  }

  /** Whether m0 is added to the number of one of its vector registers. */
  get indexed(): boolean {
    const form = this.mode & INDEXING ? this.known : undefined;
    return form?.traits.unit === 'VALU' && namesVectorRegister(form, this.words);
  }

  usedOperands(): readonly UsedOperand[] {
    this.#used ??= this.known ? usedOperands(this.machine, this.known, this.words, this.mode & BANKS) : [];
    return this.#used;
  }

  #findRegisters(): void {
    const used = this.usedOperands();
    const reads = registersOf(used, 'reads');
    if (this.indexed && !reads.includes('m0')) reads.push('m0');
    this.#reads = reads;
    this.#writes = registersOf(used, 'writes');
  }
}

/** Keeps the instructions that it has seen lately. */
class RecentInstructions {
  readonly #slots = new Array<Decoded | undefined>(1 << SLOT_BITS);
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  at(code: DataView, offset: number, mode: number): Decoded {
    const { matcher } = this.#machine;
    const row = matcher.findAt(code, offset, code.byteLength);
    const size = Math.min(matcher.rows[row + ROW_SIZE], (code.byteLength - offset) & ~3);
    let hash = mode;
    for (let at = 0; at < size; at += 4)
      hash = Math.imul(hash ^ (hash >>> 15) ^ code.getInt32(offset + at, true), 0x2c1b3c6d);
    const slot = Math.imul(hash ^ (hash >>> 15), 0x61c88647) >>> (32 - SLOT_BITS);
    const kept = this.#slots[slot];
    let same = kept !== undefined && kept.size === size && kept.mode === mode;
    for (let at = 0; same && at < size; at += 4) same = kept?.words[at / 4] === code.getInt32(offset + at, true);
    if (same) return kept as Decoded;
    const decoded = new Decoded(this.#machine, row, code, offset, size, mode);
    this.#slots[slot] = decoded;
    return decoded;
  }
}

export type { RecentInstructions };

export const recentInstructions: (machine: Machine) => RecentInstructions = perMachine(
  (machine) => new RecentInstructions(machine),
);
