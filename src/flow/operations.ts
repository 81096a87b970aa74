import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { ROW_SIZE } from '../codec/matcher.ts';
import { implicitUses, singleRegisters, usageOf } from '../codec/usage.ts';
import { banksAfter } from '../codec/vgpr-banks.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import type { Operand, RegisterRange } from '../operands/part.ts';
import { AGPR, FIRST_CONSTANT, VGPR } from '../operands/register-file.ts';
import { Source } from '../operands/source.ts';
import {
  DESTINATION,
  FIRST_AGPR,
  FIRST_VGPR,
  HIGH_HALF,
  IMPLICIT,
  LOW_HALF,
  packUse,
  READ,
  registerNamed,
  WRITTEN,
} from './registers.ts';

/** It reads or writes a register that is chosen at run time, and so may not be one that its uses list. */
export const INDIRECT = 1;
/** It has a `flow` trait: it branches, calls or ends. */
export const TRANSFERS = 2;
/** It changes the mode that the instructions after it are read in. */
export const SETS_MODE = 4;

/** A mode holds the banks of the vector registers, and whether `m0` indexes them. */
const BANKS = 0xff;
const INDEXING = 1 << 8;

/** A table with more operations than this is left to those who hold it, and a new one is begun. */
const KEPT_OPERATIONS = 1 << 18;
/** The words, then the mode and the size. */
const KEY_STRIDE = MAX_WORDS + 1;

export function grown<T extends Int32Array | Uint8Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** The distinct instructions that have been met, by number, with what each does to registers. */
export class Operations {
  readonly machine: Machine;
  count = 0;
  /** Undefined where the opcode is unknown or the code ends inside the instruction. */
  readonly forms: (Form | undefined)[] = [];
  sizes = new Uint8Array(1024);
  flags = new Uint8Array(1024);
  /** The uses of operation `id` are `uses[useStarts[id]]` up to `useStarts[id + 1]`. `registers.ts` takes one apart. */
  useStarts = new Int32Array(1025);
  uses = new Int32Array(4096);
  private useCount = 0;
  private keys = new Int32Array(1024 * KEY_STRIDE);
  /** An open hash table of numbers plus one. */
  private slots = new Int32Array(4096);
  private readonly scratch = newWords();
  private readonly shown = newWords();
  private readonly fixedUses = new Map<Form, readonly number[] | null>();

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** The words of an operation, in an array that the next call overwrites. */
  words(id: number): Words {
    for (let i = 0; i < MAX_WORDS; i++) this.shown[i] = this.keys[id * KEY_STRIDE + i];
    return this.shown;
  }

