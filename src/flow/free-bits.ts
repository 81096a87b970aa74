// Most instructions differ from others only in the numbers of their registers, a literal or how far they branch.
// Such bits move an instruction's uses and change nothing else, so the work on one serves them all.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { fieldWidth } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { Source } from '../operands/source.ts';

/** Bits that are free while the field that holds them is from `least` up to `limit`. */
export interface FreeBits {
  /** The operand whose registers they number, or -1. */
  readonly operand: number;
  readonly word: number;
  readonly shift: number;
  readonly field: number;
  readonly mask: number;
  readonly least: number;
  readonly limit: number;
  /** They are free only where no other such field is in its range: the constant bus counts equal SGPRs once. */
  readonly onBus: boolean;
}

/** From these numbers up, a range can run past the last register. */
const FIRST_TIGHT_VGPR = 224;
const FIRST_TIGHT_SGPR = 64;

function free(
  operand: number,
  [offset, bits]: readonly number[],
  mask: number,
  least: number,
  limit: number,
  onBus = false,
): FreeBits {
  return { operand, word: offset >> 5, shift: offset & 31, field: 2 ** bits - 1, mask, least, limit, onBus };
}

/** Whether one run of bits holds the number of its register as it is. */
function isPlain(part: Operand): boolean {
  const { field, spec } = part;
  const numbered = spec.kind === 'source' || spec.kind === 'sized';
  return numbered && !spec.fields.scalar && !part.has('shift') && field.length === 2;
}

function registerBits(part: Operand, operand: number, { traits, operands }: Form, { table }: Machine): FreeBits[] {
  const { field, spec } = part;
  const all: FreeBits[] = [];
  if (!isPlain(part)) return all;
  if (part.has('vector') || fieldWidth(field) === 9) {
    // The top bit may pick a half, and the lowest may have to be 0.
    const least = part.has('vector') ? 0 : 256;
    const mask = table.target.settings.vectorAlignment > 1 ? 0x7e : 0x7f;
    all.push(free(operand, field, mask, least, least + FIRST_TIGHT_VGPR));
  }
  if (part.has('vector') || spec.kind !== 'source') return all;
  const onBus = traits.rules !== undefined && !part.has('written');
  if (onBus && operands.some((each) => each.field.length > 0 && each.registers && !isPlain(each))) return all;
  const { bits } = (part as Source).type;
  return [...all, free(operand, field, bits > 64 ? 0x3c : bits > 32 ? 0x3e : 0x3f, 0, FIRST_TIGHT_SGPR, onBus)];
}

/** `size` tells whether it has a literal. */
export function freeBitsOf(machine: Machine, form: Form, size: number): FreeBits[] {
  const { operands, traits, branch, encoding } = form;
  // The constant bus is the one rule across operands that vector registers have no part in.
  if (traits.rules !== undefined && traits.rules !== 'bus') return [];
  const all = operands.flatMap((part, operand) => registerBits(part, operand, form, machine));
  if (branch) all.push(free(-1, branch.field, 0xffff, 0, 0x10000));
  const takesAnyLiteral = !traits.rules && operands.every((part) => part instanceof Source && part.type.bits === 32);
  if (takesAnyLiteral && size === encoding.size + 4) all.push(free(-1, [8 * encoding.size, 0], -1, 0, 1));
  return all;
}
