import { expect, test } from 'vitest';
import { imageNamed, readBundle } from '../../src/bundle/plain.ts';
import { join, patched, sliceOf, u64, zeros } from '../support/binary.ts';
import { buildBundle, hipId } from '../support/container-builders.ts';

const bundle = buildBundle({ [hipId('gfx900')]: join('first'), [hipId('gfx906')]: join('second') });

test.each([
  ['hipv4-amdgcn-amd-amdhsa--gfx90a:sramecc-:xnack-', 'gfx90a:sramecc-:xnack-'],
  ['hipv4-amdgcn-amd-amdhsa--gfx10-3-generic', 'gfx10-3-generic'],
  ['hip-amdgcn-amd-amdhsa-unknown-gfx942', 'gfx942'],
  ['hip-amdgcn-amd-amdhsa-gfx906', 'gfx906'],
  ['hip-amdgcn-amd-amdhsa-gfx906:xnack-', 'gfx906:xnack-'],
  ['hip-amdgcn-amd-amdhsa-gfx9-generic', 'gfx9-generic'],
  ['hip-spirv64-amd-amdhsa--amdgcnspirv', 'amdgcnspirv'],
  ['openmp-amdgcn-amd-amdhsa', ''],
  ['host-x86_64-unknown-linux-gnu-', undefined],
])('the processor of %s', (id, processor) => {
  expect(imageNamed(id, sliceOf(zeros(1)))?.processor).toBe(processor);
});

test('a bundle ends with its last entry', () => {
  const { images, size } = readBundle(sliceOf(join(bundle, 'more')));
  expect(images.map(({ bytes }) => bytes.read())).toEqual([join('first'), join('second')]);
  expect(size).toBe(bundle.length);
});

test('a table of any length is read', () => {
  const entries = Array.from({ length: 100 }, (_, index) => [hipId(`gfx${index}`), zeros(1)]);
  expect(readBundle(sliceOf(buildBundle(Object.fromEntries(entries)))).images.at(-1)?.processor).toBe('gfx99');
});

test.each([
  [bundle.subarray(0, -1), /bundle entry hipv4-amdgcn-amd-amdhsa--gfx906 at offset 0xc9: its 6 bytes run past/],
  [patched(bundle, 24, u64(2 ** 50)), /bundle header at offset 0x0: \d+ entries do not fit/],
  [patched(bundle, 48, u64(2 ** 30)), /bundle entry at offset 0x20: its name/],
])('fault %# is named', (bytes, message) => {
  expect(() => readBundle(sliceOf(bytes))).toThrow(message);
});
