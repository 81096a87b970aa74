// A kernel's registers against its descriptor: those that it does not have, and those that hold nothing yet.
import { type Machine, perMachine } from '../../codec/machine.ts';
import { type Blocks, NO_BLOCK } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import { INDIRECT } from '../../flow/operations.ts';
import {
  DESTINATION,
  endOf,
  FIRST_AGPR,
  FIRST_VGPR,
  firstOf,
  READ,
  REGISTER_COUNT,
  registerName,
  WRITTEN,
} from '../../flow/registers.ts';
import { descriptorFields, readField } from '../../object/descriptor-fields.ts';
import type { Kernel } from '../../object/functions.ts';
import { allocationReader, presetRegisters } from '../kernels/resources.ts';
import type { Fault } from './finding.ts';

const SHARED_VGPR_STEP = 8;

const readersOf = perMachine(({ processor }) => ({
  allocation: allocationReader(processor),
  sharedVgprs: descriptorFields('kd', processor).find(({ name }) => name === 'shared_vgpr_count'),
}));

/** If not, its VGPRs can go on into the part of a shared file that is meant for AGPRs. */
function usesAgprs({ ids, operations: { uses, useStarts }, machine }: DecodedCode): boolean {
  if (!machine.processor.limits.unifiedVgprs) return false;
  for (const id of ids) {
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) if (firstOf(uses[at]) >= FIRST_AGPR) return true;
  }
  return false;
}

/** One finding for each register file, where its highest register is first used. */
export function findUndeclared({ code, order, reachable, starts }: Blocks, kernel: Kernel): Fault[] {
  const { machine, ids } = code;
  const { uses, useStarts } = code.operations;
  const { vgprs, sgprs, accumOffset } = readersOf(machine).allocation(kernel);
  const numbered = machine.table.target.settings.sgprs;
  const { format, bytes } = kernel.descriptor;
  const sharedField = machine.wave64 && format === 'kd' ? readersOf(machine).sharedVgprs : undefined;
  const shared = sharedField ? SHARED_VGPR_STEP * readField(bytes, sharedField) : 0;
  const names = ['SGPRs', 'VGPRs', 'AGPRs'];
  const firsts = [0, FIRST_VGPR, FIRST_AGPR];
  const declared = [
    sgprs ?? FIRST_VGPR,
    usesAgprs(code) ? (accumOffset ?? vgprs) : vgprs + shared,
    Math.max(vgprs - (accumOffset ?? 0), 0),
  ];
  const ends = firsts.map((first, file) => first + declared[file]);
  const places = [-1, -1, -1];
  for (let rank = 0; rank < reachable; rank++) {
    for (let index = starts[order[rank]]; index < starts[order[rank] + 1]; index++) {
      for (let at = useStarts[ids[index]], last = useStarts[ids[index] + 1]; at < last; at++) {
        const end = endOf(uses[at]);
        const file = end > FIRST_AGPR ? 2 : end > FIRST_VGPR ? 1 : 0;
        if (end <= ends[file] || (file === 0 && end > numbered)) continue;
        ends[file] = end;
        places[file] = index;
      }
    }
  }
  return places.flatMap((index, file): Fault | [] => {
    if (index < 0 || (file === 1 && ids.some((_, each) => code.is(each, '@allocatesVgprs')))) return [];
    const message = `${registerName(machine, ends[file] - 1)} is beyond the ${declared[file]} ${names[file]} that the kernel's descriptor allocates`;
    return { rule: 'registers', severity: 'error', index, message };
  });
}

const WORDS = REGISTER_COUNT / 32;

function mark(set: Int32Array, first: number, end: number): void {
  for (let register = first; register < end; register++) set[register >> 5] |= 1 << register;
}

/** What a kernel starts with: user and system SGPRs, work-item IDs, and all special registers. */
function presetIn(machine: Machine, kernel: Kernel): Int32Array {
  const set = new Int32Array(WORDS);
  const { sgprs, vgprs } = presetRegisters(kernel, machine.processor);
  mark(set, 0, sgprs);
  mark(set, machine.table.target.settings.sgprs, FIRST_VGPR + vgprs);
  return set;
}

/** Finds operands of which no path from the start has written any register. Each register is reported once. */
export function findUnwritten(blocks: Blocks, kernel: Kernel): Fault[] {
  const { code, order, ranks, reachable, starts, next, taken } = blocks;
  const { ids, machine } = code;
  const { uses, useStarts, flags } = code.operations;
  const calls = new Set(blocks.calls.map(({ index }) => index));
  const before = new Int32Array(WORDS * reachable);
  before.set(presetIn(machine, kernel));
  const written = new Int32Array(WORDS);
  const due = new Uint8Array(reachable).fill(1);
  /** For each block, pairs of an instruction and its use. */
  const found = new Map<number, number[]>();
  let earliest = 0;
  const send = (from: number, block: number): void => {
    let added = 0;
    for (let i = 0, at = WORDS * ranks[block]; i < WORDS; i++, at++) {
      added |= written[i] & ~before[at];
      before[at] |= written[i];
    }
    if (added === 0) return;
    due[ranks[block]] = 1;
    if (ranks[block] <= from) earliest = Math.min(earliest, ranks[block]);
  };
  // More paths only clear suspects, so one pass that finds none is enough.
  for (let first = 0; first < reachable && (due[0] || found.size > 0); first = earliest) {
    earliest = reachable;
    for (let rank = due.indexOf(1, first); rank >= 0; rank = due.indexOf(1, rank + 1)) {
      const block = order[rank];
      due[rank] = 0;
      found.delete(rank);
      for (let i = 0; i < WORDS; i++) written[i] = before[WORDS * rank + i];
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
      if (next[block] !== NO_BLOCK) send(rank, next[block]);
      if (taken[block] !== NO_BLOCK) send(rank, taken[block]);
    }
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
