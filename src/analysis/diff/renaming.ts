// Whether aligned instructions read the same values, whichever registers hold them.
import { Blocks, NO_BLOCK } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import { CarriedValues } from '../../flow/liveness/carried.ts';
import { endOf, FIRST_VGPR, firstOf, READ, REGISTER_COUNT, WRITTEN } from '../../flow/registers.ts';
import { Worklist } from '../../flow/worklist.ts';
import { UNMATCHED } from './align.ts';

// For a register of the old code: the register of the new code that holds the same value, or one of these.
/** It holds nothing that matters, or the result of an instruction that differs anyway. */
const FREE = -1;
/** No one register holds its value on every path. */
const LOST = -2;

// At the point that is being looked at: the partner of each old register, and of each new one.
const forward = new Int16Array(REGISTER_COUNT);
const backward = new Int16Array(REGISTER_COUNT);

/** Whether a register holds something when the function starts, and so cannot be renamed there. */
export type IsPreset = (register: number) => boolean;

/**
 * The instructions of the old code whose partners read other values. Without `isPreset`, the code is a function, which
 * may be handed anything.
 */
export function findMisreads(
  before: DecodedCode,
  after: DecodedCode,
  partners: Int32Array,
  isPreset: IsPreset | undefined,
): number[] {
  const misread = new Renaming(new Blocks(before), after, partners, isPreset).solve();
  const found: number[] = [];
  for (let index = misread.indexOf(1); index >= 0; index = misread.indexOf(1, index + 1)) found.push(index);
  return found;
}

class Renaming {
  private readonly blocks: Blocks;
  private readonly after: DecodedCode;
  private readonly partners: Int32Array;
  private readonly carried: CarriedValues;
  /** Only what is live crosses from block to block: for each block those registers, and the partner of each. */
  private readonly live: number[][] = [];
  private readonly states: number[][] = [];
  private readonly misread: Uint8Array;

  constructor(blocks: Blocks, after: DecodedCode, partners: Int32Array, isPreset: IsPreset | undefined) {
    this.blocks = blocks;
    this.after = after;
    this.partners = partners;
    this.carried = new CarriedValues(blocks, isPreset !== undefined);
    this.misread = new Uint8Array(partners.length);
    for (let block = 0; block < blocks.count; block++) {
      const registers = this.carried.liveInto(block);
      const state = registers.slice();
      for (let place = 0; place < state.length; place++) {
        if (block > 0 || isPreset?.(registers[place]) === false) state[place] = FREE;
      }
      this.live.push(registers);
      this.states.push(state);
    }
  }

  /** Returns a 1 for each instruction whose partner reads other values. */
  solve(): Uint8Array {
    const { count, order, ranks, reachable, next, taken } = this.blocks;
    const work = new Worklist(count);
    for (let rank = work.next(); rank >= 0; rank = work.next()) {
      const block = order[rank];
      this.enter(block);
      this.run(block);
      if (rank >= reachable) continue;
      if (next[block] !== NO_BLOCK && this.join(next[block])) work.add(ranks[next[block]]);
      if (taken[block] !== NO_BLOCK && this.join(taken[block])) work.add(ranks[taken[block]]);
    }
    return this.misread;
  }

  private join(block: number): boolean {
    const registers = this.live[block];
    const state = this.states[block];
    let changes = false;
    for (let place = 0; place < registers.length; place++) {
      const now = partnerOf(registers[place]);
      if (now === FREE || now === state[place] || state[place] === LOST) continue;
      state[place] = state[place] === FREE ? now : LOST;
      changes = true;
    }
    return changes;
  }

  private enter(block: number): void {
    const registers = this.live[block];
    const state = this.states[block];
    forward.fill(FREE);
    backward.fill(FREE);
    for (let place = 0; place < registers.length; place++) {
      if (state[place] < 0) forward[registers[place]] = state[place];
      else pair(registers[place], state[place]);
    }
  }

  private run(block: number): void {
    const { starts, code } = this.blocks;
    const { uses, useStarts } = code.operations;
    for (let index = starts[block]; index < starts[block + 1]; index++) {
      const partner = this.partners[index];
      // What only the new code writes stays paired: that instruction is in the diff, and its readers need not be.
      if (partner !== UNMATCHED) this.misread[index] = this.agrees(index, partner) ? 0 : 1;
      else {
        for (let at = useStarts[code.ids[index]]; at < useStarts[code.ids[index] + 1]; at++) {
          if (uses[at] & WRITTEN) forward.fill(FREE, firstOf(uses[at]), endOf(uses[at]));
        }
      }
    }
  }

  private agrees(index: number, partner: number): boolean {
    const { operations, ids } = this.blocks.code;
    const { uses, useStarts } = operations;
    const { uses: newUses, useStarts: newStarts } = this.after.operations;
    const start = useStarts[ids[index]];
    const count = useStarts[ids[index] + 1] - start;
    const newStart = newStarts[this.after.ids[partner]];
    if (count !== newStarts[this.after.ids[partner] + 1] - newStart) return false;
    const keepsIdleLanes = this.carried.keepsIdleLanes[index] === 1;
    const handedOver = this.carried.handedOverAt(index);
    let agrees = handedOver === undefined || this.handsOverAlike(index, handedOver);
    for (let place = 0; place < count; place++) {
      const use = uses[start + place];
      if ((use & READ) === 0 && !(keepsIdleLanes && firstOf(use) >= FIRST_VGPR)) continue;
      for (let old = firstOf(use), now = firstOf(newUses[newStart + place]); old < endOf(use); old++, now++) {
        if (!readsAlike(old, now)) agrees = false;
      }
    }
    for (let place = 0; place < count; place++) {
      const use = uses[start + place];
      if ((use & WRITTEN) === 0) continue;
      for (let old = firstOf(use), now = firstOf(newUses[newStart + place]); old < endOf(use); old++, now++) {
        pair(old, now);
      }
    }
    return agrees;
  }

  /** Calls and returns pass their values in VGPRs. Only a scalar move by index can read any SGPR. */
  private handsOverAlike(index: number, registers: readonly number[]): boolean {
    const traits = this.blocks.code.form(index)?.traits;
    const readsAnyScalar = traits?.unit === 'SALU' && traits.indirect !== undefined;
    return registers.every((old) => (old < FIRST_VGPR && !readsAnyScalar) || readsAlike(old, old));
  }
}

function pair(old: number, now: number): void {
  forward[old] = now;
  backward[now] = old;
}

function partnerOf(old: number): number {
  const now = forward[old];
  return now < 0 || backward[now] === old ? now : LOST;
}

/** Whether two registers hold the same value. The first read of a free register settles its partner. */
function readsAlike(old: number, now: number): boolean {
  if (forward[old] !== FREE) return partnerOf(old) === now;
  const rival = backward[now];
  if (rival === FREE || forward[rival] !== now) pair(old, now);
  return true;
}
