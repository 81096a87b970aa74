// Registers that a kernel reads while they hold nothing.
import type { Machine } from '../../codec/machine.ts';
import { type Blocks, NO_BLOCK } from '../../flow/blocks.ts';
import { INDIRECT } from '../../flow/operations.ts';
import { DESTINATION, endOf, FIRST_VGPR, firstOf, READ, registerName, WRITTEN } from '../../flow/registers.ts';
import { Worklist } from '../../flow/worklist.ts';
import type { Kernel } from '../../object/functions.ts';
import { presetRegisters } from '../kernels/allocation.ts';
import type { Fault } from './finding.ts';

function mark(set: Int32Array, first: number, end: number): void {
  for (let register = first; register < end; register++) set[register >> 5] |= 1 << register;
}

/** What a kernel starts with: user and system SGPRs, work-item IDs, and all special registers. */
function presetIn(machine: Machine, kernel: Kernel, words: number): Int32Array {
  const set = new Int32Array(words);
  const { sgprs, vgprs } = presetRegisters(kernel, machine.processor);
  mark(set, 0, sgprs);
  mark(set, machine.table.target.settings.sgprs, FIRST_VGPR + vgprs);
  return set;
}

/**
 * Finds operands of which no path from the start has written any register. Each register is reported once. The code
 * uses none from `end` on.
 */
export function findUnwritten(blocks: Blocks, kernel: Kernel, end: number): Fault[] {
  const words = (end + 31) >> 5;
  const { code, order, ranks, reachable, starts, next, taken } = blocks;
  const { ids, machine } = code;
  const { uses, useStarts, flags } = code.operations;
  const calls = new Set(blocks.calls.map(({ index }) => index));
  const before = new Int32Array(words * reachable);
  before.set(presetIn(machine, kernel, words));
  const written = new Int32Array(words);
  const work = new Worklist(reachable);
  /** For each block, pairs of an instruction and its use. */
  const found = new Map<number, number[]>();
  const send = (block: number): void => {
    let added = 0;
    for (let i = 0, at = words * ranks[block]; i < words; i++, at++) {
      added |= written[i] & ~before[at];
      before[at] |= written[i];
    }
    if (added !== 0) work.add(ranks[block]);
  };
  // More paths only clear suspects, so one pass that finds none is enough.
  for (let rank = work.next(); rank >= 0 && (work.sweeps === 0 || found.size > 0); rank = work.next()) {
    const block = order[rank];
    if (found.size > 0) found.delete(rank);
    for (let i = 0; i < words; i++) written[i] = before[words * rank + i];
    for (let index = starts[block]; index < starts[block + 1]; index++) {
      const from = useStarts[ids[index]];
      const to = useStarts[ids[index] + 1];
      if (flags[ids[index]] & INDIRECT || (calls.size > 0 && calls.has(index))) written.fill(-1);
      for (let at = from; at < to; at++) {
        if ((uses[at] & (READ | DESTINATION)) !== READ) continue;
        let register = firstOf(uses[at]);
        while (register < endOf(uses[at]) && (written[register >> 5] & (1 << register)) === 0) register++;
        if (register < endOf(uses[at])) continue;
        if (!found.has(rank)) found.set(rank, []);
        found.get(rank)?.push(index, uses[at]);
      }
      for (let at = from; at < to; at++) if (uses[at] & WRITTEN) mark(written, firstOf(uses[at]), endOf(uses[at]));
    }
    if (next[block] !== NO_BLOCK) send(next[block]);
    if (taken[block] !== NO_BLOCK) send(taken[block]);
  }

  const faults = new Map<number, Fault>();
  for (const [, pairs] of [...found].sort(([a], [b]) => a - b)) {
    for (let i = 0; i < pairs.length; i += 2) {
      const first = firstOf(pairs[i + 1]);
      if (faults.has(first)) continue;
      const message = `${registerName(machine, first, endOf(pairs[i + 1]) - first)} is read before anything has written it`;
      faults.set(first, { rule: 'unwritten', severity: 'warning', index: pairs[i], message });
    }
  }
  return [...faults.values()];
}
