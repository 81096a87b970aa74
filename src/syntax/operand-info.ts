// The operands and modifiers of an instruction, as records show them.
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { type ImplicitUse, implicitUses, modifiersInUsage, singleRegisters, usageOf } from '../codec/usage.ts';
import { fieldWidth, type Words } from '../model/bits.ts';
import type { Modifier, Operand } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import { Source } from '../operands/source.ts';
import { classOf } from '../operands/source-bits.ts';
import { type PartAnswer, partMemoryOf } from './part-memory.ts';
import type { ModifierInfo, OperandInfo } from './records.ts';

/** An operand, with the single registers behind it. */
export interface UsedOperand {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Whether it belongs to the second half of a dual-issue instruction. */
  readonly second: boolean;
  /** Undefined if the text leaves it out. */
  readonly info: OperandInfo | undefined;
}

/** What the modifiers decide. */
interface Modified {
  readonly modifiers: readonly ModifierInfo[];
  readonly implicit: readonly UsedOperand[];
}

const TYPE_NAMES = { v: 'vgpr', a: 'agpr', s: 'special', d: 'special', i: 'inline', l: 'literal' } as const;

/** How to read the parts of one form. */
class FormReader {
  readonly shown: PartAnswer<UsedOperand>[] = [];
  readonly modified: PartAnswer<Modified>;

  /** `shared` holds the operands that mean the same in every form that has them. */
  constructor(machine: Machine, form: Form, shared: Map<Operand, PartAnswer<UsedOperand>>) {
    const memory = partMemoryOf(machine);
    const middle = form.operands.findIndex((operand) => operand instanceof SecondMnemonic);
    for (const [index, operand] of form.operands.entries()) {
      if (index === middle) continue;
      const second = middle >= 0 && index > middle;
      const modifiers = modifiersInUsage(form, operand);
      const isShared = modifiers.length === 0 && !second;
      const read =
        (isShared && shared.get(operand)) ||
        memory.remember([operand, ...modifiers], (words, banks) => shownOperand(form, operand, words, banks, second));
      if (isShared) shared.set(operand, read);
      this.shown.push(read);
    }
    this.modified = memory.remember(form.modifiers, (words) => ({
      modifiers: describeModifiers(form.modifiers, words),
      implicit: implicitUses(machine, form, words).flatMap((use) =>
        halvesUsing(form, middle, use.key).map((second) => implicitOperand(use, second)),
      ),
    }));
  }
}

const readersOf = perMachine((machine) => {
  const readers = new Map<Form, FormReader>();
  const shared = new Map<Operand, PartAnswer<UsedOperand>>();
  return (form: Form): FormReader =>
    readers.get(form) ?? (readers.set(form, new FormReader(machine, form, shared)).get(form) as FormReader);
});

/** The operands that the text shows, in its order, and then the implicit ones. */
export function usedOperands(machine: Machine, form: Form, words: Words, banks = 0): UsedOperand[] {
  const { shown, modified } = readersOf(machine)(form);
  const { implicit } = modified(words, 0);
  const used = new Array<UsedOperand>(shown.length + implicit.length);
  for (let i = 0; i < shown.length; i++) used[i] = shown[i](words, banks);
  for (let i = 0; i < implicit.length; i++) used[shown.length + i] = implicit[i];
  return used;
}

export function modifiersOf(machine: Machine, form: Form, words: Words): readonly ModifierInfo[] {
  return readersOf(machine)(form).modified(words, 0).modifiers;
}

function describeModifiers(modifiers: readonly Modifier[], words: Words): ModifierInfo[] {
  const texts = modifiers.flatMap((modifier) => modifier.print(words)?.split(' ') ?? []);
  return texts.filter(Boolean).map((text) => Object.freeze({ text }));
}

/** For each half that uses an implicit register: whether it is the second. The second starts at `middle`, if at all. */
function halvesUsing({ operands }: Form, middle: number, key: string): boolean[] {
  if (middle < 0) return [false];
  const owners = operands.flatMap(({ spec }, index) => (spec.options.owns === key ? index > middle : []));
  return owners.length ? owners : [false, true];
}

function shownOperand(form: Form, operand: Operand, words: Words, banks: number, second: boolean): UsedOperand {
  const { read, written, reads, writes } = usageOf(form, operand, words, banks);
  const text = operand.print(words);
  const info = text && {
    text,
    field: operand.spec.fieldName ?? null,
    type: text === 'off' ? text : typeOf(operand, words),
    format: operand.spec.type ?? null,
    width: widthOf(operand, words),
    read,
    written,
    implicit: false,
  };
  return {
    reads: singleRegisters(operand, reads),
    writes: singleRegisters(operand, writes),
    second,
    info: info ? Object.freeze(info) : undefined,
  };
}

function implicitOperand({ name, registers, read, written }: ImplicitUse, second: boolean): UsedOperand {
  const width = name === 'scc' ? 1 : 32 * registers.length;
  const info = { text: name, field: null, type: 'special', format: null, width, read, written, implicit: true };
  return { reads: read ? registers : [], writes: written ? registers : [], second, info: Object.freeze(info) };
}

function typeOf(operand: Operand, words: Words): string {
  const code = operand instanceof Source ? operand.code(words) : operand.registers?.(words)[0].code;
  if (code === undefined) return operand.spec.kind;
  if (operand instanceof Source && operand.classOf(code) === 'l') return 'literal';
  return code < operand.dialect.table.target.settings.sgprs ? 'sgpr' : TYPE_NAMES[classOf(code)];
}

function widthOf(operand: Operand, words: Words): number {
  const count = operand.registers?.(words).reduce((sum, range) => sum + range.count, 0) ?? 0;
  if (operand instanceof Source && operand.width(words) > 0 && count <= 1) return operand.type.bits;
  return operand.registers ? 32 * count : fieldWidth(operand.field) || 32 * Number(operand.literalWhen !== undefined);
}

export function describeOperands(operands: readonly UsedOperand[], second: boolean): OperandInfo[] {
  const infos: OperandInfo[] = [];
  for (const operand of operands) if (operand.second === second && operand.info) infos.push(operand.info);
  return infos;
}

export function registersOf(operands: readonly UsedOperand[], access: 'reads' | 'writes'): string[] {
  const names: string[] = [];
  for (let i = 0; i < operands.length; i++) {
    const own = access === 'reads' ? operands[i].reads : operands[i].writes;
    for (let n = 0; n < own.length; n++) if (!names.includes(own[n])) names.push(own[n]);
  }
  return names;
}

export function namesVectorRegister(form: Form, words: Words): boolean {
  return form.operands.some((operand) => operand.registers?.(words).some(({ code }) => code >= VGPR));
}
