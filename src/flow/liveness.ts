// Which registers hold a value that is still to be read, at each instruction of a function.
import { countUpTo } from '../base/search.ts';
import { type Blocks, NO_BLOCK } from './blocks.ts';
import { History } from './liveness-history.ts';
import { type Exec, Needs } from './liveness-needs.ts';
import { settle } from './liveness-order.ts';
import {
  addUse,
  hasUse,
  membersOf,
  overlaps,
  REGISTERS_PER_WORD,
  type RegisterSet,
  registersIn,
} from './liveness-sets.ts';
import { type Step, stepsOf } from './liveness-steps.ts';
import { endOf, FIRST_AGPR, FIRST_VGPR, packUse, registerNamed } from './registers.ts';

const NOTHING: readonly number[] = [];

export class Liveness {
  /** For each instruction: the registers in use when it starts or, if that is more, when it has written its results. */
  readonly vgprs: Uint16Array;
  readonly agprs: Uint16Array;
  /** With vcc. */
  readonly sgprs: Uint16Array;
  /** The first instruction with the most vector registers in use. */
  readonly peak: number = 0;
  /** For each instruction: 1 if it writes a VGPR that lanes which are switched off still need. */
  readonly keepsIdleLanes: Uint8Array;
  readonly #blocks: Blocks;
  readonly #steps: readonly Step[];
  readonly #words: number;
  readonly #exec: Exec;
  readonly #history: History;
  /** At the start of each block. */
  readonly #needs: readonly Needs[];
  /** The registers that are counted. */
  readonly #counted: RegisterSet;

  /** Anything but a kernel may be handed values in any register. */
  constructor(blocks: Blocks, isKernel: boolean) {
    const { machine, count } = blocks.code;
    this.#blocks = blocks;
    this.#steps = stepsOf(blocks.code);
    let end = FIRST_VGPR + 1;
    for (const { reads, writes } of this.#steps) {
      for (const use of reads) end = Math.max(end, endOf(use));
      for (const use of writes) end = Math.max(end, endOf(use));
    }
    this.#words = Math.ceil(end / REGISTERS_PER_WORD);
    this.#exec = { first: registerNamed(machine, 'exec_lo'), width: machine.wave64 ? 2 : 1 };
    this.#counted = new Int32Array(this.#words).fill(-1, FIRST_VGPR / REGISTERS_PER_WORD);
    for (let register = registerNamed(machine, 'vcc_hi'); register >= 0; register--) {
      addUse(this.#counted, packUse(register, 1, 0, 0));
    }
    this.#history = new History(blocks, this.#steps, this.#words, isKernel);
    this.#needs = Array.from({ length: blocks.count }, () => new Needs(this.#words, this.#exec));
    this.#settle();

    this.keepsIdleLanes = new Uint8Array(count);
    [this.vgprs, this.agprs, this.sgprs] = [0, 0, 0].map(() => new Uint16Array(count));
    for (let block = 0; block < blocks.count; block++) this.#replay(block, (index, live) => this.#count(index, live));
    const vectorsAt = (index: number): number => this.vgprs[index] + this.agprs[index];
    for (let index = 0; index < count; index++) if (vectorsAt(index) > vectorsAt(this.peak)) this.peak = index;
  }

  /** The registers that are live when an instruction starts, by the numbers of `registers.ts`. */
  liveBefore(wanted: number): number[] {
    let found: RegisterSet = new Int32Array(0);
    this.#replay(countUpTo(this.#blocks.starts, wanted) - 1, (index, live) => {
      if (index === wanted) found = live.slice();
    });
    return membersOf(found);
  }

  /** The registers that a call, a return or an indexed access is taken to read. */
  handedOverAt(index: number): number[] {
    const set = this.#history.handedOver.get(index);
    return set ? membersOf(set) : [];
  }

  #settle(): void {
    const blocks = this.#blocks;
    settle(blocks.order.toReversed(), (block, revisit) => {
      const needs = this.#needsAfter(block);
      for (let index = blocks.starts[block + 1] - 1; index >= blocks.starts[block]; index--)
        this.#stepBack(needs, index);
      if (this.#needs[block].include(needs)) for (const earlier of blocks.predecessorsOf(block)) revisit(earlier);
    });
  }

  #needsAfter(block: number): Needs {
    const needs = new Needs(this.#words, this.#exec);
    const { emptyEdge } = this.#steps[this.#blocks.starts[block + 1] - 1];
    for (const edge of ['next', 'taken'] as const) {
      const successor = this.#blocks[edge][block];
      if (successor !== NO_BLOCK) needs.include(this.#needs[successor], edge !== emptyEdge);
    }
    return needs;
  }

  #stepBack(needs: Needs, index: number): void {
    const { hasAllLanes, handedOver } = this.#history;
    needs.stepBack(this.#steps[index], hasAllLanes[index] === 1, handedOver.get(index));
  }

  /** Goes backwards, and visits each instruction twice: with what is live after it and what it writes, then before it. */
  #replay(block: number, visit: (index: number, live: RegisterSet) => void): void {
    const [start, end] = [this.#blocks.starts[block], this.#blocks.starts[block + 1]];
    // A register that nothing has written holds no value, though a partial write or an idle lane may seem to need it.
    let filled = this.#history.filled[block];
    const filledBefore = [filled];
    for (let index = start; index < end; index++) {
      filled = filledAfter(this.#steps[index], filled);
      filledBefore.push(filled);
    }
    const needs = this.#needsAfter(block);
    const live = new Int32Array(this.#words);
    const gather = (index: number, point: number, written: readonly number[]): void => {
      const [{ ofWave, ofActive, ofParked }, holding] = [needs, filledBefore[point - start]];
      for (let word = 0; word < live.length; word++) {
        live[word] = (ofWave[word] | ofActive[word] | ofParked[word]) & holding[word];
      }
      for (const use of written) addUse(live, use);
      visit(index, live);
    };
    for (let index = end - 1; index >= start; index--) {
      gather(index, index + 1, this.#steps[index].writes);
      this.#stepBack(needs, index);
      gather(index, index, NOTHING);
      const isKept = (use: number): boolean => overlaps(needs.ofParked, use) && overlaps(live, use);
      if (this.#steps[index].writes.some(isKept)) this.keepsIdleLanes[index] = 1;
    }
  }

  #count(index: number, live: RegisterSet): void {
    let [sgprs, vgprs, agprs] = [0, 0, 0];
    for (let word = 0; word < live.length; word++) {
      const count = registersIn(live[word] & this.#counted[word]);
      if (word < FIRST_VGPR / REGISTERS_PER_WORD) sgprs += count;
      else if (word < FIRST_AGPR / REGISTERS_PER_WORD) vgprs += count;
      else agprs += count;
    }
    this.sgprs[index] = Math.max(this.sgprs[index], sgprs);
    this.vgprs[index] = Math.max(this.vgprs[index], vgprs);
    this.agprs[index] = Math.max(this.agprs[index], agprs);
  }
}

/** The same set, unless the step adds to it. */
function filledAfter({ writes, calls, isIndirect }: Step, before: RegisterSet): RegisterSet {
  if (calls || isIndirect) return before.every((word) => word === -1) ? before : before.map(() => -1);
  if (writes.every((use) => hasUse(before, use))) return before;
  const after = before.slice();
  for (const use of writes) addUse(after, use);
  return after;
}
