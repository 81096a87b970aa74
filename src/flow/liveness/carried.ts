import type { Blocks } from '../blocks.ts';
import type { DecodedCode } from '../decoded.ts';
import { FIRST_VGPR, firstOf, HALVES, WRITTEN } from '../registers.ts';
import { Liveness, type Observer } from './liveness.ts';
import { BlockSets, bitsIn, emptySet, firstWordOf, lastWordOf, membersOf, overlaps, type RegisterSet } from './sets.ts';

/** The values that code carries along without naming them: into a block, past a write, and to other code. */
export class CarriedValues implements Observer {
  /** For each instruction: 1 if it writes a VGPR that lanes which are switched off still need. */
  readonly keepsIdleLanes: Uint8Array;
  private readonly code: DecodedCode;
  private readonly entering: BlockSets;
  private readonly handedOver: ReadonlyMap<number, RegisterSet>;
  private readonly scratch: RegisterSet;

  constructor(blocks: Blocks, isKernel: boolean) {
    const liveness = new Liveness(blocks, isKernel);
    this.code = blocks.code;
    this.keepsIdleLanes = new Uint8Array(blocks.code.count);
    this.entering = new BlockSets(blocks.count, liveness.words);
    this.handedOver = liveness.history.handedOver;
    this.scratch = emptySet(liveness.words);
    liveness.walk(this);
  }

  /** The registers that are live when a block starts, by the numbers of `registers.ts`. */
  liveInto(block: number): number[] {
    return membersOf(this.entering.copyTo(this.scratch, block));
  }

  /** The registers that a call, a return or an indexed access is taken to read. */
  handedOverAt(index: number): number[] | undefined {
    const set = this.handedOver.size > 0 ? this.handedOver.get(index) : undefined;
    return set && membersOf(set);
  }

  enter(): void {}

  passed(liveness: Liveness, index: number): void {
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    let keeps = 0;
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
      const use = uses[at] & ~HALVES;
      if ((use & WRITTEN) === 0 || firstOf(use) < FIRST_VGPR || !overlaps(liveness.needs.parked.all, use)) continue;
      for (let word = firstWordOf(use); word <= lastWordOf(use); word++) {
        if (liveness.liveIn(word) & bitsIn(use, word)) keeps = 1;
      }
    }
    this.keepsIdleLanes[index] = keeps;
  }

  leave(liveness: Liveness, block: number): void {
    const { scratch } = this;
    for (let word = 0; word < scratch.length; word++) scratch[word] = liveness.liveIn(word);
    this.entering.replace(block, scratch);
  }
}
