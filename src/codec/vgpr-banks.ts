// Where a wave has more vector registers than a field can name, a mode supplies the upper two bits for each of four
// kinds of operand. The option `bank` of an operand says which pair of bits is its own.
import { readField, type Words } from '../model/bits.ts';
import type { Operand, RegisterRange } from '../operands/part.ts';
import { VGPR, VGPRS_IN_BANK } from '../operands/register-file.ts';
import type { Form } from './form.ts';

/** The mode after an instruction, read in order. Compilers clear it before every jump, so code after one starts at 0. */
export function banksAfter(form: Form | undefined, words: Words, banks: number): number {
  const { setsBanks, flow } = form?.traits ?? {};
  if (form && setsBanks !== undefined) return readField(words, form.operands[0].field) & 0xff;
  return flow === 'branch' || flow === 'return' || flow === 'end' ? 0 : banks;
}

/** What the mode adds to the numbers of an operand's vector registers. */
export function bankOffset({ spec }: Operand, banks: number): number {
  return spec.options.bank === undefined ? 0 : ((banks >> (2 * Number(spec.options.bank))) & 3) * VGPRS_IN_BANK;
}

/** The registers that an operand really names in a mode. */
export function bankedRegisters(operand: Operand, words: Words, banks: number): RegisterRange[] {
  const ranges = operand.registers?.(words) ?? [];
  const offset = banks && bankOffset(operand, banks);
  return offset ? ranges.map(({ code, count }) => ({ code: code >= VGPR ? code + offset : code, count })) : ranges;
}
