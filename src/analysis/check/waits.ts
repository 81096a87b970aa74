// Finds registers that are used while a memory operation still holds them, and waits that have nothing to wait for.
import { type Counter, counterModelOf, type Queue } from '../../codec/counters.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import type { Blocks } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import {
  DESTINATION,
  HALVES,
  IMPLICIT,
  operandOf,
  overlap,
  packUse,
  READ,
  SCC,
  WRITTEN,
} from '../../flow/registers.ts';
import { type Fault, RELATED } from './finding.ts';
import { AGE, type Analysis, INDEX, KIND, Pending, STRIDE, solve, USE } from './pending.ts';
import { sharedName } from './use-filter.ts';
import { type Joining, type WaitEffects, waitEffectsOf } from './wait-effects.ts';

// An entry's kind is its queue, and its age is how many later operations of that queue there are on every path.
// The marks say how high each counter may be.

/** LDS, as if it were a register. */
const LDS_WRITTEN = packUse(SCC + 1, 1, WRITTEN, 0);
const LDS_READ = packUse(SCC + 1, 1, READ, 0);
/** The flags that an entry keeps of a use. */
const HELD = READ - 1 + WRITTEN + HALVES;
const UNKNOWN = 1 << 20;

interface Model {
  readonly counters: readonly Counter[];
  readonly queues: readonly Queue[];
  readonly counterOf: readonly number[];
  /** For each counter, a bit for each queue that a wait for it tells something about. */
  readonly queuesOf: readonly number[];
}

const modelOf = perMachine((machine: Machine): Model => {
  const { counters, queues } = counterModelOf(machine);
  const tells = (name: string): number =>
    queues.reduce(
      (bits, each, i) => (each.counter === name || each.alsoBy?.includes(name) ? bits | (1 << i) : bits),
      0,
    );
  return {
    counters,
    queues,
    counterOf: queues.map(({ counter }) => counters.findIndex(({ name }) => name === counter)),
    queuesOf: counters.map(({ name }) => tells(name)),
  };
});

class WaitAnalysis implements Analysis {
  readonly faults = new Map<number, Fault[]>();
  private readonly blocks: Blocks;
  private readonly code: DecodedCode;
  private readonly model: Model;
  private readonly effects: readonly (WaitEffects | undefined)[];
  private readonly startsIdle: boolean;
  private readonly covers: Map<number, Set<number>> | undefined;
  /** For each queue, whether it holds registers in this code. */
  private readonly holding: readonly boolean[];
  private block = 0;
  private synchronizes: boolean | undefined;

  constructor(blocks: Blocks, startsIdle: boolean, covers: Map<number, Set<number>> | undefined) {
    this.blocks = blocks;
    this.code = blocks.code;
    this.model = modelOf(blocks.code.machine);
    this.effects = waitEffectsOf(blocks.code);
    this.startsIdle = startsIdle;
    this.covers = covers;
    this.holding = this.model.queues.map(({ heldWith }) => !heldWith || this.code.has(heldWith));
  }

  start(isEntry: boolean): Pending {
    return new Pending(this.model.counters.map(() => (isEntry && this.startsIdle ? 0 : UNKNOWN)));
  }

  joinMarks(known: number, arriving: number, roundLoop: boolean): number {
    return arriving <= known ? known : roundLoop ? UNKNOWN : arriving;
  }

  run(block: number, state: Pending): void {
    const { ids } = this.code;
    this.block = block;
    if (this.faults.size > 0) this.faults.delete(block);
    for (let index = this.blocks.starts[block], end = this.blocks.starts[block + 1]; index < end; index++) {
      const effects = this.effects[ids[index]];
      if (effects) this.step(state, index, effects);
      else if (state.length > 0) this.inspect(state, index, undefined);
    }
  }

  private step(state: Pending, index: number, effects: WaitEffects): void {
    if (effects.waits.length > 0) this.wait(state, index, effects);
    for (let at = effects.ends ? state.length - STRIDE : -1; at >= 0; at -= STRIDE) {
      if (effects.ends & (1 << state.entries[at + KIND])) state.remove(at);
    }
    if (state.length > 0) this.inspect(state, index, effects);
    for (let i = 0; i < effects.joins.length; i++) this.issue(state, index, effects, effects.joins[i]);
    if (effects.calls) {
      // A callee waits for everything when it starts, and for its own loads before it returns.
      state.length = 0;
      state.marks.fill(UNKNOWN);
    }
  }

