import { isIn } from '../codec/classes.ts';
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { ROW_REACH, ROW_SIZE } from '../codec/matcher.ts';
import { BANKS, INDEXING, modeAfter } from '../codec/mode.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import { grown, WordTable } from '../model/word-table.ts';
import { textOfWords } from '../syntax/problems.ts';
import { type FreeBits, freeBitsOf } from './free-bits.ts';
import { FIRST_VGPR, firstOf, IMPLICIT, operandOf, packUse, READ, registerNamed } from './registers.ts';
import { operandUses, unnamedUses } from './uses.ts';

/** It reads or writes a register that is chosen at run time, and so may not be one that its uses list. */
export const INDIRECT = 1;
/** It has a `flow` trait: it branches, calls or ends. */
export const TRANSFERS = 2;
/** It changes the mode that the instructions after it are read in. */
export const SETS_MODE = 4;

/** A table with more operations than this is left to those who hold it, and a new one is begun. */
const KEPT_OPERATIONS = 1 << 18;
const RECENT_BITS = 14;

/** The distinct instructions that have been met, by number, with what each does to registers. */
export class Operations {
  readonly machine: Machine;
  count = 0;
  /** Undefined where the opcode is unknown or the code ends inside the instruction. */
  readonly forms: (Form | undefined)[] = [];
  sizes = new Uint8Array(1024);
  flags = new Uint8Array(1024);
  /** For each, the first that differs from it only in free bits (`free-bits.ts`). Both are valid, or neither. */
  models = new Int32Array(1024);
  /** The uses of operation `id` are `uses[useStarts[id]]` up to `useStarts[id + 1]`. `registers.ts` takes one apart. */
  useStarts = new Int32Array(1025);
  uses = new Int32Array(4096);
  private useCount = 0;
  private readonly texts: (string | undefined)[] = [];
  /** All 0, except inside `modelsOf`. */
  private met = new Uint8Array(1024);
  /** Short instructions that were met lately: two words, a mask for the second, and the number plus one. */
  private readonly recent = new Int32Array(4 << RECENT_BITS);
  private readonly known = new WordTable();
  private readonly patterns = new WordTable();
  private readonly firstOfPattern: number[] = [];
  /** By the matcher's row. */
  private readonly freeBits = new Map<number, readonly FreeBits[]>();
  private readonly blanked = newWords();
  private readonly scratch = newWords();
  private readonly shown = newWords();

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** The words of an operation, in an array that the next call overwrites. */
  words(id: number): Words {
    for (let i = 0; i < MAX_WORDS; i++) this.shown[i] = this.known.word(id, i);
    return this.shown;
  }

  /** Whether it is in a class of `isa/rules`. */
  is(id: number, selector: string): boolean {
    const form = this.forms[id];
    return form !== undefined && isIn(selector, this.machine, form, this.words(id));
  }

  text(id: number): string {
    while (this.texts.length <= id) this.texts.push(undefined);
    this.texts[id] ??= textOfWords(this.machine, this.words(id), this.sizes[id]);
    return this.texts[id];
  }

