import { expect, test } from 'vitest';
import { readCoffSections } from '../../src/host/coff.ts';
import { join, patched, sliceOf } from '../support/binary.ts';
import { buildCoff } from '../support/container-builders.ts';

const sections = { '.text': join('host'), '.hip_fatbin': join('device') };

test.each([
  ['object', '.hip_fatbin'],
  ['bigobj', '.hip_fatbin'],
  ['image', '.hip_fat'],
] as const)('in the %s format the section is called %s, and has no padding', (format, name) => {
  const parts = readCoffSections(sliceOf(buildCoff(format, sections)), (each) => each.startsWith('.hip'));
  expect(parts.map((part) => [part.name, part.bytes.read()])).toEqual([[name, join('device')]]);
});

test('a DOS program is no PE file', () => {
  const bytes = patched(buildCoff('image', sections), 64, join('NE'));
  expect(() => readCoffSections(sliceOf(bytes), () => true)).toThrow(/PE signature at offset 0x40/);
});
