import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packText, unpackText } from '../../web/page/playground/shared-text.ts';

const throughUrl = (parameters) => Object.fromEntries(new URLSearchParams(String(new URLSearchParams(parameters))));

test('any text comes back from a URL', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (text) => {
    expect(unpackText('asm', throughUrl(packText('asm', text)))).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test('a link that was cut short is refused', () => {
  const text = Array.from({ length: 99 }, (_, index) => `v_mov_b32 v${index}, 0`).join('\n');
  const packed = packText('asm', text)['asm.z'];
  for (let length = 4; length < packed.length - 2; length += 7) {
    expect(() => unpackText('asm', { 'asm.z': packed.slice(0, length) })).toThrow();
  }
});

test('a text that no link can hold is not packed', () => {
  expect(packText('asm', 's_nop 0\n'.repeat(2 ** 20))).toBeUndefined();
});
