import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { Slice } from '../../src/base/source.ts';
import { sliceOf, u8 } from '../support/binary.ts';

const inner = sliceOf(u8(0, 1, 2, 3, 4, 5, 6, 7)).slice(2, 4, 'inner');

test('a slice reads from its own start', () => {
  expect(inner.read()).toEqual(u8(2, 3, 4, 5));
  expect(inner.slice(1, 2, 'part').read(1, 1)).toEqual(u8(4));
  expect(inner.peek(3, 100)).toEqual(u8(5));
});

test('a read past a slice names the file, the structure and the offset in the file', () => {
  expect(() => inner.read(1, 4, 'table')).toThrow(/^file: table at offset 0x3: its 4 bytes run past the end at 0x6/);
});

test.each([
  [-1, 1],
  [0, -1],
  [2 ** 64, 0],
  [Number.NaN, 1],
])('the range %d + %d is refused', (offset, length) => {
  expect(() => inner.slice(offset, length, 'table')).toThrow(InputError);
});

test('a range too large for memory is refused before the source is asked', () => {
  const huge = new Slice({ name: 'huge', size: 2 ** 40, read: () => expect.unreachable() });
  expect(() => huge.read()).toThrow(/too many to read at once/);
});