  /** The number of the instruction at an offset. */
  intern(code: DataView, at: number, end: number, mode: number): number {
    const { matcher } = this.machine;
    const row = matcher.findAt(code, at, end);
    const fullSize = matcher.rows[row + ROW_SIZE];
    const size = at + fullSize <= end ? fullSize : (end - at) & ~3;
    const { scratch: words, keys, slots } = this;
    const tag = (mode << 8) | size;
    let hash = tag;
    for (let i = 0; i < MAX_WORDS; i++) {
      words[i] = 4 * i < size ? code.getInt32(at + 4 * i, true) : 0;
      hash = mix(hash, words[i]);
    }
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (id < 0) return this.add(slot, tag, size === fullSize ? matcher.formOf(row) : undefined);
      let differs = keys[id * KEY_STRIDE + MAX_WORDS] ^ tag;
      for (let i = 0; i < MAX_WORDS; i++) differs |= keys[id * KEY_STRIDE + i] ^ words[i];
      if (differs === 0) return id;
    }
  }

  /** The mode after an operation that `SETS_MODE` or `TRANSFERS`. */
  modeAfter(id: number, mode: number): number {
    const form = this.forms[id] as Form;
    const { indexing, flow } = form.traits;
    if (indexing) return indexing === 'on' ? mode | INDEXING : mode & ~INDEXING;
    return flow === 'end' || flow === 'return' ? 0 : (mode & INDEXING) | banksAfter(form, this.words(id), mode & BANKS);
  }

  private add(slot: number, tag: number, found: Form | undefined): number {
    const id = this.count++;
    const form = found?.mnemonic ? found : undefined;
    this.slots[slot] = id + 1;
    if (id === this.sizes.length) this.grow();
    for (let i = 0; i < MAX_WORDS; i++) this.keys[id * KEY_STRIDE + i] = this.scratch[i];
    this.keys[id * KEY_STRIDE + MAX_WORDS] = tag;
    this.forms.push(form);
    this.sizes[id] = tag;
    if (form) this.flags[id] = this.describe(form, this.scratch, tag >> 8);
    this.useStarts[id + 1] = this.useCount;
    if (2 * this.count > this.slots.length) this.rehash();
    return id;
  }

  private grow(): void {
    this.sizes = grown(this.sizes, 0);
    this.flags = grown(this.flags, 0);
    this.useStarts = grown(this.useStarts, 0);
    this.keys = grown(this.keys, 0);
  }

  private rehash(): void {
    const slots = new Int32Array(4 * this.slots.length);
    const mask = slots.length - 1;
    for (let id = 0; id < this.count; id++) {
      let hash = this.keys[id * KEY_STRIDE + MAX_WORDS];
      for (let i = 0; i < MAX_WORDS; i++) hash = mix(hash, this.keys[id * KEY_STRIDE + i]);
      while (slots[hash & mask]) hash++;
      slots[hash & mask] = id + 1;
    }
    this.slots = slots;
  }

  /** Adds the uses of an instruction, and returns its flags. */
  private describe(form: Form, words: Words, mode: number): number {
    const { operands, traits } = form;
    const start = this.useCount;
    for (let index = 0; index < operands.length; index++) {
      const operand = operands[index];
      if (!operand.registers) continue;
      const { reads, writes } = usageOf(form, operand, words, mode & BANKS);
      const flags = (operand.has('written') ? DESTINATION : 0) | halfOf(operand, words);
      if (reads === writes) this.addRanges(reads, flags | READ | WRITTEN, index);
      else {
        this.addRanges(reads, flags | READ, index);
        this.addRanges(writes, flags | WRITTEN, index);
      }
    }
    const indexed =
      (mode & INDEXING) !== 0 &&
      traits.unit === 'VALU' &&
      this.uses.subarray(start, this.useCount).some((use) => (use & 0x7ff) >= FIRST_VGPR);
    if (indexed) this.addUse(packUse(registerNamed(this.machine, 'm0'), 1, READ | IMPLICIT, 0));
    for (const use of this.implicitOf(form, words)) this.addUse(use);
    return (
      (indexed || traits.indirect !== undefined ? INDIRECT : 0) |
      (traits.flow && traits.flow !== 'next' ? TRANSFERS : 0) |
      (traits.indexing || traits.setsBanks !== undefined ? SETS_MODE : 0)
    );
  }

  private addRanges(ranges: readonly RegisterRange[], flags: number, operand: number): void {
    const { machine } = this;
    for (let i = 0; i < ranges.length; i++) {
      const { code, count } = ranges[i];
      if (count === 0) continue;
      if (code >= VGPR) {
        const first = code >= AGPR ? code - AGPR + FIRST_AGPR : code - VGPR + FIRST_VGPR;
        this.addUse(packUse(first, Math.min(count, FIRST_AGPR + 256 - first), flags, operand));
      } else if (code < FIRST_CONSTANT) {
        if (code !== machine.dialect.registers.nothing)
          this.addUse(packUse(code, Math.min(count, FIRST_CONSTANT - code), flags, operand));
      } else {
        for (const name of singleRegisters(machine, [ranges[i]]))
          this.addUse(packUse(registerNamed(machine, name), 1, flags, operand));
      }
    }
  }

  /** The same for all instructions of a form, unless a modifier brings a register with it. */
  private implicitOf(form: Form, words: Words): readonly number[] {
    const fixed = this.fixedUses.get(form);
    if (fixed) return fixed;
    const uses = implicitUses(this.machine, form, words).flatMap(({ registers, read, written }) => {
      const first = registerNamed(this.machine, registers[0]);
      return first < 0
        ? []
        : packUse(first, registers.length, IMPLICIT | (read ? READ : 0) | (written ? WRITTEN : 0), 0);
    });
    if (fixed === undefined) this.fixedUses.set(form, form.modifiers.some((each) => each.has('reads')) ? null : uses);
    return uses;
  }

  private addUse(use: number): void {
    if (this.useCount === this.uses.length) this.uses = grown(this.uses, 0);
    this.uses[this.useCount++] = use;
  }
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function halfOf(operand: Operand, words: Words): number {
  if (!(operand instanceof Source && operand.halves)) return 0;
  const high = operand.highHalfWhen();
  return high?.mask.every((bits, i) => (words[i] & bits) === high.value[i]) ? HIGH_HALF : LOW_HALF;
}

const current = perMachine((machine) => ({ operations: new Operations(machine) }));

/** The table that new code of a machine is decoded into. */
export function operationsFor(machine: Machine): Operations {
  const holder = current(machine);
  if (holder.operations.count > KEPT_OPERATIONS) holder.operations = new Operations(machine);
  return holder.operations;
}
