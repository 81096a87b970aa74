import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { ROW_SIZE } from '../codec/matcher.ts';
import { BANKS, INDEXING, modeAfter } from '../codec/mode.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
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
import { WordCache } from './word-cache.ts';

/** Above the number of distinct instructions in a large code object. */
const MOST_KEPT = 1 << 17;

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

  constructor(machine: Machine, row: number, words: Words, size: number, mode: number) {
    this.machine = machine;
    this.form = machine.matcher.formOf(row);
    this.size = size;
    this.fullSize = machine.matcher.rows[row + ROW_SIZE];
    this.mode = mode;
    for (let i = 0; i < MAX_WORDS; i++) this.words[i] = words[i];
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
  readonly #kept = new WordCache<Decoded>(MOST_KEPT);
  readonly #words: Words = newWords();
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  at(code: DataView, offset: number, mode: number): Decoded {
    const { matcher } = this.#machine;
    const words = this.#words;
    const row = matcher.findAt(code, offset, code.byteLength);
    const size = Math.min(matcher.rows[row + ROW_SIZE], (code.byteLength - offset) & ~3);
    for (let i = 0; i < MAX_WORDS; i++) words[i] = 4 * i < size ? code.getInt32(offset + 4 * i, true) : 0;
    const kept = this.#kept.find(words, (mode << 8) | size);
    return kept ?? this.#kept.keep(new Decoded(this.#machine, row, words, size, mode));
  }
}

export type { RecentInstructions };

export const recentInstructions: (machine: Machine) => RecentInstructions = perMachine(
  (machine) => new RecentInstructions(machine),
);
