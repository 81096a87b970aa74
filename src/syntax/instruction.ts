import { viewOf } from '../base/source.ts';
import type { Machine } from '../codec/machine.ts';
import { MAX_WORDS, wordTexts } from '../model/bits.ts';
import { describeInstruction, hasDescriptions, type InstructionDescription } from '../model/descriptions.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import { type Decoded, type RecentInstructions, recentInstructions } from './decoded.ts';
import { fieldsOf } from './field-info.ts';
import { describeOperands, registersOf } from './operand-info.ts';
import { problemOf } from './problems.ts';
import type { FieldInfo, Flow, ModifierInfo, OperandInfo, SecondHalf } from './records.ts';

type NotMeaning = 'offset' | 'address' | 'symbol' | 'object' | 'target' | 'mnemonic' | 'toJSON' | 'meaning';
export type Meaning = Omit<Instruction, NotMeaning>;

/** A decoded instruction. It works out its fields when they are read. */
export class Instruction {
  /** Bytes from the start of the code. */
  readonly offset: number;
  readonly size: number;
  /** Where it is in a file that holds code objects. */
  address?: number;
  symbol?: string;
  object?: number;
  target?: string;
  readonly #decoded: Decoded;
  /** Only for the words after it, which another processor might take as part of an invalid instruction. */
  readonly #code: DataView;

  constructor(decoded: Decoded, code: DataView, offset: number) {
    this.offset = offset;
    this.size = decoded.size;
    this.#decoded = decoded;
    this.#code = code;
  }

  /** @internal */
  static decodedOf(instruction: Instruction): Decoded {
    return instruction.#decoded;
  }

  get words(): string[] {
    return wordTexts(this.#decoded.words.subarray(0, this.size / 4));
  }

  /** In LLVM's syntax; `.long` and the words, where they cannot be read as an instruction. */
  get text(): string {
    return this.#decoded.text;
  }

  /** LLVM's name, without the suffix of its encoding. */
  get mnemonic(): string | null {
    return this.#decoded.form?.mnemonic || null;
  }

  /** AMD's name. */
  get name(): string | null {
    return this.#decoded.form?.mnemonic ? this.#decoded.machine.table.amdName(this.#decoded.form.mnemonic) : null;
  }

  get aliases(): string[] {
    const { name, mnemonic } = this;
    const spellings = mnemonic ? [mnemonic, ...this.#decoded.machine.table.aliasesOf(mnemonic)] : [];
    return spellings.map((spelling) => spelling.toUpperCase()).filter((spelling) => spelling !== name);
  }

  get encoding(): string | null {
    const encoding = this.#decoded.form?.encoding;
    if (!encoding) return null;
    return this.#decoded.fullSize > encoding.size
      ? `${encoding.amdName.replace(/^ENC_/, '')}_INST_LITERAL`
      : encoding.amdName;
  }

  get fields(): FieldInfo[] {
    return this.#decoded.form ? fieldsOf(this.#decoded.form.encoding, this.#decoded.words, this.size) : [];
  }

  get operands(): OperandInfo[] {
    return this.#decoded.operands.slice();
  }

  get modifiers(): ModifierInfo[] {
    return this.#decoded.modifiers.slice();
  }

  get reads(): string[] {
    return this.#decoded.reads.slice();
  }

  get writes(): string[] {
    return this.#decoded.writes.slice();
  }

  /** Whether it reads or writes a register that is chosen at run time, and so may not be one that is listed. */
  get indirect(): boolean {
    return this.#decoded.known?.traits.indirect !== undefined || this.#decoded.indexed;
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
    return this.#decoded.form?.traits.unit ?? null;
  }

  get flow(): Flow {
    const form = this.#decoded.known;
    return {
      kind: form?.traits.flow ?? 'next',
      target: form?.branch ? this.offset + form.branch.distance(this.#decoded.words) : null,
    };
  }

  get pair(): SecondHalf | null {
    const start = this.#decoded.known?.operands.find((operand) => operand instanceof SecondMnemonic);
    if (!start) return null;
    const used = this.#decoded.usedOperands().filter(({ second }) => second);
    const mnemonic = start.spec.options.text as string;
    const { table } = this.#decoded.machine;
    const described = (): InstructionDescription | undefined =>
      hasDescriptions() ? describeInstruction(table.name, mnemonic) : undefined;
    return {
      text: this.text.split(' :: ')[1] ?? '',
      name: table.amdName(mnemonic),
      operands: describeOperands(used, true),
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
    const { valid, machine, words, size } = this.#decoded;
    if (valid) return null;
    const available = Math.min(4 * MAX_WORDS, (this.#code.byteLength - this.offset) & ~3);
    const withNext = words.slice();
    for (let at = size; at < available; at += 4) withNext[at / 4] = this.#code.getInt32(this.offset + at, true);
    return problemOf(machine, withNext, available);
  }

  toJSON(): Record<string, unknown> {
    const { offset, address, symbol, object, target } = this;
    return { offset, address, symbol, object, target, ...this.meaning() };
  }

  /** The fields of `toJSON` that do not say where it is. */
  meaning(): Meaning {
    const described = hasDescriptions() ? this.#described() : undefined;
    return {
      size: this.size,
      words: this.words,
      text: this.text,
      name: this.name,
      aliases: this.aliases,
      encoding: this.encoding,
      fields: this.fields,
      operands: this.operands,
      modifiers: this.modifiers,
      reads: this.reads,
      writes: this.writes,
      indirect: this.indirect,
      description: described?.summary ?? null,
      formula: described?.formula ?? null,
      group: this.group,
      flow: this.flow,
      pair: this.pair,
      problem: this.problem,
    };
  }

  #described(): InstructionDescription | undefined {
    const { mnemonic } = this;
    return mnemonic ? describeInstruction(this.#decoded.machine.table.name, mnemonic) : undefined;
  }
}

/** Decodes the whole words of some code, in order. */
export class InstructionReader {
  readonly code: DataView;
  readonly #recent: RecentInstructions;
  #at = 0;
  #mode = 0;

  constructor(machine: Machine, bytes: Uint8Array) {
    this.code = viewOf(bytes);
    this.#recent = recentInstructions(machine);
  }

  /** Undefined at the end. */
  read(): Instruction | undefined {
    const at = this.#at;
    if (at + 4 > this.code.byteLength) return undefined;
    const decoded = this.#recent.at(this.code, at, this.#mode);
    this.#mode = decoded.modeAfter;
    this.#at += decoded.size;
    return new Instruction(decoded, this.code, at);
  }
}

export function* decodeInstructions(machine: Machine, bytes: Uint8Array): Generator<Instruction> {
  const reader = new InstructionReader(machine, bytes);
  for (let instruction = reader.read(); instruction; instruction = reader.read()) yield instruction;
}
