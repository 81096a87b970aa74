import { expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.ts';
import { formatTargetId, parseMcpu, readTargetId, selects, type TargetId } from '../../src/model/target-id.ts';

test.each([
  ['GFX90A', 'gfx90a'],
  ['gfx90a:xnack+:SRAMECC-', 'gfx90a:sramecc-:xnack+'],
  ['fiji', 'gfx803'],
  ['gfx10-3-generic', 'gfx10-3-generic'],
  ['gfx8', 'gfx803'],
  ['gfx9', 'gfx9-generic'],
  ['CDNA2', 'gfx90a'],
  ['rdna3', 'gfx1100'],
  ['RDNA 3.5', 'gfx1150'],
  ['mi300x:xnack-', 'gfx942:xnack-'],
  ['AMD Radeon RX 7900 XTX', 'gfx1100'],
  ['gfx1250', 'gfx1250'],
])('%s means %s', (text, id) => {
  expect(formatTargetId(parseMcpu(text))).toBe(id);
});

test.each([
  ['gfx90aa', /did you mean gfx90a\?/],
  ['rnda3', /did you mean rdna3\?/],
  ['', /'gfxisa targets' lists them/],
  ['gfx90a:xnack', /unknown target feature 'xnack'/],
  ['gfx1100:xnack+', /gfx1100 has no xnack setting/],
  ['gfx90a:xnack+:xnack-', /xnack is set twice/],
])('%s is refused', (text, message) => {
  expect(() => parseMcpu(text)).toThrow(UsageError);
  expect(() => parseMcpu(text)).toThrow(message);
});

test.each([
  ['gfx90a', 'gfx90a:xnack+', true],
  ['gfx90a:xnack+', 'gfx90a', true],
  ['gfx90a:xnack+', 'gfx90a:xnack-', false],
  ['gfx90a:sramecc+', 'gfx90a:sramecc-:xnack+', false],
  ['gfx1031', 'gfx10-3-generic', true],
  ['gfx1031', 'gfx1030', false],
  ['gfx10-3-generic', 'gfx1030', false],
  ['gfx908', 'gfx9-generic', false],
  ['rdna3', 'gfx1102', true],
  ['rdna3', 'gfx1150', false],
  ['rdna3.5', 'gfx11-generic', true],
  ['mi300x', 'gfx940', false],
])('%s selects code for %s: %s', (mcpu, built, expected) => {
  expect(selects(parseMcpu(mcpu), readTargetId(built) as TargetId)).toBe(expected);
});

test('names the architectures of a generation that has several', () => {
  expect(() => parseMcpu('gfx11')).toThrow(/rdna3 or rdna3.5/);
});
