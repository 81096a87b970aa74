import type { Machine } from '../codec/machine.ts';
import { branchTarget } from './lines.ts';

/** Walks the instructions from `start` to `end` without printing them, and adds where they branch to `targets`. */
export function scanBranches(
  { matcher }: Machine,
  code: DataView,
  start: number,
  end: number,
  targets: number[],
  /** Gets a 1 at the offset of every instruction. */
  starts: Uint8Array,
): void {
  const codeEnd = code.byteLength;
  const stop = Math.min(end, codeEnd - 3);
  for (let at = start; at < stop; ) {
    starts[at] = 1;
    const size = matcher.measure(code, at, codeEnd);
    if (matcher.branches) targets.push(branchTarget(code, at));
    at += size;
  }
}