  private wait(state: Pending, index: number, { waits, onlyWaits }: WaitEffects): void {
    const { entries, marks } = state;
    const { counters, queues, queuesOf } = this.model;
    let idle = onlyWaits;
    for (let i = 0; i < waits.length; i += 2) {
      const counter = waits[i];
      const count = waits[i + 1];
      if (marks[counter] > count && count < counters[counter].most) {
        idle = false;
        marks[counter] = count;
      }
      for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
        const queue = entries[at + KIND];
        if ((queuesOf[counter] & (1 << queue)) === 0 || count > (queues[queue].ordered ? entries[at + AGE] : 0))
          continue;
        if (this.model.counterOf[queue] === counter) {
          idle = false;
          this.covers?.set(index, (this.covers.get(index) ?? new Set<number>()).add(entries[at + INDEX]));
        }
        state.remove(at);
      }
    }
    if (idle && !this.mayBeFence(waits)) {
      const message = 'this waits for nothing: on no path are more operations outstanding than it allows';
      this.report({ rule: 'idle-wait', severity: 'warning', index, message });
    }
  }

  /** The memory model asks for waits for 0 where waves share memory, whether or not anything is outstanding. */
  private mayBeFence(waits: readonly number[]): boolean {
    const { code, model } = this;
    for (let i = 0; i < waits.length; i += 2) {
      if (waits[i + 1] > 0 && waits[i + 1] < model.counters[waits[i]].most) return false;
    }
    this.synchronizes ??= code.has('@synchronizes');
    return this.synchronizes;
  }

  private issue(state: Pending, index: number, effects: WaitEffects, joining: Joining): void {
    const { queue, held, holdsResult, toLds } = joining;
    const { entries } = state;
    const counter = this.model.counterOf[queue];
    const { ordered } = this.model.queues[queue];
    const { most, stalls } = this.model.counters[counter];
    state.marks[counter] = Math.min(state.marks[counter] + (ordered ? 1 : 2), UNKNOWN);
    for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
      if (entries[at + KIND] !== queue || entries[at + AGE] === most) continue;
      if (++entries[at + AGE] === most && stalls) state.remove(at);
    }
    if (!holdsResult && joining.turn) this.overtake(state, index, queue);
    if (toLds) state.add(queue, LDS_WRITTEN, index, 0);
    if (!held || !this.holding[queue]) return;
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    const mask = holdsResult ? HELD : HELD - WRITTEN;
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
      if (held.takes(uses[at])) state.add(queue, withHalf(uses[at], effects) & mask, index, 0);
    }
  }

  /** An operation that writes the sources of an earlier one of its queue comes after that one, and all before it. */
  private overtake(state: Pending, index: number, queue: number): void {
    const { entries } = state;
    let age = UNKNOWN;
    for (const use of this.code.uses(index)) {
      for (let at = 0; use & WRITTEN && at < state.length; at += STRIDE) {
        if (entries[at + KIND] === queue && overlap(entries[at + USE], use)) age = Math.min(age, entries[at + AGE]);
      }
    }
    for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
      if (entries[at + KIND] === queue && entries[at + AGE] >= age) state.remove(at);
    }
  }

  private inspect(state: Pending, index: number, effects: WaitEffects | undefined): void {
    const { entries } = state;
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    for (let each = useStarts[id], end = useStarts[id + 1]; each < end; each++) {
      const use = uses[each];
      for (let at = 0; at < state.length; at += STRIDE) {
        if (overlap(entries[at + USE], use) && this.clashes(state, at, use, effects)) {
          this.complain(state, index, effects);
          return;
        }
      }
    }
    if (effects?.readsLds && entries.includes(LDS_WRITTEN)) this.complain(state, index, effects);
  }

  /** Whether a use of registers that an entry holds is wrong. */
  private clashes({ entries }: Pending, at: number, use: number, effects: WaitEffects | undefined): boolean {
    const held = entries[at + USE];
    if (((held | use) & WRITTEN) === 0) return false;
    if (effects && !overlap(held, withHalf(use, effects))) return false;
    if ((use & DESTINATION) === 0 && held & WRITTEN) return true;
    const turn = effects?.joins.find(({ queue }) => queue === entries[at + KIND])?.turn;
    return !turn || turn !== this.joiningOf(entries, at).turn;
  }

  private joiningOf(entries: readonly number[], at: number): Joining {
    const { joins } = this.effects[this.code.ids[entries[at + INDEX]]] as WaitEffects;
    return joins.find(({ queue }) => queue === entries[at + KIND]) as Joining;
  }

  /** Reports the clash that needs the strongest wait, and forgets all that this wait is for; then the next. */
  private complain(state: Pending, index: number, effects: WaitEffects | undefined): void {
    const { entries } = state;
    const { counterOf, queues } = this.model;
    const uses = [...this.code.uses(index), ...(effects?.readsLds ? [LDS_READ] : [])];
    for (;;) {
      let worst = -1;
      let worstUse = 0;
      let worstRank = Number.POSITIVE_INFINITY;
      for (let at = 0; at < state.length; at += STRIDE) {
        const use = uses.find((each) => overlap(entries[at + USE], each) && this.clashes(state, at, each, effects));
        if (use === undefined) continue;
        const doubtful = use === LDS_READ || this.joiningOf(entries, at).doubt !== undefined;
        const rank = (doubtful ? UNKNOWN : 0) + (queues[entries[at + KIND]].ordered ? entries[at + AGE] : 0);
        if (rank < worstRank) [worst, worstUse, worstRank] = [at, use, rank];
      }
      if (worst < 0) return;
      this.report(this.describe(entries, worst, index, worstUse));
      const [queue, age] = [entries[worst + KIND], entries[worst + AGE]];
      const waitsForAll = !queues[queue].ordered || age === 0;
      for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
        const other = entries[at + KIND];
        const clashing = (): boolean => uses.some((use) => overlap(entries[at + USE], use));
        const same = counterOf[other] === counterOf[queue];
        if ((other === queue && entries[at + AGE] >= age) || (same && waitsForAll && clashing())) state.remove(at);
      }
    }
  }

  private describe(entries: readonly number[], at: number, index: number, use: number): Fault {
    const queue = this.model.queues[entries[at + KIND]];
    const { insert, most } = this.model.counters[this.model.counterOf[entries[at + KIND]]];
    const fix = insert.replace('#', String(queue.ordered ? Math.min(entries[at + AGE], most - 1) : 0));
    const held = entries[at + USE];
    const doubt = use === LDS_READ ? 'they touch the same bytes' : this.joiningOf(entries, at).doubt;
    const what = use === LDS_READ ? 'LDS' : sharedName(this.code.machine, held, use);
    const access = use & WRITTEN && (!(use & READ) || !(held & WRITTEN)) ? 'overwritten' : 'read';
    const problem = `${what} is ${access} while ${RELATED} may still ${held & WRITTEN ? 'write' : 'read'} it`;
    const order = queue.ordered ? '' : ', as such operations finish in any order';
    return {
      rule: 'wait',
      severity: doubt ? 'warning' : 'error',
      index,
      related: entries[at + INDEX],
      fix,
      message: `${problem}; ${doubt ? `if ${doubt}, ` : ''}it needs ${fix}${order}`,
    };
  }

  private report(fault: Fault): void {
    const faults = this.faults.get(this.block);
    if (faults) faults.push(fault);
    else this.faults.set(this.block, [fault]);
  }
}

function withHalf(use: number, { half, dataOperand }: WaitEffects): number {
  return half && operandOf(use) === dataOperand && (use & (IMPLICIT | HALVES)) === 0 ? use | half : use;
}

/** `covers`, if given, gets the operations that each wait is for, all by the index of their instructions. */
export function findWaitFaults(blocks: Blocks, startsIdle: boolean, covers?: Map<number, Set<number>>): Fault[] {
  const analysis = new WaitAnalysis(blocks, startsIdle, covers);
  solve(blocks, analysis);
  return [...analysis.faults.values()].flat();
}
