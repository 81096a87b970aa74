import { hex32 } from '../../base/hex.ts';
import {
  fieldWidth,
  MAX_WORDS,
  newWords,
  readField,
  signExtend,
  sliceField,
  type Words,
  wordTexts,
} from '../../model/bits.ts';
import type { FlowKind } from '../../model/specs.ts';
import type { Instruction } from '../../syntax/instruction.ts';
import type { FieldInfo, Flow } from '../../syntax/records.ts';
import type { SpecField } from '../data.ts';
import { builtInRecord } from './built-in.ts';
import type { DecodedForm } from './form.ts';
import { bitsOf } from './layout.ts';
import type { BranchInfo, BranchTarget, SpecModifierInfo, SpecOperandInfo } from './records.ts';

const LABEL_TYPE = 'OPR_LABEL';
const JSON_FIELDS = [
  ['offset', 'size', 'words', 'address', 'label', 'text', 'name', 'aliases', 'encoding', 'fields', 'operands'],
  ['modifiers', 'reads', 'writes', 'indirect', 'description', 'group', 'flow', 'pair', 'problem'],
  ['encodingDescription', 'layout', 'groupDescription', 'subgroups', 'branch', 'branchTarget'],
  ['isProgramTerminator', 'isImmediatelyExecuted'],
] as const;
/** The words of the record that is being read. */
const current = /* @__PURE__ */ newWords();

function valueIn(words: Words, field: SpecField): number {
  const bits = bitsOf(field);
  const part = (first: number): number => readField(words, sliceField(bits, first, 32)) >>> 0;
  return part(0) + 2 ** 32 * part(32);
}

/** The single registers in an operand's text. */
function registersIn({ text, width }: SpecOperandInfo): string[] {
  const name = text.replace(/^[-|]+|(\.h)?\|?$/g, '');
  const [, bank, first, last] = /^(s|v|a|ttmp)\[?(\d+)(?::(\d+)\])?$/.exec(name) ?? [];
  if (bank)
    return Array.from({ length: Number(last ?? first) - Number(first) + 1 }, (_, i) => bank + (Number(first) + i));
  if (/^(vcc|exec|flat_scratch|xnack_mask)$/.test(name))
    return width > 32 ? [`${name}_lo`, `${name}_hi`] : [`${name}_lo`];
  return /^(src_)?scc$/.test(name) ? ['scc'] : /^m0$|_(lo|hi)$/.test(name) ? [name] : [];
}

/**
 * An instruction as a specification describes it. AMD's files say nothing of syntax and little of implied registers,
 * so `text`, `reads`, `writes`, `indirect` and `flow` are the built-in decoder's wherever that knows the instruction.
 */
export class InstructionInfo {
  /** Bytes from the start of the code. */
  readonly offset: number;
  /** Its address and its label in a listing, where that has them. */
  declare address?: number;
  declare label?: string;
  /** Set where the branches of a listing are resolved. */
  declare branchTarget?: BranchTarget;
  readonly #form: DecodedForm;
  /** Empty for an instruction that was asked for by name. */
  readonly #code: Int32Array;

  constructor(form: DecodedForm, code: Int32Array, offset: number) {
    this.offset = offset;
    this.#form = form;
    this.#code = code;
  }

