// Whether aligned instructions read the same values, whichever registers hold them.
import { Blocks } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import { Liveness } from '../../flow/liveness.ts';
import { settle } from '../../flow/liveness-order.ts';
import { endOf, FIRST_VGPR, firstOf, READ, REGISTER_COUNT, WRITTEN } from '../../flow/registers.ts';
import { UNMATCHED } from './align.ts';

// For a register of the old code: the register of the new code that holds the same value, or one of these.
/** It holds nothing that matters, or the result of an instruction that differs anyway. */
const FREE = -1;
/** No one register holds its value on every path. */
const LOST = -2;

/** Whether a register holds something when the function starts, and so cannot be renamed there. */
export type IsPreset = (register: number) => boolean;

export class Renaming {
  /** The instructions of the old code whose partners read other values. */
  readonly broken = new Set<number>();
  readonly #after: DecodedCode;
  readonly #partners: Int32Array;
  readonly #blocks: Blocks;
  readonly #liveness: Liveness;
  readonly #forward = new Int16Array(REGISTER_COUNT);
  readonly #backward = new Int16Array(REGISTER_COUNT);

  /** Without `isPreset`, the code is a function, which may be handed anything. */
  constructor(before: DecodedCode, after: DecodedCode, partners: Int32Array, isPreset: IsPreset | undefined) {
    const blocks = new Blocks(before);
    this.#after = after;
    this.#partners = partners;
    this.#blocks = blocks;
    this.#liveness = new Liveness(blocks, isPreset !== undefined);

    // Only what is live crosses from block to block.
    const live = Array.from(blocks.order, (_, block) => this.#liveness.liveBefore(blocks.starts[block]));
    const states = live.map((registers, block) =>
      Int16Array.from(registers, (register) => (block === 0 && (isPreset?.(register) ?? true) ? register : FREE)),
    );
    settle(blocks.order, (block, revisit) => {
      this.#run(block, live[block], states[block]);
      if (blocks.ranks[block] >= blocks.reachable) return;
      for (const next of blocks.successorsOf(block)) if (this.#join(live[next], states[next])) revisit(next);
    });
  }

  #pair(old: number, now: number): void {
    this.#forward[old] = now;
    this.#backward[now] = old;
  }

  #partnerOf(old: number): number {
    const now = this.#forward[old];
    return now < 0 || this.#backward[now] === old ? now : LOST;
  }

  #join(registers: readonly number[], state: Int16Array): boolean {
    let changes = false;
    for (const [place, register] of registers.entries()) {
      const now = this.#partnerOf(register);
      if (now === FREE || now === state[place] || state[place] === LOST) continue;
      state[place] = state[place] === FREE ? now : LOST;
      changes = true;
    }
    return changes;
  }

  #run(block: number, registers: readonly number[], state: Int16Array): void {
    const { starts, code } = this.#blocks;
    this.#forward.fill(FREE);
    this.#backward.fill(FREE);
    for (const [place, register] of registers.entries()) {
      if (state[place] < 0) this.#forward[register] = state[place];
      else this.#pair(register, state[place]);
    }
    for (let index = starts[block]; index < starts[block + 1]; index++) {
      const partner = this.#partners[index];
      if (partner === UNMATCHED) {
        for (const use of code.uses(index)) if (use & WRITTEN) this.#forward.fill(FREE, firstOf(use), endOf(use));
        continue;
      }
      // What only the new code writes stays paired: that instruction is in the diff, and its readers need not be.
      if (this.#agrees(index, partner)) this.broken.delete(index);
      else this.broken.add(index);
    }
  }

  #agrees(index: number, partner: number): boolean {
    const [oldUses, newUses] = [this.#blocks.code.uses(index), this.#after.uses(partner)];
    if (oldUses.length !== newUses.length) return false;
    const keepsIdleLanes = this.#liveness.keepsIdleLanes[index] === 1;
    // Calls and returns pass their values in VGPRs. Only a scalar move by index can read any SGPR.
    const traits = this.#blocks.code.form(index)?.traits;
    const readsAnyScalar = traits?.unit === 'SALU' && traits.indirect !== undefined;
    let agrees = this.#liveness
      .handedOverAt(index)
      .every((old) => (old < FIRST_VGPR && !readsAnyScalar) || this.#reads(old, old));
    for (const access of [READ, WRITTEN]) {
      for (const [place, use] of oldUses.entries()) {
        const shift = firstOf(newUses[place]) - firstOf(use);
        const isRead = use & READ || (keepsIdleLanes && firstOf(use) >= FIRST_VGPR);
        for (let old = firstOf(use); old < endOf(use); old++) {
          if (access === READ && isRead) agrees = this.#reads(old, old + shift) && agrees;
          else if (access & use & WRITTEN) this.#pair(old, old + shift);
        }
      }
    }
    return agrees;
  }

  /** The first read of a free register settles its partner. */
  #reads(old: number, now: number): boolean {
    if (this.#forward[old] !== FREE) return this.#partnerOf(old) === now;
    if (this.#forward[this.#backward[now]] !== now) this.#pair(old, now);
    return true;
  }
}
