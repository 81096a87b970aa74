// What the hardware cannot do with operands that are each fine alone. A description names the rules of a form.

import { type Field, readField } from '../model/bits.ts';
import { isInlineConstant } from '../operands/constants.ts';
import type { Draft } from '../operands/draft.ts';
import type { Operand } from '../operands/part.ts';
import { FIRST_CONSTANT, LDS_DIRECT, LITERAL, VGPR } from '../operands/register-file.ts';
import { LiteralOperand, Vcc } from '../operands/simple-operands.ts';
import { Source } from '../operands/source.ts';
import { classOf } from '../operands/source-bits.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';

export interface Violation {
  readonly message: string;
  /** The index of the operand to point at. */
  readonly operand: number;
}

export type Rule = (draft: Draft) => Violation | undefined;

function indexesWhere(form: Form, test: (operand: Operand) => boolean): number[] {
  return form.operands.flatMap((operand, index) => (test(operand) ? index : []));
}

/** The implicit sources that use the constant bus, and their widths. */
const IMPLICIT_COUNTS = { vcc: 2, m0: 1 };

/** The same register at two widths counts twice. A computed value has no width. */
function busKey(code: number, count: number): number {
  return code * 64 + (code < FIRST_CONSTANT ? count : 0);
}

/** Scalar registers and the literal reach a vector instruction over one bus. */
function constantBus(form: Form, { table, dialect }: Machine): Rule {
  const limit = Number(form.traits.bus ?? table.target.settings.bus);
  const sources = indexesWhere(
    form,
    (one) => (one instanceof Source || one instanceof Vcc || one instanceof LiteralOperand) && !one.has('written'),
  );
  const free = form.operands.map(({ spec }) => dialect.registers.codeOf(spec.options.free ?? '') ?? -1);
  const implicit = Object.entries(IMPLICIT_COUNTS).filter(([name]) => form.traits.reads?.split(',').includes(name));
  const keys = new Int32Array(implicit.length + sources.length);
  keys.set(implicit.map(([name, count]) => busKey(dialect.registers.codeOf(name) as number, count)));
  return (draft) => {
    let used = implicit.length;
    for (const operand of sources) {
      const code = draft.codes[operand];
      if (code >= VGPR || code === LDS_DIRECT || isInlineConstant(code)) continue;
      if (code === dialect.registers.nothing || code === free[operand]) continue;
      const key = busKey(code, draft.counts[operand]);
      let seen = 0;
      while (seen < used && keys[seen] !== key) seen++;
      if (seen < used) continue;
      keys[used++] = key;
      if (used <= limit) continue;
      const what = code === LITERAL ? 'this literal' : 'this register';
      return { operand, message: `${what} is over the constant bus's limit of ${limit} scalar registers and literals` };
    }
    return undefined;
  };
}

/** The halves of a dual-issue instruction read each port from different banks, or where they can share it, one register. */
function banks(form: Form, { table }: Machine): Rule {
  const shares = table.target.settings.sharedReads === 1;
  const ports = [4, 4, Number(form.traits.thirdPortBanks ?? 2)].map((count, port) => ({
    count,
    operands: indexesWhere(form, ({ spec }) => spec.options.port === String(port)),
  }));
  const checked = ports.filter(
    ({ operands }) => operands.length === 2 && !operands.every((i) => form.operands[i].has('cached')),
  );
  return ({ codes, counts }) => {
    const clash = checked.find(({ count, operands: [x, y] }) => {
      if (codes[x] < VGPR || codes[y] < VGPR || (shares && codes[x] === codes[y] && counts[y] === counts[x]))
        return false;
      // Only the first instruction can have operands of two registers.
      return ((codes[y] - codes[x]) & (count - 1)) < counts[x];
    });
    if (!clash) return undefined;
    const message = `the two instructions read this source from one bank: their register numbers must differ modulo ${clash.count}`;
    return { operand: clash.operands[1], message };
  };
}

/** A matrix instruction that takes several passes may accumulate in place, but not into part of its own input. */
function wholeOverlap(form: Form): Rule {
  const [result, addend] = ['vdst', 'src2'].map((role) => form.operands.findIndex(({ spec }) => spec.role === role));
  return ({ codes, counts }) => {
    const apart = Math.abs(codes[result] - codes[addend]);
    if (counts[result] <= 4 || codes[addend] < VGPR || apart === 0 || apart >= counts[result]) return undefined;
    return { operand: addend, message: 'src2 must be the same registers as the result, or none of them' };
  };
}

/** The two results of a dual-issue instruction share no register. */
function resultsApart(form: Form): Rule {
  const [x, y] = indexesWhere(form, (operand) => operand.has('written'));
  return ({ codes, counts }) =>
    codes[y] < codes[x] || codes[y] >= codes[x] + counts[x]
      ? undefined
      : { operand: y, message: 'the two instructions must write different registers' };
}

/** Packed 32-bit arithmetic reads only the first register of a scalar pair. */
function lowScalars(form: Form): Rule {
  const sources = indexesWhere(form, ({ spec }) => spec.fields.picks !== undefined);
  return ({ codes, words }) => {
    const picksHigh = (i: number): boolean => readField(words, form.operands[i].spec.fields.picks as Field) !== 0;
    const operand = sources.find((i) => codes[i] < VGPR && classOf(codes[i]) === 's' && picksHigh(i));
    if (operand === undefined) return undefined;
    return { operand, message: 'op_sel and op_sel_hi must be 0 for a scalar source: only its first register is read' };
  };
}

function evenData(): Rule {
  return ({ codes }) => (codes[0] % 2 ? { operand: 0, message: 'the register must have an even number' } : undefined);
}

export const RULES: Readonly<Record<string, (form: Form, machine: Machine) => Rule>> = {
  bus: constantBus,
  banks,
  overlap: wholeOverlap,
  apart: resultsApart,
  lowScalars,
  even: evenData,
};
