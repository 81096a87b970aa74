import { expect, it } from 'vitest';
import { Worklist } from '../../src/flow/worklist.ts';

/** How many visits it takes until each block of a chain, with edges both ways, knows the highest rank. */
function visitsFor(count: number) {
  const known = Array.from({ length: count }, (_, rank) => rank);
  const work = new Worklist(count);
  let visits = 0;
  for (let rank = work.next(); rank >= 0; rank = work.next(), visits++) {
    for (const other of [rank - 1, rank + 1]) {
      if (!(known[other] < known[rank])) continue;
      known[other] = known[rank];
      work.add(other);
    }
  }
  expect(new Set(known)).toEqual(new Set([count - 1]));
  return visits;
}

it('visits each block a few times, also where facts travel against the flow', () => {
  expect(visitsFor(2000)).toBeLessThan(8 * 2000);
});
