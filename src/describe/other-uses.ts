// Forms in which a modifier does not do what its name does elsewhere.
import type { Form } from '../codec/form.ts';
import { readField } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { OTHER_USE_WORDS } from './modifier-words.ts';

const operandOf = ({ operands }: Form, role: string): Operand | undefined =>
  operands.find(({ spec }) => spec.role === role);

/** Whether it works only on the counters and barriers of GDS. */
export function needsGds({ modifiers, match }: Form): boolean {
  const fixed = Int32Array.from(match.value);
  return modifiers.some(({ name, field }) => name === 'gds' && readField(fixed, field) === 1);
}

/** The offset selects a counter, is the size of a stack that the address holds, or leads to a second value in LDS. */
function hasOtherOffset(form: Form): boolean {
  const address = operandOf(form, 'vaddr');
  const allInLds = address && form.operands.length === 1 && form.modifiers.some(({ name }) => name === 'gds');
  return needsGds(form) || Boolean(allInLds || address?.has('written'));
}

/** A conversion whose small floats are some part of a register that has no type of its own, and that `op_sel` picks. */
function picksSmallFloats(form: Form): boolean {
  if (form.modifiers.some(({ name }) => name === 'byte_sel')) return false;
  const [result, source] = [operandOf(form, 'vdst'), operandOf(form, 'src0')];
  const isFloat = (operand: Operand | undefined): boolean => /^b?f\d/.test(operand?.spec.type ?? '');
  return (
    (source?.spec.type === 'b32' && isFloat(result)) ||
    (result?.spec.type === 'b32' && result.has('kept') && isFloat(source))
  );
}

export function otherUseWords(key: string, form: Form): string | undefined {
  if (key === 'offset' && hasOtherOffset(form)) return OTHER_USE_WORDS.offset;
  return key === 'op_sel' && picksSmallFloats(form) ? OTHER_USE_WORDS.op_sel : undefined;
}
