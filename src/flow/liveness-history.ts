// The forward half of liveness: what has happened to registers on some path to each instruction.
import { type Blocks, LEAVES } from './blocks.ts';
import { settle } from './liveness-order.ts';
import {
  addAll,
  addUse,
  bitsOf,
  covers,
  hasRegister,
  REGISTERS_PER_WORD,
  type RegisterSet,
  removeUse,
} from './liveness-sets.ts';
import { ALL_LANES, type MaskMove, type Step } from './liveness-steps.ts';
import { FIRST_VGPR, firstOf, packUse, registerNamed, SCC } from './registers.ts';

/** A kernel starts with at most the three coordinates of its thread in VGPRs. */
const STARTING_VGPRS = 3;

export class History {
  /** For each block: the registers that may hold a value when it starts. */
  readonly filled: RegisterSet[];
  /** For each instruction: 1 if it is certain that no lane is switched off. */
  readonly hasAllLanes: Uint8Array;
  /**
   * By the index of a call, return or indexed access, whose needs are not known: the registers that were written and not
   * read since. It is taken to read those.
   */
  readonly handedOver = new Map<number, RegisterSet>();
  readonly #blocks: Blocks;
  readonly #steps: readonly Step[];
  readonly #words: number;
  readonly #exec: number;

  constructor(blocks: Blocks, steps: readonly Step[], words: number, isKernel: boolean) {
    this.#blocks = blocks;
    this.#steps = steps;
    this.#words = words;
    this.#exec = registerNamed(blocks.code.machine, 'exec_lo');
    this.hasAllLanes = new Uint8Array(steps.length);

    // Three sets in a row: filled, unread, and the scalar registers that may lack a lane.
    const states = Array.from({ length: blocks.count }, () => new Int32Array(2 * words + SCC / REGISTERS_PER_WORD));
    for (const block of blocks.order) {
      if (block !== 0 && blocks.ranks[block] < blocks.reachable) continue;
      const isEntry = block === 0;
      states[block].fill(-1, 0, isEntry && isKernel ? FIRST_VGPR / REGISTERS_PER_WORD : words).fill(-1, 2 * words);
      addUse(states[block], packUse(FIRST_VGPR, STARTING_VGPRS, 0, 0));
      if (isEntry) removeUse(states[block].subarray(2 * words), packUse(this.#exec, 2, 0, 0));
    }
    settle(blocks.order, (block, revisit) => {
      const after = this.#run(block, states[block].slice());
      for (const successor of blocks.successorsOf(block)) {
        if (blocks.ranks[block] >= blocks.reachable || covers(states[successor], after)) continue;
        addAll(states[successor], after);
        revisit(successor);
      }
    });
    this.filled = states.map((state) => state.subarray(0, words));
  }

  #run(block: number, state: Int32Array): Int32Array {
    const { starts, exits, code } = this.#blocks;
    const [words, exec] = [this.#words, this.#exec];
    const [filled, unread, partial] = [
      state.subarray(0, words),
      state.subarray(words, 2 * words),
      state.subarray(2 * words),
    ];
    for (let index = starts[block]; index < starts[block + 1]; index++) {
      const { reads, writes, move, calls, isIndirect } = this.#steps[index];
      this.hasAllLanes[index] = Number(
        !hasRegister(partial, exec) && !(code.machine.wave64 && hasRegister(partial, exec + 1)),
      );
      const leaves = index === starts[block + 1] - 1 && (exits[block] & LEAVES) !== 0;
      if (calls || leaves || isIndirect) this.handedOver.set(index, unread.slice());
      if (!isIndirect) for (const use of reads) removeUse(unread, use);
      const whole = move ? wholeResults(move, partial, exec) : undefined;
      for (const use of writes) {
        addUse(filled, use);
        addUse(unread, use);
        if (firstOf(use) < SCC) addUse(partial, use);
      }
      if (whole) for (const register of whole) partial[register >> 4] &= ~bitsOf(0, register);
      if (calls) unread.fill(0);
      if (calls || isIndirect) filled.fill(-1);
    }
    return state;
  }
}

/** The registers that a move is certain to leave with all lanes. */
function wholeResults(
  { logic, target, sources, width, saved }: MaskMove,
  partial: RegisterSet,
  exec: number,
): number[] {
  const registers: number[] = [];
  for (let word = 0; word < width; word++) {
    const isWhole = (mask: number): boolean =>
      mask === ALL_LANES || (mask >= 0 && mask < SCC && !hasRegister(partial, mask + word));
    const fills = logic === 'either' ? sources.some(isWhole) : logic === 'copy' && sources.every(isWhole);
    if (target < SCC && fills) registers.push(target + word);
    if (saved !== undefined && isWhole(exec)) registers.push(saved + word);
  }
  return registers;
}
