// The blocks and the register pressure of a function, as plain data.
import { type Blocks, ENDS, LEAVES, NO_BLOCK, RUNS_OFF } from '../flow/blocks.ts';
import { countLive } from '../flow/liveness/counts.ts';
import { findLoops, NO_LOOP } from '../flow/loops.ts';

export interface FlowBlock {
  readonly address: number;
  readonly size: number;
  /** Its instructions, by their index in the function. */
  readonly first: number;
  readonly count: number;
  /** The indices of the block that it falls into, and of the one that it branches to. */
  readonly next: number | null;
  readonly taken: number | null;
  /** `leave` is a return or any other jump out of the function; `runOff` goes on past its end. */
  readonly exit: 'end' | 'leave' | 'runOff' | null;
  readonly reachable: boolean;
  /** The index of the innermost loop around it. */
  readonly loop: number | null;
}

export interface FlowGraph {
  /** In order of address. The first is the entry. */
  readonly blocks: readonly FlowBlock[];
  /** `header` is the index of a block, and `parent` of a loop. */
  readonly loops: readonly { readonly header: number; readonly parent: number | null; readonly depth: number }[];
  /** `target` is null where it is only known at run time or after linking. */
  readonly calls: readonly { readonly address: number; readonly target: number | null }[];
}

/** `address` is that of the code. */
export function flowGraph(blocks: Blocks, address: number): FlowGraph {
  const { starts, code } = blocks;
  const { loops, loopOf } = findLoops(blocks);
  const blockOrNull = (block: number): number | null => (block === NO_BLOCK ? null : block);
  const loopOrNull = (loop: number): number | null => (loop === NO_LOOP ? null : loop);
  return {
    blocks: Array.from(blocks.exits, (exit, block) => ({
      address: address + code.offsets[starts[block]],
      size: code.offsets[starts[block + 1]] - code.offsets[starts[block]],
      first: starts[block],
      count: starts[block + 1] - starts[block],
      next: blockOrNull(blocks.next[block]),
      taken: blockOrNull(blocks.taken[block]),
      exit: exit & ENDS ? 'end' : exit & LEAVES ? 'leave' : exit & RUNS_OFF ? 'runOff' : null,
      reachable: blocks.ranks[block] < blocks.reachable,
      loop: loopOrNull(loopOf[block]),
    })),
    loops: loops.map(({ header, parent, depth }) => ({ header, parent: loopOrNull(parent), depth })),
    calls: blocks.calls.map(({ index, target }) => ({
      address: address + code.offsets[index],
      target: target === undefined ? null : address + target,
    })),
  };
}

/** The registers in use at each instruction of a function. */
export interface Pressure {
  readonly addresses: readonly number[];
  readonly vgprs: readonly number[];
  readonly agprs: readonly number[];
  readonly sgprs: readonly number[];
  /** The index of the first instruction with the most vector registers in use. */
  readonly peak: number;
}

export function pressureOf(blocks: Blocks, address: number, isKernel: boolean): Pressure {
  const { vgprs, agprs, sgprs, peak } = countLive(blocks, isKernel);
  const addresses = Array.from(vgprs, (_, index) => address + blocks.code.offsets[index]);
  return { addresses, vgprs: [...vgprs], agprs: [...agprs], sgprs: [...sgprs], peak };
}
