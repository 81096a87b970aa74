import { expect, it } from 'vitest';
import { newInts } from '../../src/flow/slab.ts';

it('hands out zeros that no other array has', () => {
  const arrays = Array.from({ length: 200 }, (_, index) => newInts((index * 37) % 1500));
  expect(arrays.every((array) => array.every((value) => value === 0))).toBe(true);
  for (const [index, array] of arrays.entries()) array.fill(index);
  expect(arrays.every((array, index) => array.every((value) => value === index))).toBe(true);
});
