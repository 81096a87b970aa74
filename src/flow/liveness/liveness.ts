// Which registers hold a value that is still to be read, at each instruction of a function.
import { type Blocks, NO_BLOCK } from '../blocks.ts';
import { INDIRECT } from '../operations.ts';
import { FIRST_VGPR, firstOf, WRITTEN } from '../registers.ts';
import { Worklist } from '../worklist.ts';
import { History } from './history.ts';
import { Needs } from './needs.ts';
import { bitsIn, emptySet, firstWordOf, lastWordOf, REGISTERS_PER_WORD, type RegisterSet } from './sets.ts';
import { type Steps, stepsOf } from './steps.ts';

/** Watches a walk backwards through each block. */
export interface Observer {
  /** The point is after the last instruction of a block. */
  enter(liveness: Liveness): void;
  /** The point has moved to before an instruction. */
  passed(liveness: Liveness, index: number): void;
  /** The point is before the first instruction of a block. */
  leave(liveness: Liveness, block: number): void;
}

export class Liveness {
  /** How many words its sets have. */
  readonly words: number;
  readonly history: History;
  /** At the point of the walk. */
  readonly needs: Needs;
  /** A register that nothing has written holds no value, though a partial write or an idle lane may seem to need it. */
  private readonly filled: RegisterSet;
  /** How to take `filled` back through the block: triples of an instruction, a word, and what that was before. */
  private readonly fillings: number[] = [];
  private readonly blocks: Blocks;
  private readonly steps: Steps;

  /** Anything but a kernel may be handed values in any register. */
  constructor(blocks: Blocks, isKernel: boolean) {
    const { ids, operations } = blocks.code;
    this.blocks = blocks;
    this.steps = stepsOf(blocks.code);
    this.words = Math.ceil(highestEnd(ids, this.steps.ends) / REGISTERS_PER_WORD);
    this.history = new History(blocks, this.steps, this.words, isKernel);
    this.needs = new Needs(operations, this.steps, blocks.count, this.words);
    this.filled = emptySet(this.words);
    this.settle();
  }

  /** One word of the set that is live at the point of the walk. */
  liveIn(word: number): number {
    const { ofWave, ofActive, parked } = this.needs;
    return (ofWave[word] | ofActive[word] | parked.all[word]) & this.filled[word];
  }

  walk(observer: Observer): void {
    for (let block = 0; block < this.blocks.count; block++) this.walkBlock(block, observer);
  }

  private settle(): void {
    const { count, order, ranks, predecessors, predecessorStarts } = this.blocks;
    const work = new Worklist(count);
    for (let place = work.next(); place >= 0; place = work.next()) {
      const block = order[count - 1 - place];
      // Only the blocks before it ask what a block needs.
      if (predecessorStarts[block] === predecessorStarts[block + 1] || !this.update(block)) continue;
      for (let at = predecessorStarts[block]; at < predecessorStarts[block + 1]; at++) {
        work.add(count - 1 - ranks[predecessors[at]]);
      }
    }
  }

  /** Returns whether the block needs more than was known. */
  private update(block: number): boolean {
    const { starts } = this.blocks;
    this.moveToEndOf(block);
    for (let index = starts[block + 1] - 1; index >= starts[block]; index--) this.stepBack(index);
    return this.needs.keepFor(block);
  }

  private walkBlock(block: number, observer: Observer): void {
    const { starts } = this.blocks;
    const { filled, fillings } = this;
    let logged = this.fillThrough(block);
    this.moveToEndOf(block);
    observer.enter(this);
    for (let index = starts[block + 1] - 1; index >= starts[block]; index--) {
      this.stepBack(index);
      for (; logged > 0 && fillings[logged - 3] === index; logged -= 3) {
        filled[fillings[logged - 2]] = fillings[logged - 1];
      }
      observer.passed(this, index);
    }
    observer.leave(this, block);
  }

  private moveToEndOf(block: number): void {
    const { starts, next, taken, code } = this.blocks;
    const { emptyEdge } = this.steps.steps[code.ids[starts[block + 1] - 1]];
    this.needs.clear();
    if (next[block] !== NO_BLOCK) this.needs.includeSuccessor(next[block], emptyEdge !== 'next');
    if (taken[block] !== NO_BLOCK) this.needs.includeSuccessor(taken[block], emptyEdge !== 'taken');
  }

  private stepBack(index: number): void {
    const { hasAllLanes, handedOver } = this.history;
    this.needs.stepBack(this.blocks.code.ids[index], hasAllLanes[index] === 1);
    const handed = handedOver.size > 0 ? handedOver.get(index) : undefined;
    if (handed) this.needs.handOver(handed);
  }

  /** Sets `filled` to what it is at the end of a block, and returns the length of `fillings`. */
  private fillThrough(block: number): number {
    const { starts, code } = this.blocks;
    const { ids } = code;
    const { uses, useStarts, flags } = code.operations;
    const { steps } = this.steps;
    this.history.copyFilled(this.filled, block);
    let logged = 0;
    for (let index = starts[block], end = starts[block + 1]; index < end; index++) {
      const id = ids[index];
      if (steps[id].calls || flags[id] & INDIRECT) {
        for (let word = 0; word < this.words; word++) logged = this.fill(index, word, -1, logged);
      }
      for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
        const use = uses[at];
        if ((use & WRITTEN) === 0 || firstOf(use) < FIRST_VGPR) continue;
        for (let word = firstWordOf(use); word <= lastWordOf(use); word++) {
          logged = this.fill(index, word, bitsIn(use, word), logged);
        }
      }
    }
    return logged;
  }

  private fill(index: number, word: number, bits: number, logged: number): number {
    const { filled, fillings } = this;
    if ((bits & ~filled[word]) === 0) return logged;
    fillings[logged] = index;
    fillings[logged + 1] = word;
    fillings[logged + 2] = filled[word];
    filled[word] |= bits;
    return logged + 3;
  }
}

function highestEnd(ids: Int32Array, ends: readonly number[]): number {
  let end = FIRST_VGPR + 1;
  for (let index = 0; index < ids.length; index++) if (ends[ids[index]] > end) end = ends[ids[index]];
  return end;
}
