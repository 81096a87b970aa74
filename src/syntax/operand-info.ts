import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { type ImplicitUse, implicitUses, singleRegisters, type Usage, usageOf } from '../codec/usage.ts';
import { fieldWidth, type Words } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import { Source } from '../operands/source.ts';
import { classOf } from '../operands/source-bits.ts';
import type { OperandInfo } from './records.ts';

/** An operand, with the single registers behind it. */
export interface UsedOperand {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Whether it belongs to the second half of a dual-issue instruction. */
  readonly second: boolean;
  /** Undefined if the text leaves it out. */
  describe(): OperandInfo | undefined;
}

const NONE: readonly string[] = [];
const TYPE_NAMES = { v: 'vgpr', a: 'agpr', s: 'special', d: 'special', i: 'inline', l: 'literal' } as const;

function typeOf(machine: Machine, operand: Operand, words: Words): string {
  const code = operand instanceof Source ? operand.code(words) : operand.registers?.(words)[0].code;
  if (code === undefined) return operand.spec.kind;
  if (operand instanceof Source && operand.classOf(code) === 'l') return 'literal';
  return code < machine.table.target.settings.sgprs ? 'sgpr' : TYPE_NAMES[classOf(code)];
}

function widthOf(operand: Operand, words: Words): number {
  const count = operand.registers?.(words).reduce((sum, range) => sum + range.count, 0) ?? 0;
  if (operand instanceof Source && operand.width(words) > 0 && count <= 1) return operand.type.bits;
  return operand.registers ? 32 * count : fieldWidth(operand.field) || 32 * Number(operand.literalWhen !== undefined);
}

/** The operands that the text shows, in its order, and then the implicit ones. */
export function usedOperands(machine: Machine, form: Form, words: Words, banks = 0): UsedOperand[] {
  const used: UsedOperand[] = [];
  let second = false;
  for (const operand of form.operands) {
    if (operand instanceof SecondMnemonic) second = true;
    else used.push(shownOperand(machine, operand, usageOf(form, operand, words, banks), words, second));
  }
  for (const use of implicitUses(machine, form, words)) {
    for (const half of second ? halvesUsing(form, use.key) : FIRST_HALF) used.push(implicitOperand(use, half));
  }
  return used;
}

const FIRST_HALF = [false];

/** For each half of a dual-issue instruction that uses an implicit register: whether it is the second. */
function halvesUsing({ operands }: Form, key: string): boolean[] {
  const middle = operands.findIndex((operand) => operand instanceof SecondMnemonic);
  const owners = operands.flatMap(({ spec }, index) => (spec.options.owns === key ? index > middle : []));
  return owners.length ? owners : [false, true];
}

function shownOperand(machine: Machine, operand: Operand, usage: Usage, words: Words, second: boolean): UsedOperand {
  const { read, written, reads, writes } = usage;
  return {
    reads: reads.length ? singleRegisters(machine, reads) : NONE,
    writes: writes.length ? singleRegisters(machine, writes) : NONE,
    second,
    describe() {
      const text = operand.print(words);
      if (!text) return undefined;
      return {
        text,
        field: operand.spec.fieldName ?? null,
        type: text === 'off' ? text : typeOf(machine, operand, words),
        format: operand.spec.type ?? null,
        width: widthOf(operand, words),
        read,
        written,
        implicit: false,
      };
    },
  };
}

function implicitOperand({ name, registers, read, written }: ImplicitUse, second: boolean): UsedOperand {
  const width = name === 'scc' ? 1 : 32 * registers.length;
  return {
    reads: read ? registers : NONE,
    writes: written ? registers : NONE,
    second,
    describe: () => ({ text: name, field: null, type: 'special', format: null, width, read, written, implicit: true }),
  };
}

export function describeOperands(operands: readonly UsedOperand[], second: boolean): OperandInfo[] {
  const infos: OperandInfo[] = [];
  for (const operand of operands) {
    const info = operand.second === second ? operand.describe() : undefined;
    if (info) infos.push(Object.freeze(info));
  }
  return infos;
}

export function registersOf(operands: readonly UsedOperand[], access: 'reads' | 'writes'): string[] {
  const names: string[] = [];
  for (const operand of operands) for (const name of operand[access]) if (!names.includes(name)) names.push(name);
  return names;
}

export function namesVectorRegister(form: Form, words: Words): boolean {
  return form.operands.some((operand) => operand.registers?.(words).some(({ code }) => code >= VGPR));
}
