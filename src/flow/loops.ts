import type { Blocks } from './blocks.ts';

export const NO_LOOP = -1;

export interface Loop {
  /** The block that the back edges go to. Of a loop with several entries, the one that is reached first. */
  readonly header: number;
  /** The index of the loop around it, or `NO_LOOP`. */
  readonly parent: number;
  /** 1 for an outermost loop. */
  readonly depth: number;
}

export interface Loops {
  /** Each comes after the loop around it. */
  readonly loops: readonly Loop[];
  /** For each block, the index of the innermost loop that holds it, or `NO_LOOP`. */
  readonly loopOf: Int32Array;
}

/** Finds inner loops first, and shrinks each to its header, so that every edge is followed about once. */
export function findLoops(blocks: Blocks): Loops {
  const { count, order, ranks, entered, reachable } = blocks;
  const shrunkTo = Int32Array.from({ length: count }, (_, block) => block);
  const outermost = (block: number): number => {
    let at = block;
    while (shrunkTo[at] !== at) at = shrunkTo[at] = shrunkTo[shrunkTo[at]];
    return at;
  };
  /** The header of the innermost loop around each block, other than the one that it heads. */
  const around = new Int32Array(count).fill(NO_LOOP);
  const heads = new Uint8Array(count);
  for (let rank = reachable - 1; rank >= 0; rank--) {
    const header = order[rank];
    const descends = (block: number): boolean =>
      ranks[block] >= rank && ranks[block] < reachable && entered[block] >= entered[header];
    const open = Array.from(blocks.predecessorsOf(header)).filter(descends);
    if (open.length > 0) heads[header] = 1;
    while (open.length > 0) {
      const block = outermost(open.pop() as number);
      if (block === header) continue;
      shrunkTo[block] = around[block] = header;
      for (const each of blocks.predecessorsOf(block)) if (descends(each)) open.push(each);
    }
  }

  const loops: Loop[] = [];
  const loopOf = new Int32Array(count).fill(NO_LOOP);
  for (const block of order.subarray(0, reachable)) {
    const parent = around[block] === NO_LOOP ? NO_LOOP : loopOf[around[block]];
    const depth = parent === NO_LOOP ? 1 : loops[parent].depth + 1;
    loopOf[block] = heads[block] ? loops.push({ header: block, parent, depth }) - 1 : parent;
  }
  return { loops, loopOf };
}