  /** Less than its encoding's if the code ends inside it. */
  get size(): number {
    return Math.min(this.#form.size, 4 * this.#code.length - this.offset);
  }

  get words(): string[] {
    const own = this.#code.subarray(this.offset / 4, (this.offset + this.size) / 4);
    return wordTexts(own);
  }

  /** Null where the opcode is unknown. */
  get name(): string | null {
    return this.#form.name;
  }

  get aliases(): readonly string[] {
    return this.#form.instruction?.aliases ?? [];
  }

  get description(): string | null {
    return this.#form.instruction?.description || null;
  }

  get encoding(): string | null {
    return this.#form.encodingName;
  }

  get encodingDescription(): string | null {
    return this.#form.encoding?.description ?? null;
  }

  get fields(): FieldInfo[] {
    const words = this.#words();
    const isPresent = ({ ranges }: SpecField): boolean => ranges.every(({ offset }) => offset < 8 * this.size);
    return (this.#form.encoding?.fields ?? []).filter(isPresent).map((field) => ({
      name: field.name,
      value: valueIn(words, field),
      ranges: field.ranges.map(({ offset, bits }) => ({ offset, bits })),
    }));
  }

  /** Its fields on one line, from the lowest bit up: `SSRC0[7:0]=20 OP[15:8]=72 …`. */
  get layout(): string {
    const fields = this.fields.sort((a, b) => a.ranges[0]?.offset - b.ranges[0]?.offset);
    const place = ({ offset, bits }: FieldInfo['ranges'][number]): string =>
      bits > 1 ? `${offset + bits - 1}:${offset}` : `${offset}`;
    return fields.map(({ name, value, ranges }) => `${name}[${ranges.map(place)}]=${value}`).join(' ');
  }

  /** In the specification's order, implicit ones too. Without words, an operand's text is the name of its field. */
  get operands(): SpecOperandInfo[] {
    const readers = this.#form.operands;
    if (this.offset + this.#form.size > 4 * this.#code.length) return this.#operandsWithoutWords();
    const words = this.#words();
    const operands: SpecOperandInfo[] = new Array(readers.length);
    for (let i = 0; i < readers.length; i++) operands[i] = readers[i].read(words);
    return operands;
  }

  get modifiers(): SpecModifierInfo[] {
    if (this.size < this.#form.size) return [];
    const words = this.#words();
    return this.#form.modifierFields().flatMap((field) => {
      const [name, value] = [field.name, valueIn(words, field)];
      const text = name.toLowerCase() + (fieldWidth(bitsOf(field)) > 1 ? `:${value}` : '');
      return value === 0 ? [] : [{ text, name, value }];
    });
  }

  get text(): string {
    const builtIn = this.#builtIn();
    if (builtIn) return this.#isSecondHalf() ? (builtIn.pair?.text ?? '') : builtIn.text;
    if (this.problem !== null) return `.long ${this.words.map((word) => `0x${word.toLowerCase()}`).join(', ')}`;
    const operands = this.operands
      .filter(({ implicit, written, width }) => !implicit && !(written && width === 0))
      .map(({ text }) => text);
    const { pair } = this;
    const rest = pair ? ['::', pair.text] : this.modifiers.map(({ text }) => text);
    return [this.name?.toLowerCase(), operands.join(', '), ...rest].filter(Boolean).join(' ');
  }

  get reads(): readonly string[] {
    return this.#registers('reads', 'read');
  }

  get writes(): readonly string[] {
    return this.#registers('writes', 'written');
  }

  get indirect(): boolean {
    return this.#builtIn()?.indirect ?? false;
  }

  /** AMD's functional group: `SALU`, `VMEM`, `WAVE_CONTROL`. */
  get group(): string | null {
    return this.#form.instruction?.data.group ?? null;
  }

  get groupDescription(): string | null {
    return this.#form.instruction?.group?.description ?? null;
  }

  get subgroups(): readonly string[] {
    return this.#form.instruction?.data.subgroups ?? [];
  }

  get isProgramTerminator(): boolean {
    return this.#form.instruction?.flags.isProgramTerminator ?? false;
  }

  get isImmediatelyExecuted(): boolean {
    return this.#form.instruction?.flags.isImmediatelyExecuted ?? false;
  }

  /** Null unless it is a branch or a call. */
  get branch(): BranchInfo | null {
    const flags = this.#form.instruction?.flags;
    const label = this.#form.operands.find(({ operand }) => operand.typeName === LABEL_TYPE);
    if (!flags || !(flags.isBranch || label)) return null;
    const offset = label && this.size > 0 ? signExtend(label.value(this.#words()), label.operand.bits) : null;
    const { isConditionalBranch: isConditional, isIndirectBranch: isIndirect } = flags;
    return { isConditional, isIndirect, offset };
  }

  get flow(): Flow {
    const { branch } = this;
    const target = branch?.offset == null ? null : this.offset + 4 + 4 * branch.offset;
    if (!branch) return { kind: this.isProgramTerminator ? 'end' : 'next', target };
    const savesAddress = this.#form.operands.some(({ operand }) => operand.written && !operand.implicit);
    const kind: FlowKind = branch.isConditional ? 'conditional' : savesAddress ? 'call' : 'branch';
    return { kind: this.#builtIn()?.flow.kind ?? kind, target };
  }

  /** The second half of a dual-issue instruction. It has the same words, and its registers are among the whole's. */
  get pair(): InstructionInfo | null {
    return this.#form.second ? new InstructionInfo(this.#form.second, this.#code, this.offset) : null;
  }

  /** Why the specification has no such instruction; null if it has. */
  get problem(): string | null {
    const { context, choice, encoding, name, size } = this.#form;
    const architecture = context.spec.architecture.name;
    if (this.#code.length === 0) return null;
    if (!encoding || !choice.layout) return `no encoding of ${architecture} begins with these bits`;
    if (this.size < size)
      return `the code ends after ${this.size} of this ${encoding.name} instruction's ${size} bytes`;
    if (choice.forms.length > 0) return null;
    if (name) return `${architecture} does not list ${name} in ${encoding.name} with these operands`;
    const opcodes = choice.layout.opcodes.map((field) => hex32(readField(this.#words(), field)));
    return `${encoding.name} has no opcode ${opcodes.join(' with ')} in ${architecture}`;
  }

  toJSON(): Record<string, unknown> {
    return Object.fromEntries(JSON_FIELDS.flat().map((name) => [name, this[name]]));
  }

  #words(): Words {
    const code = this.#code;
    const first = this.offset >> 2;
    const count = Math.min(this.#form.size >> 2, code.length - first);
    for (let i = 0; i < MAX_WORDS; i++) current[i] = i < count ? code[first + i] : 0;
    return current;
  }

  #operandsWithoutWords(): SpecOperandInfo[] {
    return (this.#code.length > 0 ? [] : this.#form.operands).map((reader) => {
      const info = reader.read(newWords());
      return info.field === null ? info : { ...info, text: info.field.toLowerCase(), width: reader.operand.bits };
    });
  }

  #isSecondHalf(): boolean {
    return this.#form.choice.forms.length > 1 && !this.#form.second;
  }

  #registers(list: 'reads' | 'writes', access: 'read' | 'written'): readonly string[] {
    const builtIn = this.#builtIn();
    if (builtIn) return this.#isSecondHalf() ? (builtIn.pair?.[list] ?? []) : builtIn[list];
    const operands = this.size === 0 ? [] : [...this.operands, ...(this.pair?.operands ?? [])];
    return [...new Set(operands.filter((operand) => operand[access]).flatMap(registersIn))];
  }

  /** The built-in decoder's record, if that has the same instruction at the same length. */
  #builtIn(): Instruction | undefined {
    const { context, choice, size } = this.#form;
    const instruction = choice.forms[0]?.instruction ?? choice.instruction;
    if (!instruction || this.size < size) return undefined;
    for (const machine of context.machines()) {
      const record = builtInRecord(machine, this.#words());
      const isSame = record.name === instruction.name || record.aliases.includes(instruction.name);
      if (isSame && record.size === size && !record.text.startsWith('.long')) return record;
    }
    return undefined;
  }
}
