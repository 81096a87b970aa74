import { terminalSafe } from '../../src/base/safe-text.ts';
import { fill } from './dom.ts';

/** By the numbers in their names, in which a letter can be a digit: gfx908, gfx90a, gfx942, gfx1030. */
function rankOf(target: string): number {
  return Number.parseInt(target.slice('gfx'.length), 16) || Number.MAX_SAFE_INTEGER;
}

/** Offers the targets of a file. */
export function offerTargets(select: HTMLSelectElement, targets: Iterable<string>): void {
  const sorted = [...new Set(targets)].sort().sort((a, b) => rankOf(a) - rankOf(b));
  fill(
    select,
    sorted.map((target) => new Option(terminalSafe(target), target)),
  );
}
