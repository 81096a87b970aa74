import { expect, it } from 'vitest';
import { RangeMap } from '../../src/dwarf/range-map.ts';

const COUNT = 3000;

it.each([1, COUNT - 1, 1237])('finds the innermost of ranges that come in steps of %i', (step) => {
  const map = new RangeMap<string>();
  for (let i = 0; i < COUNT; i++) {
    const index = (i * step) % COUNT;
    map.add(4 * index, 4 * index + 3, `outer ${index}`);
    map.add(4 * index + 1, 4 * index + 2, `inner ${index}`);
  }
  const wanted = Array.from({ length: COUNT }, (_, i) => [`outer ${i}`, `inner ${i}`, `outer ${i}`, undefined]).flat();
  expect(wanted.map((_, address) => map.at(address))).toEqual(wanted);
  expect(map.at(-1)).toBeUndefined();
});
