import type { Blocks } from '../blocks.ts';
import type { DecodedCode } from '../decoded.ts';
import { packUse, registerNamed, WRITTEN } from '../registers.ts';
import { Liveness, type Observer } from './liveness.ts';
import {
  addUse,
  bitsIn,
  emptySet,
  FIRST_AGPR_WORD,
  FIRST_VGPR_WORD,
  firstWordOf,
  lastWordOf,
  type RegisterSet,
  registersIn,
} from './sets.ts';

/** For each instruction: the registers in use when it starts or, if that is more, when it has written its results. */
export interface LiveCounts {
  readonly vgprs: Uint16Array;
  readonly agprs: Uint16Array;
  /** With vcc. */
  readonly sgprs: Uint16Array;
  /** The first instruction with the most vector registers in use. */
  readonly peak: number;
}

export function countLive(blocks: Blocks, isKernel: boolean): LiveCounts {
  const liveness = new Liveness(blocks, isKernel);
  const counter = new Counter(blocks.code, liveness.words);
  liveness.walk(counter);
  const { vgprs, agprs, sgprs } = counter;
  let peak = 0;
  for (let index = 0; index < vgprs.length; index++) {
    if (vgprs[index] + agprs[index] > vgprs[peak] + agprs[peak]) peak = index;
  }
  return { vgprs, agprs, sgprs, peak };
}

/** Keeps running totals, and counts anew only the words that an instruction has changed. */
class Counter implements Observer {
  readonly vgprs: Uint16Array;
  readonly agprs: Uint16Array;
  readonly sgprs: Uint16Array;
  private readonly code: DecodedCode;
  private readonly counted: RegisterSet;
  /** What the totals are of. */
  private readonly live: RegisterSet;
  private vgprTotal = 0;
  private agprTotal = 0;
  private sgprTotal = 0;

  constructor(code: DecodedCode, words: number) {
    this.code = code;
    this.vgprs = new Uint16Array(code.count);
    this.agprs = new Uint16Array(code.count);
    this.sgprs = new Uint16Array(code.count);
    this.live = emptySet(words);
    const last = registerNamed(code.machine, 'vcc_hi');
    this.counted = emptySet(words)
      .fill(-1, 0, last >> 4)
      .fill(-1, FIRST_VGPR_WORD);
    addUse(this.counted, packUse(last & ~15, (last & 15) + 1, 0, 0));
  }

  enter(liveness: Liveness): void {
    for (let word = 0; word < this.live.length; word++) this.update(word, liveness.liveIn(word));
  }

  passed(liveness: Liveness, index: number): void {
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    const start = useStarts[id];
    const end = useStarts[id + 1];
    // The totals are still those after the instruction.
    for (let at = start; at < end; at++) {
      const use = uses[at];
      if ((use & WRITTEN) === 0) continue;
      for (let word = firstWordOf(use); word <= lastWordOf(use); word++) {
        this.update(word, this.live[word] | bitsIn(use, word));
      }
    }
    const { vgprTotal, agprTotal, sgprTotal } = this;
    if (liveness.needs.hasMoved) this.enter(liveness);
    else {
      for (let at = start; at < end; at++) {
        const last = lastWordOf(uses[at]);
        for (let word = firstWordOf(uses[at]); word <= last; word++) this.update(word, liveness.liveIn(word));
      }
    }
    this.vgprs[index] = Math.max(vgprTotal, this.vgprTotal);
    this.agprs[index] = Math.max(agprTotal, this.agprTotal);
    this.sgprs[index] = Math.max(sgprTotal, this.sgprTotal);
  }

  leave(): void {}

  private update(word: number, live: number): void {
    const bits = live & this.counted[word];
    if (bits === this.live[word]) return;
    const added = registersIn(bits) - registersIn(this.live[word]);
    this.live[word] = bits;
    if (word < FIRST_VGPR_WORD) this.sgprTotal += added;
    else if (word < FIRST_AGPR_WORD) this.vgprTotal += added;
    else this.agprTotal += added;
  }
}
