// Where a function uses a register.
import type { Machine } from '../../src/codec/machine.ts';
import {
  endOf,
  FIRST_AGPR,
  FIRST_VGPR,
  firstOf,
  READ,
  REGISTER_COUNT,
  registerName,
  registerNamed,
  WRITTEN,
} from '../../src/flow/registers.ts';
import { VGPRS_IN_BANK } from '../../src/operands/register-file.ts';
import { functionAt } from './current.ts';
import type { FunctionPlace } from './files.ts';

export interface RegisterUse {
  /** The number of the instruction. */
  readonly index: number;
  readonly reads: boolean;
  readonly writes: boolean;
}

export interface RegisterUses {
  /** With its bank, where there are several: `v1` may be `v257`. */
  readonly name: string;
  /** Every way to write a register or range that overlaps the one that was asked for. */
  readonly spellings: readonly string[];
  readonly uses: readonly RegisterUse[];
}

/** The numbers of a register or range as a listing spells it: `v3`, `v3.h`, `s[4:7]`, `vcc`. */
function rangeOf(machine: Machine, text: string): [first: number, end: number] {
  const [, prefix, low, high = low] = /^([a-z]+)\[?(\d+)(?::(\d+))?/.exec(text) ?? [];
  for (let number = 0; prefix && number < REGISTER_COUNT; number++) {
    if (registerName(machine, number) === prefix + low) return [number, number + 1 + Number(high) - Number(low)];
  }
  const pair = registerNamed(machine, `${text}_lo`);
  const single = registerNamed(machine, text);
  return pair >= 0 ? [pair, pair + 2] : [single, single + 1];
}

/** The text names a vector register by its number within a bank. */
function withoutBank(number: number): number {
  return number >= FIRST_VGPR && number < FIRST_AGPR ? FIRST_VGPR + ((number - FIRST_VGPR) % VGPRS_IN_BANK) : number;
}

/** `register` is spelt as in the instruction numbered `origin`. */
export function findUses(place: FunctionPlace, register: string, origin: number): RegisterUses {
  const { machine, decoded } = functionAt(place);
  const [spelt, speltEnd] = rangeOf(machine, register);
  const isSpelt = (number: number): boolean => withoutBank(number) >= spelt && withoutBank(number) < speltEnd;
  const used = Array.from(decoded.uses(origin), firstOf).find(isSpelt) ?? spelt;
  const [first, end] = [spelt, speltEnd].map((number) => number + (isSpelt(used) ? used - withoutBank(used) : 0));
  const { uses: all, useStarts } = decoded.operations;
  const ranges = new Map<number, string>();
  const uses: RegisterUse[] = [];
  for (let index = 0; index < decoded.count; index++) {
    let flags = 0;
    for (let at = useStarts[decoded.ids[index]]; at < useStarts[decoded.ids[index] + 1]; at++) {
      const [from, to] = [firstOf(all[at]), endOf(all[at])];
      if (from >= end || to <= first) continue;
      flags |= all[at];
      const key = from * REGISTER_COUNT + to;
      if (!ranges.has(key)) ranges.set(key, registerName(machine, withoutBank(from), to - from));
    }
    if (flags) uses.push({ index, reads: (flags & READ) !== 0, writes: (flags & WRITTEN) !== 0 });
  }
  const name = first === spelt ? register : registerName(machine, first, end - first);
  return { name, spellings: [register, ...ranges.values()], uses };
}
