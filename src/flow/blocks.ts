import { countUpTo } from '../base/search.ts';
import type { Form } from '../codec/form.ts';
import type { DecodedCode } from './decoded.ts';
import { TRANSFERS } from './operations.ts';
import { newInts } from './slab.ts';
import { targetOf } from './targets.ts';

// How control can leave the code from a block, as bits.
/** The program ends. */
export const ENDS = 1;
/** A return, a tail call, or any other jump to outside the code or to an address that is not known. */
export const LEAVES = 2;
/** The code stops after its last instruction, which goes on. */
export const RUNS_OFF = 4;

export const NO_BLOCK = -1;

/** A call or a jump: the index of its instruction, and the offset from the start of the code that it goes to. */
export interface Transfer {
  readonly index: number;
  readonly target: number | undefined;
}

/** The basic blocks of some code, in order of address. Block 0 is the entry. A call does not end its block. */
export class Blocks {
  readonly code: DecodedCode;
  readonly count: number;
  /** Block `b` is the instructions from `starts[b]` up to `starts[b + 1]`. */
  readonly starts: Int32Array;
  /** The block that each one falls into, and the one that it branches to; or `NO_BLOCK`. */
  readonly next: Int32Array;
  readonly taken: Int32Array;
  readonly exits: Uint8Array;
  /** Those of block `b` are `predecessors[predecessorStarts[b]]` up to `predecessorStarts[b + 1]`. */
  readonly predecessorStarts: Int32Array;
  readonly predecessors: Int32Array;
  /** All blocks: the `reachable` ones in reverse postorder, then the rest likewise. `ranks` is its inverse. */
  readonly order: Int32Array;
  readonly ranks: Int32Array;
  readonly reachable: number;
  /** When a depth-first search entered each block. With `ranks`, this tells its descendants. */
  readonly entered: Int32Array;
  readonly calls: Transfer[] = [];
  /** Jumps to a known place where no instruction of this code starts: inside one, or outside the code. */
  readonly strays: Transfer[] = [];

  constructor(code: DecodedCode) {
    this.code = code;
    const jumps = new Map<number, number>();
    // First a mark on each instruction that starts a block, then the number of that block.
    const leaders = this.markLeaders(jumps);
    const starts: number[] = [];
    for (let index = 0; index < code.count; index++) if (leaders[index]) leaders[index] = starts.push(index) - 1;
    const count = starts.push(code.count) - 1;
    this.count = count;
    this.starts = newInts(count + 1);
    this.starts.set(starts);
    this.next = newInts(count).fill(NO_BLOCK);
    this.taken = newInts(count).fill(NO_BLOCK);
    this.predecessorStarts = newInts(count + 2);
    this.predecessors = newInts(2 * count);
    this.order = newInts(count);
    this.ranks = newInts(count);
    this.entered = newInts(count);
    this.exits = new Uint8Array(count);
    for (let block = 0; block < count; block++) this.link(block, jumps, leaders);
    this.findPredecessors();
    this.reachable = count > 0 ? this.search(0, 0) : 0;
    for (let block = 1, done = this.reachable; done < count; block++) {
      if (this.entered[block] === 0) done = this.search(block, done);
    }
  }

  /** The block that holds an instruction. */
  blockOf(index: number): number {
    return countUpTo(this.starts, index) - 1;
  }

  successorsOf(block: number): number[] {
    return [...new Set([this.next[block], this.taken[block]])].filter((each) => each !== NO_BLOCK);
  }

  predecessorsOf(block: number): Int32Array {
    return this.predecessors.subarray(this.predecessorStarts[block], this.predecessorStarts[block + 1]);
  }

  private markLeaders(jumps: Map<number, number>): Int32Array {
    const { code } = this;
    const { ids, operations } = code;
    const leaders = newInts(code.count + 1);
    leaders[0] = 1;
    for (let index = 0; index < code.count; index++) {
      if ((operations.flags[ids[index]] & TRANSFERS) === 0) continue;
      const calls = (code.form(index) as Form).traits.flow === 'call';
      const target = targetOf(code, index);
      if (calls) this.calls.push({ index, target });
      else leaders[index + 1] = 1;
      if (target === undefined) continue;
      const goal = code.indexAt(target);
      const inside = goal >= 0 && goal < code.count;
      if (inside && code.offsets[goal] === target) {
        leaders[goal] = 1;
        jumps.set(index, goal);
      } else if (inside || !calls) this.strays.push({ index, target });
    }
    return leaders;
  }

  private link(block: number, jumps: ReadonlyMap<number, number>, blockAt: Int32Array): void {
    const last = this.starts[block + 1] - 1;
    const flow = this.code.form(last)?.traits.flow ?? 'next';
    if (flow === 'end') this.exits[block] = ENDS;
    else if (flow !== 'next' && flow !== 'call') {
      const goal = jumps.get(last);
      if (goal === undefined) this.exits[block] = LEAVES;
      else this.taken[block] = blockAt[goal];
    }
    if (flow === 'next' || flow === 'call' || flow === 'conditional') {
      if (block + 1 < this.count) this.next[block] = block + 1;
      else this.exits[block] |= RUNS_OFF;
    }
  }

  private findPredecessors(): void {
    const { count, next, taken, predecessors, predecessorStarts: starts } = this;
    for (let block = 0; block < count; block++) {
      if (next[block] !== NO_BLOCK) starts[next[block] + 2]++;
      if (taken[block] !== NO_BLOCK && taken[block] !== next[block]) starts[taken[block] + 2]++;
    }
    for (let block = 0; block < count; block++) starts[block + 2] += starts[block + 1];
    for (let block = 0; block < count; block++) {
      if (next[block] !== NO_BLOCK) predecessors[starts[next[block] + 1]++] = block;
      if (taken[block] !== NO_BLOCK && taken[block] !== next[block]) predecessors[starts[taken[block] + 1]++] = block;
    }
  }

  /** Puts the new blocks that a root leads to in `order`, after the `done` that are there. Returns the new total. */
  private search(root: number, done: number): number {
    const { next, taken, entered, order, ranks } = this;
    const finished: number[] = [];
    const path = [root];
    let seen = done;
    entered[root] = ++seen;
    while (path.length > 0) {
      const block = path[path.length - 1];
      // The later block is searched first, so that the order follows the addresses where it can.
      const later = Math.max(next[block], taken[block]);
      const earlier = Math.min(next[block], taken[block]);
      const fresh = later >= 0 && !entered[later] ? later : earlier >= 0 && !entered[earlier] ? earlier : NO_BLOCK;
      if (fresh === NO_BLOCK) finished.push(path.pop() as number);
      else {
        entered[fresh] = ++seen;
        path.push(fresh);
      }
    }
    for (let i = 0; i < finished.length; i++) {
      order[seen - 1 - i] = finished[i];
      ranks[finished[i]] = seen - 1 - i;
    }
    return seen;
  }
}
