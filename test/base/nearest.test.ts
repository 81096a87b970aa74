import { expect, test } from 'vitest';
import { nearest } from '../../src/base/nearest.ts';

const names = ['v_mov_b64', 'v_mov_b32', 's_mov_b32', 'glc'];

test.each([
  ['v_mvo_b32', 'v_mov_b32'],
  ['x_mov_b32', 'v_mov_b32'],
  ['gl', 'glc'],
  ['abc', undefined],
  ['buffer_load', undefined],
])('%s is nearest to %s', (word, expected) => {
  expect(nearest(word, names)).toBe(expected);
});
