// Faults in the shape of the code: invalid words, stray branches, and running off the end.
import { type Blocks, ENDS, RUNS_OFF } from '../../flow/blocks.ts';
import type { Operations } from '../../flow/operations.ts';
import { grown } from '../../model/word-table.ts';
import { problemOf } from '../../syntax/problems.ts';
import { type Fault, RELATED, type Severity } from './finding.ts';

/** For each table, a 1 for each operation that is known to be valid. */
const validOperations = new WeakMap<Operations, Uint8Array>();

/** Only the first error of each block, as nothing after it can be trusted. What no path reaches may be data. */
export function findInvalid({ code, order, reachable, starts }: Blocks): Fault[] {
  const { operations, ids, machine } = code;
  let valid = validOperations.get(operations) ?? new Uint8Array(0);
  if (valid.length < operations.count) valid = grown(valid, operations.count);
  validOperations.set(operations, valid);
  const faults: Fault[] = [];
  if (code.models().every((model) => valid[model])) return faults;
  for (let rank = 0; rank < reachable; rank++) {
    for (let index = starts[order[rank]]; index < starts[order[rank] + 1]; index++) {
      const id = ids[index];
      if (valid[operations.models[id]]) continue;
      const message = problemOf(machine, operations.words(id), operations.sizes[id]);
      if (message !== null) {
        const severity = code.is(index, '@refusedButShipped') ? 'warning' : 'error';
        faults.push({ rule: 'invalid', severity, index, message });
        if (severity === 'error') break;
        continue;
      }
      valid[operations.models[id]] = 1;
    }
  }
  return faults;
}

/** `isCode` says whether an offset from the start of the code lies in code of the same object. */
export function findStrayBranches(blocks: Blocks, isCode: (offset: number) => boolean): Fault[] {
  const { code } = blocks;
  return blocks.strays.flatMap(({ index, target = 0 }): Fault | [] => {
    if (blocks.ranks[blocks.blockOf(index)] >= blocks.reachable) return [];
    const related = code.indexAt(target);
    const fault = { rule: 'branch', severity: 'error', index } as const;
    if (related >= 0 && related < code.count) {
      return { ...fault, related, message: `this goes ${target - code.offsets[related]} bytes into ${RELATED}` };
    }
    return isCode(target) || !code.form(index)?.branch ? [] : { ...fault, message: 'this goes to where no code is' };
  });
}

/** Reported at the last instruction before any padding. */
export function findRunningOff({ code, order, reachable, starts, exits }: Blocks, severity: Severity): Fault[] {
  const faults: Fault[] = [];
  const pads = (index: number): boolean => code.is(index, '@filler') || code.words(index)[0] === 0;
  for (const block of order.subarray(0, reachable)) {
    let index = starts[block + 1] - 1;
    if (!(exits[block] & RUNS_OFF || (exits[block] & ENDS && code.is(index, '@padding')))) continue;
    while (index > starts[block] && pads(index)) index--;
    // A compiler puts nothing after a call that never returns, and lets paths that cannot be taken lead to the end.
    if (code.is(index, '@stops') || (pads(index) && (block === 0 || code.is(index - 1, 'flow={end,branch,return}'))))
      continue;
    const message = 'the program runs on past the end of its code; s_endpgm, a return or a branch is missing';
    faults.push({ rule: 'end', severity, index, message });
  }
  return faults;
}
