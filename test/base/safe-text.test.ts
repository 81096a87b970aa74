import { expect, test } from 'vitest';
import { fileNameSafe, terminalSafe } from '../../src/base/safe-text.ts';

test('control characters and direction overrides become escapes, and other text stays', () => {
  expect(terminalSafe('größe\x1b[2J\n\x9b\u202e')).toBe('größe\\x1b[2J\\x0a\\x9b\\u202e');
});

test.each([
  ['gfx90a:xnack+', 'gfx90a_xnack+'],
  ['../..\\up', '_._.._up'],
  ['..', '__'],
  ['x'.repeat(500), 'x'.repeat(120)],
])('a file name from %s', (text, name) => {
  expect(fileNameSafe(text)).toBe(name);
});
