// Most instructions differ from others only in the numbers of their vector registers. Those numbers move an
// instruction's uses and change nothing else, so the work on one serves them all.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { fieldWidth } from '../model/bits.ts';

/** Where an operand holds the number of a vector register. */
export interface FreeBits {
  readonly operand: number;
  readonly word: number;
  readonly shift: number;
  /** The bits of the number that are free. The top one may pick a half, and the lowest may have to be 0. */
  readonly mask: number;
  /** The bit of the field that says that it is a vector register; 0 if it always is. */
  readonly vectorBit: number;
}

/** From this number up, a range can run past the last register. */
export const FIRST_TIGHT = 224;

export function freeBitsOf({ table }: Machine, { operands, traits }: Form): FreeBits[] {
  // The constant bus is the one rule across operands that vector registers have no part in.
  if (traits.rules !== undefined && traits.rules !== 'bus') return [];
  const mask = table.target.settings.vectorAlignment > 1 ? 0x7e : 0x7f;
  return operands.flatMap((part, operand) => {
    const { field, spec } = part;
    const plain = (spec.kind === 'source' || spec.kind === 'sized') && !spec.fields.scalar && !part.has('shift');
    if (!plain || field.length !== 2 || fieldWidth(field) !== (part.has('vector') ? 8 : 9)) return [];
    return { operand, word: field[0] >> 5, shift: field[0] & 31, mask, vectorBit: part.has('vector') ? 0 : 0x100 };
  });
}