  /** The first use that an operand makes, by its index in the form. */
  useOfOperand(id: number, operand: number): number | undefined {
    const { uses, useStarts } = this;
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
      if ((uses[at] & IMPLICIT) === 0 && operandOf(uses[at]) === operand) return uses[at];
    }
    return undefined;
  }

  /** The models of some operations, each once. */
  modelsOf(ids: Int32Array): number[] {
    const { models, met } = this;
    const found: number[] = [];
    for (let i = 0; i < ids.length; i++) {
      const model = models[ids[i]];
      if (met[model] === 0) found.push(model);
      met[model] = 1;
    }
    for (let i = 0; i < found.length; i++) met[found[i]] = 0;
    return found;
  }

  /** The number of the instruction at an offset. */
  intern(code: DataView, at: number, end: number, mode: number): number {
    const { recent } = this;
    const first = code.getInt32(at, true);
    const second = at + 8 <= end ? code.getInt32(at + 4, true) : 0;
    // The size is not known yet. Where the top two bits are set it is mostly two words, and a wrong guess only misses.
    const mixed = first ^ (first >>> 15) ^ Math.imul(second & ((first & (first << 1)) >> 31), 0x297a2d39);
    const slot = (Math.imul(mixed ^ (mixed >>> 13), 0x61c88647) >>> (32 - RECENT_BITS)) << 2;
    const mask = recent[slot + 2];
    if (
      ((recent[slot] ^ first) | ((recent[slot + 1] ^ second) & mask) | mode) === 0 &&
      at + 8 <= end &&
      recent[slot + 3]
    )
      return recent[slot + 3] - 1;
    return this.look(code, at, end, mode, slot);
  }

  private look(code: DataView, at: number, end: number, mode: number, slot: number): number {
    const { matcher } = this.machine;
    const row = matcher.findAt(code, at, end);
    const fullSize = matcher.rows[row + ROW_SIZE];
    const size = at + fullSize <= end ? fullSize : (end - at) & ~3;
    const words = this.scratch;
    for (let i = 0; i < MAX_WORDS; i++) words[i] = 4 * i < size ? code.getInt32(at + 4 * i, true) : 0;
    const id = this.known.numberOf(words, (mode << 8) | size);
    if (id === this.count) this.add(row, size, mode);
    if (mode === 0 && size <= 8 && matcher.rows[row + ROW_REACH] === size) {
      this.recent[slot] = words[0];
      this.recent[slot + 1] = words[1];
      this.recent[slot + 2] = size === 8 ? -1 : 0;
      this.recent[slot + 3] = id + 1;
    }
    return id;
  }

  /** The mode after an operation that `SETS_MODE` or `TRANSFERS`. */
  modeAfter(id: number, mode: number): number {
    return modeAfter(this.forms[id], this.words(id), mode);
  }

  private add(row: number, size: number, mode: number): void {
    const { matcher } = this.machine;
    const found = size === matcher.rows[row + ROW_SIZE] ? matcher.formOf(row) : undefined;
    const id = this.count++;
    const form = found?.mnemonic ? found : undefined;
    if (id === this.sizes.length) this.grow();
    this.forms.push(form);
    this.sizes[id] = size;
    this.models[id] = id;
    if (form) {
      let free = this.freeBits.get(row);
      if (!free) {
        free = freeBitsOf(this.machine, form, size);
        this.freeBits.set(row, free);
      }
      const model = free.length > 0 ? this.modelFor(id, free, (mode << 8) | size) : id;
      if (model !== id && this.forms[model] === form) this.derive(id, model, free);
      else this.flags[id] = this.describe(form, this.scratch, mode);
    }
    this.useStarts[id + 1] = this.useCount;
  }

  private grow(): void {
    this.sizes = grown(this.sizes);
    this.flags = grown(this.flags);
    this.met = grown(this.met);
    this.models = grown(this.models);
    this.useStarts = grown(this.useStarts);
  }

  /** The first operation whose words are those at hand but for their free bits. */
  private modelFor(id: number, free: readonly FreeBits[], tag: number): number {
    const { scratch, blanked } = this;
    for (let i = 0; i < MAX_WORDS; i++) blanked[i] = scratch[i];
    let onBus = 0;
    let last = 0;
    for (let i = 0; i < free.length; i++) {
      const { word, shift, field, mask, least, limit } = free[i];
      const value = (scratch[word] >> shift) & field;
      if (value < least || value >= limit) continue;
      if (!free[i].onBus) blanked[word] &= ~(mask << shift);
      else {
        onBus++;
        last = i;
      }
    }
    if (onBus === 1) blanked[free[last].word] &= ~(free[last].mask << free[last].shift);
    const pattern = this.patterns.numberOf(blanked, tag);
    if (pattern === this.firstOfPattern.length) this.firstOfPattern.push(id);
    return this.firstOfPattern[pattern];
  }

  /** Adds the uses of a model, moved to the registers at hand. */
  private derive(id: number, model: number, free: readonly FreeBits[]): void {
    this.models[id] = model;
    this.flags[id] = this.flags[model];
    for (let at = this.useStarts[model]; at < this.useStarts[model + 1]; at++) {
      let use = this.uses[at];
      for (let i = 0; i < free.length; i++) {
        const { operand, word, shift, field } = free[i];
        if (operand !== operandOf(use) || use & IMPLICIT) continue;
        // Only free bits differ, and those of a register are among its field's low seven.
        use +=
          ((this.scratch[word] >> shift) & field & 0x7f) - ((this.known.word(model, word) >> shift) & field & 0x7f);
        break;
      }
      this.addUse(use);
    }
  }

  /** Adds the uses of an instruction, and returns its flags. */
  private describe(form: Form, words: Words, mode: number): number {
    const { machine } = this;
    const { traits } = form;
    const uses = operandUses(machine, form, words, mode & BANKS);
    const indexed = (mode & INDEXING) !== 0 && traits.unit === 'VALU' && uses.some((use) => firstOf(use) >= FIRST_VGPR);
    if (indexed) uses.push(packUse(registerNamed(machine, 'm0'), 1, READ | IMPLICIT, 0));
    for (const use of uses.concat(unnamedUses(machine, form, words))) this.addUse(use);
    return (
      (indexed || traits.indirect !== undefined ? INDIRECT : 0) |
      (traits.flow && traits.flow !== 'next' ? TRANSFERS : 0) |
      (traits.indexing || traits.setsBanks !== undefined ? SETS_MODE : 0)
    );
  }

  private addUse(use: number): void {
    if (this.useCount === this.uses.length) this.uses = grown(this.uses);
    this.uses[this.useCount++] = use;
  }
}

const current = perMachine((machine) => ({ operations: new Operations(machine) }));

/** The table that new code of a machine is decoded into. */
export function operationsFor(machine: Machine): Operations {
  const holder = current(machine);
  if (holder.operations.count > KEPT_OPERATIONS) holder.operations = new Operations(machine);
  return holder.operations;
}
