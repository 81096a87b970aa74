import { distinct } from '../../base/group.ts';
import { hex32 } from '../../base/hex.ts';
import { fieldWidth, newWords, readField, signExtend, sliceField, type Words, wordTexts } from '../../model/bits.ts';
import type { FlowKind } from '../../model/specs.ts';
import type { FieldInfo, Flow } from '../../syntax/records.ts';
import type { SpecField } from '../data.ts';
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

function valueIn(words: Words, field: SpecField): number {
  const bits = bitsOf(field);
  const part = (first: number): number => readField(words, sliceField(bits, first, 32)) >>> 0;
  return part(0) + 2 ** 32 * part(32);
}

/** For an instruction that was asked for by name. */
function operandsByField({ operands }: DecodedForm): SpecOperandInfo[] {
  return operands.map((reader) => {
    const info = reader.read(newWords());
    return info.field === null ? info : { ...info, text: info.field.toLowerCase(), width: reader.operand.bits };
  });
}

function registersAt(form: DecodedForm, code: Int32Array, offset: number, list: 'reads' | 'writes'): readonly string[] {
  const builtIn = form.builtInAt(code, offset);
  if (builtIn) return form.isSecond ? (builtIn.pair?.[list] ?? []) : builtIn[list];
  if (offset + form.size > 4 * code.length) return [];
  const words = form.wordsAt(code, offset);
  const readers = [...form.operands, ...(form.second?.operands ?? [])];
  return distinct(readers.flatMap((reader) => reader.registers(words, list === 'reads' ? 'read' : 'written')));
}

/**
 * An instruction as a specification describes it. AMD's files say nothing of syntax and little of implied registers,
 * so `text`, `reads`, `writes`, `indirect` and `flow` are the built-in decoder's wherever that knows the instruction.
 * It has no private methods, as they would make each of a stream's many records larger.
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
    const words = this.#form.wordsAt(this.#code, this.offset);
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
    const form = this.#form;
    const code = this.#code;
    if (this.offset + form.size <= 4 * code.length) return form.operandsAt(code, this.offset);
    return code.length === 0 ? operandsByField(form) : [];
  }

  get modifiers(): SpecModifierInfo[] {
    if (this.size < this.#form.size) return [];
    const words = this.#form.wordsAt(this.#code, this.offset);
    return this.#form.modifierFields().flatMap((field) => {
      const [name, value] = [field.name, valueIn(words, field)];
      const text = name.toLowerCase() + (fieldWidth(bitsOf(field)) > 1 ? `:${value}` : '');
      return value === 0 ? [] : [{ text, name, value }];
    });
  }

  get text(): string {
    const builtIn = this.#form.builtInAt(this.#code, this.offset);
    if (builtIn) return this.#form.isSecond ? (builtIn.pair?.text ?? '') : builtIn.text;
    if (this.problem !== null) return `.long ${this.words.map((word) => `0x${word.toLowerCase()}`).join(', ')}`;
    const operands = this.operands
      .filter(({ implicit, written, width }) => !implicit && !(written && width === 0))
      .map(({ text }) => text);
    const { pair } = this;
    const rest = pair ? ['::', pair.text] : this.modifiers.map(({ text }) => text);
    return [this.name?.toLowerCase(), operands.join(', '), ...rest].filter(Boolean).join(' ');
  }

  get reads(): readonly string[] {
    return registersAt(this.#form, this.#code, this.offset, 'reads');
  }

  get writes(): readonly string[] {
    return registersAt(this.#form, this.#code, this.offset, 'writes');
  }

  get indirect(): boolean {
    return this.#form.builtInAt(this.#code, this.offset)?.indirect ?? false;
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
    const offset =
      label && this.size > 0
        ? signExtend(label.value(this.#form.wordsAt(this.#code, this.offset)), label.operand.bits)
        : null;
    const { isConditionalBranch: isConditional, isIndirectBranch: isIndirect } = flags;
    return { isConditional, isIndirect, offset };
  }

  get flow(): Flow {
    const { branch } = this;
    const target = branch?.offset == null ? null : this.offset + 4 + 4 * branch.offset;
    if (!branch) return { kind: this.isProgramTerminator ? 'end' : 'next', target };
    const savesAddress = this.#form.operands.some(({ operand }) => operand.written && !operand.implicit);
    const kind: FlowKind = branch.isConditional ? 'conditional' : savesAddress ? 'call' : 'branch';
    return { kind: this.#form.builtInAt(this.#code, this.offset)?.flow.kind ?? kind, target };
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
    const opcodes = choice.layout.opcodes.map((field) =>
      hex32(readField(this.#form.wordsAt(this.#code, this.offset), field)),
    );
    return `${encoding.name} has no opcode ${opcodes.join(' with ')} in ${architecture}`;
  }

  toJSON(): Record<string, unknown> {
    return Object.fromEntries(JSON_FIELDS.flat().map((name) => [name, this[name]]));
  }
}
