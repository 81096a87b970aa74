// The registers that one instruction reads and writes, as the integers of `registers.ts`.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { implicitUses, singleRegisters, usageOf } from '../codec/usage.ts';
import type { Words } from '../model/bits.ts';
import type { Operand, RegisterRange } from '../operands/part.ts';
import { AGPR, FIRST_CONSTANT, VGPR } from '../operands/register-file.ts';
import { Source } from '../operands/source.ts';
import {
  DESTINATION,
  FIRST_AGPR,
  FIRST_VGPR,
  HIGH_HALF,
  IMPLICIT,
  LOW_HALF,
  packUse,
  READ,
  REGISTER_COUNT,
  registerNamed,
  WRITTEN,
} from './registers.ts';

/** In the order of the operands. `banks` is that part of the mode. */
export function operandUses(machine: Machine, form: Form, words: Words, banks: number): number[] {
  const { operands } = form;
  const uses: number[] = [];
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    if (!operand.registers) continue;
    const { reads, writes } = usageOf(form, operand, words, banks);
    const flags = (operand.has('written') ? DESTINATION : 0) | halfOf(operand, words);
    if (reads === writes) addRanges(uses, machine, reads, flags | READ | WRITTEN, index);
    else {
      addRanges(uses, machine, reads, flags | READ, index);
      addRanges(uses, machine, writes, flags | WRITTEN, index);
    }
  }
  return uses;
}

function addRanges(
  uses: number[],
  machine: Machine,
  ranges: readonly RegisterRange[],
  flags: number,
  operand: number,
): void {
  for (let i = 0; i < ranges.length; i++) {
    const { code, count } = ranges[i];
    if (count === 0) continue;
    if (code >= VGPR) {
      const first = code >= AGPR ? code - AGPR + FIRST_AGPR : code - VGPR + FIRST_VGPR;
      uses.push(packUse(first, Math.min(count, REGISTER_COUNT - first), flags, operand));
    } else if (code >= FIRST_CONSTANT) {
      for (const name of singleRegisters(machine, [ranges[i]])) {
        uses.push(packUse(registerNamed(machine, name), 1, flags, operand));
      }
    } else if (code !== machine.dialect.registers.nothing) {
      uses.push(packUse(code, Math.min(count, FIRST_CONSTANT - code), flags, operand));
    }
  }
}

function halfOf(operand: Operand, words: Words): number {
  if (!(operand instanceof Source && operand.halves)) return 0;
  const high = operand.highHalfWhen();
  return high?.mask.every((bits, i) => (words[i] & bits) === high.value[i]) ? HIGH_HALF : LOW_HALF;
}

/** Null for a form whose modifiers may bring a register with them. */
const fixedUses = new WeakMap<Form, readonly number[] | null>();

/** Those of registers that no operand names. */
export function unnamedUses(machine: Machine, form: Form, words: Words): readonly number[] {
  const fixed = fixedUses.get(form);
  if (fixed) return fixed;
  const uses = implicitUses(machine, form, words).flatMap(({ registers, read, written }) => {
    const first = registerNamed(machine, registers[0]);
    const flags = IMPLICIT | (read ? READ : 0) | (written ? WRITTEN : 0);
    return first < 0 ? [] : packUse(first, registers.length, flags, 0);
  });
  if (fixed === undefined) fixedUses.set(form, form.modifiers.some((each) => each.has('reads')) ? null : uses);
  return uses;
}
