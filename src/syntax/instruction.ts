import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { ROW_SIZE } from '../codec/matcher.ts';
import { banksAfter } from '../codec/vgpr-banks.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import { describeInstruction, hasDescriptions, type InstructionDescription } from '../model/descriptions.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import { fieldsOf } from './field-info.ts';
import { namesVectorRegister, registersOf, type Uses, usesOf } from './operand-info.ts';
import { problemOf, textOfWords } from './problems.ts';
import type { FieldInfo, Flow, ModifierInfo, OperandInfo, SecondHalf } from './records.ts';

/** A decoded instruction. It holds its own words, and works out everything else when that is read. */
export class Instruction {
  /** Bytes from the start of the code. */
  readonly offset: number;
  readonly size: number;
  /** Where it is in a file that holds code objects. */
  address?: number;
  symbol?: string;
  object?: number;
  target?: string;
  readonly #machine: Machine;
  readonly #form: Form | undefined;
  /** Its own words and those after it, which another processor might take as part of it. */
  readonly #words: Words = newWords();
  readonly #available: number;
  /** More than `size` if the code ends inside it. */
  readonly #fullSize: number;
  /** Whether an earlier instruction has switched on the indexing of vector registers. */
  readonly #indexing: boolean;
  /** The upper bits of vector register numbers that an earlier instruction has set. */
  readonly #banks: number;
  #used: Uses | undefined;

