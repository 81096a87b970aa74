// How an operand is written, and which registers that stands for, from the name that a specification gives its value.
import { readField } from '../../model/bits.ts';
import type { OperandType } from '../model.ts';
import { bitsOf } from './layout.ts';

export interface Spelling {
  readonly text: string;
  /** The single registers behind it. */
  registers(): readonly string[];
}

const HIGH_HALF = 128;

export const constant = (text: string): Spelling => ({ text, registers: () => [] });

function numbered(bank: string, first: number, bits: number): Spelling {
  const length = Math.ceil(bits / 32) || 1;
  const text = length > 1 ? `${bank}[${first}:${first + length - 1}]` : bank + first;
  return { text, registers: () => Array.from({ length }, (_, i) => bank + (first + i)) };
}

/**
 * `s4` as `s[4:5]`, `vcc_lo` as `vcc`, and the other way round for a mask of 32 lanes. With `halves`, the top bit of
 * a 16-bit vector register's number selects the high half.
 */
export function spell(given: string, bits: number, halves = false): Spelling {
  const lower = given.toLowerCase();
  const [, bank, digits] = /^(s|v|a|acc|ttmp)(\d+)$/.exec(lower) ?? [];
  if (bank === 'v' && halves && bits === 16 && Number(digits) >= HIGH_HALF) {
    const register = bank + (Number(digits) - HIGH_HALF);
    return { text: `${register}.h`, registers: () => [register] };
  }
  if (bank) return numbered(bank === 'acc' ? 'a' : bank, Number(digits), bits);
  const name = bits > 32 ? lower.replace(/_(lo|all)$/, '') : lower;
  if (/^(vcc|exec|flat_scratch|xnack_mask)$/.test(name)) {
    const text = bits === 32 && (name === 'vcc' || name === 'exec') ? `${name}_lo` : name;
    return { text, registers: () => (bits > 32 ? [`${name}_lo`, `${name}_hi`] : [`${name}_lo`]) };
  }
  return {
    text: name,
    registers: () => (/^(src_)?scc$/.test(name) ? ['scc'] : /^m0$|_(lo|hi)$/.test(name) ? [name] : []),
  };
}

/** `{ID:hw_reg_mode OFFSET:0 SIZE:31}`. */
export function partsText({ fields }: OperandType, value: number): string {
  const parts = fields.map((field) => {
    const part = readField(Int32Array.of(value), bitsOf(field));
    return `${field.name}:${field.predefinedValues?.find((named) => named.value === part)?.name ?? part}`;
  });
  return `{${parts.join(' ')}}`;
}
