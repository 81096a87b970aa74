import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ARROW_LANES, MAX_ARROW_ROWS } from '../../src/base/limits.ts';
import { layOutArrows } from '../../web/worker/arrows.ts';

const lanesOf = (jumps, rows) => Object.fromEntries(layOutArrows(jumps, rows).map(({ from, lane }) => [from, lane]));

test('an inner branch gets the inner lane, and branches to one row share theirs', () => {
  const jumps = [
    [0, 9],
    [2, 4],
    [6, 9],
  ];
  expect(lanesOf(jumps, 10)).toEqual({ 0: 1, 2: 0, 6: 1 });
});

test('a long branch takes no lane', () => {
  expect(lanesOf([[0, MAX_ARROW_ROWS + 1]], MAX_ARROW_ROWS + 2)).toEqual({ 0: undefined });
});

test('every branch is kept, and those that share a lane and a row go to one place', () => {
  const row = fc.nat(59);
  const property = fc.property(fc.array(fc.tuple(row, row), { maxLength: 40 }), (jumps) => {
    const arrows = layOutArrows(jumps, 60);
    expect(arrows.map(({ from, to }) => [from, to]).sort()).toEqual([...jumps].sort());
    const goals = new Map();
    for (const { from, to, lane } of arrows.filter(({ lane }) => lane !== undefined)) {
      expect(lane).toBeLessThan(ARROW_LANES);
      for (let at = Math.min(from, to); at <= Math.max(from, to); at++) {
        expect(goals.get(`${lane} ${at}`) ?? to).toBe(to);
        goals.set(`${lane} ${at}`, to);
      }
    }
  });
  fc.assert(property, { seed: 1 });
});