  constructor(machine: Machine, code: DataView, offset: number, indexing: boolean, banks: number) {
    const { matcher } = machine;
    this.offset = offset;
    const row = matcher.findAt(code, offset, code.byteLength);
    this.#fullSize = matcher.rows[row + ROW_SIZE];
    this.size = Math.min(this.#fullSize, (code.byteLength - offset) & ~3);
    this.#machine = machine;
    this.#form = matcher.formOf(row);
    this.#available = Math.min(4 * MAX_WORDS, (code.byteLength - offset) & ~3);
    this.#indexing = indexing;
    this.#banks = banks;
    for (let at = 0; at < this.#available; at += 4) this.#words[at / 4] = code.getInt32(offset + at, true);
  }

  get words(): string[] {
    return Array.from(this.#words.subarray(0, this.size / 4), (word) =>
      (word >>> 0).toString(16).toUpperCase().padStart(8, '0'),
    );
  }

  /** In LLVM's syntax; `.long` and the words, where they cannot be read as an instruction. */
  get text(): string {
    return textOfWords(this.#machine, this.#words, this.#available);
  }

  /** LLVM's name, without the suffix of its encoding. */
  get mnemonic(): string | null {
    return this.#form?.mnemonic || null;
  }

  /** AMD's name. */
  get name(): string | null {
    return this.#form?.mnemonic ? this.#machine.table.amdName(this.#form.mnemonic) : null;
  }

  get aliases(): string[] {
    const { name, mnemonic } = this;
    const spellings = mnemonic ? [mnemonic, ...this.#machine.table.aliasesOf(mnemonic)] : [];
    return spellings.map((spelling) => spelling.toUpperCase()).filter((spelling) => spelling !== name);
  }

  get encoding(): string | null {
    const encoding = this.#form?.encoding;
    if (!encoding) return null;
    return this.#fullSize > encoding.size ? `${encoding.amdName.replace(/^ENC_/, '')}_INST_LITERAL` : encoding.amdName;
  }

  get fields(): FieldInfo[] {
    return this.#form ? fieldsOf(this.#form.encoding, this.#words, this.size) : [];
  }

  get operands(): OperandInfo[] {
    return this.#uses()
      .operands.filter(({ second }) => !second)
      .map(({ info }) => info);
  }

  get modifiers(): ModifierInfo[] {
    const texts = this.#known()?.modifiers.flatMap((modifier) => modifier.print(this.#words)?.split(' ') ?? []);
    return texts?.filter(Boolean).map((text) => ({ text })) ?? [];
  }

  get reads(): string[] {
    const { reads } = this.#uses();
    return this.#indexed() && !reads.includes('m0') ? [...reads, 'm0'] : reads.slice();
  }

  get writes(): string[] {
    return this.#uses().writes.slice();
  }

  /** Whether it reads or writes a register that is chosen at run time, and so may not be one that is listed. */
  get indirect(): boolean {
    return this.#known()?.traits.indirect !== undefined || this.#indexed();
  }

  /** What it does, or what its first half does. In a browser, the descriptions must have been loaded. */
  get description(): string | null {
    return this.#described()?.summary ?? null;
  }

  get formula(): string | null {
    return this.#described()?.formula ?? null;
  }

  /** The unit that runs it: `SALU`, `SMEM`, `VALU`, `MATRIX`, `VMEM`, `LDS`, `EXPORT`, `BRANCH` or `CONTROL`. */
  get group(): string | null {
    return this.#form?.traits.unit ?? null;
  }

  get flow(): Flow {
    const form = this.#known();
    return {
      kind: form?.traits.flow ?? 'next',
      target: form?.branch ? this.offset + form.branch.distance(this.#words) : null,
    };
  }

  get pair(): SecondHalf | null {
    const start = this.#known()?.operands.find((operand) => operand instanceof SecondMnemonic);
    if (!start) return null;
    const used = this.#uses().operands.filter(({ second }) => second);
    const mnemonic = start.spec.options.text as string;
    const { table } = this.#machine;
    const described = (): InstructionDescription | undefined =>
      hasDescriptions() ? describeInstruction(table.name, mnemonic) : undefined;
    return {
      text: this.text.split(' :: ')[1] ?? '',
      name: table.amdName(mnemonic),
      operands: used.map(({ info }) => info),
      reads: registersOf(used, 'reads'),
      writes: registersOf(used, 'writes'),
      get description(): string | null {
        return described()?.summary ?? null;
      },
      get formula(): string | null {
        return described()?.formula ?? null;
      },
    };
  }

  /** Why this is not a valid instruction here; null if it is one. */
  get problem(): string | null {
    return problemOf(this.#machine, this.#words, this.#available);
  }

  /** Whether the instructions after this one have their vector registers indexed. */
  get indexingAfter(): boolean {
    const { indexing, flow } = this.#form?.traits ?? {};
    return indexing ? indexing === 'on' : this.#indexing && flow !== 'end' && flow !== 'return';
  }

  /** The banks of vector registers that the instructions after this one use. */
  get banksAfter(): number {
    return banksAfter(this.#form, this.#words, this.#banks);
  }

  toJSON(): Record<string, unknown> {
    const { offset, size, words, address, symbol, object, target, text, name, aliases, encoding, fields } = this;
    const { operands, modifiers, reads, writes, indirect, group, flow, pair, problem } = this;
    const { description = null, formula = null } = hasDescriptions() ? this : {};
    const where = { offset, size, words, address, symbol, object, target };
    const what = { text, name, aliases, encoding, fields, operands, modifiers };
    return { ...where, ...what, reads, writes, indirect, description, formula, group, flow, pair, problem };
  }

  /** Its form, if the opcode is known and the instruction is whole. */
  #known(): Form | undefined {
    return this.#form?.mnemonic && this.size === this.#fullSize ? this.#form : undefined;
  }

  #described(): InstructionDescription | undefined {
    const { mnemonic } = this;
    return mnemonic ? describeInstruction(this.#machine.table.name, mnemonic) : undefined;
  }

  #uses(): Uses {
    const form = this.#known();
    this.#used ??= form
      ? usesOf(this.#machine, form, this.#words, this.size, this.#banks)
      : { operands: [], reads: [], writes: [] };
    return this.#used;
  }

  #indexed(): boolean {
    const form = this.#known();
    return this.#indexing && form?.traits.unit === 'VALU' && namesVectorRegister(form, this.#words);
  }
}

/** Decodes all whole words of some code. */
export function* decodeInstructions(machine: Machine, bytes: Uint8Array): Generator<Instruction> {
  const code = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let indexing = false;
  let banks = 0;
  for (let at = 0; at + 4 <= code.byteLength; ) {
    const instruction: Instruction = new Instruction(machine, code, at, indexing, banks);
    indexing = instruction.indexingAfter;
    banks = instruction.banksAfter;
    at += instruction.size;
    yield instruction;
  }
}
