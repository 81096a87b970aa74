// Where a branch or a call goes, also where the code works that out from the program counter.
import type { Form } from '../codec/form.ts';
import type { DecodedCode } from './decoded.ts';
import { endOf, firstOf, IMPLICIT, operandOf, READ, WRITTEN } from './registers.ts';

/** How far back the instruction that wrote a register is looked for, and how many such lead to an address. */
const REACH = 24;
const MAX_STEPS = 5;

/** The low word of a scalar value. A `relative` one is an offset in the code. */
interface Value {
  readonly amount: number;
  readonly relative: boolean;
}

/** An offset from the start of the code, which may lie outside it; undefined if it is not known. */
export function targetOf(code: DecodedCode, index: number): number | undefined {
  const form = code.form(index) as Form;
  if (form.branch) return code.offsets[index] + form.branch.distance(code.words(index));
  if (form.traits.flow !== 'branch' && form.traits.flow !== 'call') return undefined;
  const value = sourceValue(code, index, 'ssrc0', MAX_STEPS);
  if (code.is(index, '@addsToCounter')) return value && code.offsets[index + 1] + value.amount;
  return value?.relative ? value.amount : undefined;
}

function sourceValue(code: DecodedCode, index: number, role: string, steps: number): Value | undefined {
  const { operands } = code.form(index) as Form;
  const place = operands.findIndex(({ spec }) => spec.role === role);
  const use = code.uses(index).find((each) => (each & (READ | IMPLICIT)) === READ && operandOf(each) === place);
  if (use !== undefined) return registerValue(code, index, firstOf(use), steps);
  const digits = /^(?:lit\w*\()?(-?\d+|0x[\da-f]+)\)?$/.exec(operands[place]?.print(code.words(index)) ?? '')?.[1];
  return digits === undefined ? undefined : { amount: Number(BigInt.asIntN(32, BigInt(digits))), relative: false };
}

function registerValue(code: DecodedCode, before: number, register: number, steps: number): Value | undefined {
  const writes = (use: number): boolean => (use & WRITTEN) !== 0 && firstOf(use) <= register && register < endOf(use);
  for (let index = before - 1; index >= Math.max(before - REACH, 0); index--) {
    const written = code.uses(index).find(writes);
    if (written !== undefined) return firstOf(written) === register ? resultOf(code, index, steps - 1) : undefined;
    if (code.form(index)?.traits.flow === 'end') break;
  }
  return undefined;
}

function resultOf(code: DecodedCode, index: number, steps: number): Value | undefined {
  if (code.is(index, '@readsCounter')) return { amount: code.offsets[index + 1], relative: true };
  const sign = code.is(index, '@scalarAdd') ? 1 : code.is(index, '@scalarSubtract') ? -1 : 0;
  const absolute = code.is(index, '@scalarAbsolute');
  if (steps === 0 || (sign === 0 && !absolute && !code.is(index, '@scalarMove'))) return undefined;
  const left = sourceValue(code, index, 'ssrc0', steps);
  if (!left || sign === 0) return left && absolute ? { ...left, amount: Math.abs(left.amount) } : left;
  const right = sourceValue(code, index, 'ssrc1', steps);
  if (!right || (right.relative && (left.relative || sign < 0))) return undefined;
  // Nothing is added to the program counter where a linker has yet to fill in the distance.
  if (left.relative && right.amount === 0) return undefined;
  return { amount: (left.amount + sign * right.amount) | 0, relative: left.relative || right.relative };
}
