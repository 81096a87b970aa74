import { encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { kernelMetadata, readMetadata } from '../../src/object/metadata.ts';
import { join, u8 } from '../support/binary.ts';
import { openCodeObject } from '../support/code-object-builder.ts';
import { buildNote } from '../support/elf-builder.ts';

const noteFor = (kernel: object) =>
  buildNote('AMDGPU', 32, encode({ 'amdhsa.version': [1, 2], 'amdhsa.kernels': [kernel] }));

test('the notes of linked objects are joined, and each kernel finds its part', async () => {
  const [other, own] = [{ '.symbol': 'other.kd' }, { '.symbol': 'kernel.kd', '.vgpr_count': 7 }];
  const object = openCodeObject({ notes: [noteFor(other), noteFor(own)] });
  const metadata = await readMetadata(object);
  expect(metadata).toEqual({ 'amdhsa.version': [1, 2], 'amdhsa.kernels': [other, own] });
  expect(object.kernels.map(kernelMetadata(metadata))).toEqual([own]);
});

test('version 2 has YAML', async () => {
  const yaml = '---\nVersion: [ 1, 0 ]\nKernels:\n  - Name: kernel\n    CodeProps:\n      NumVGPRs: 7\n...\n\0';
  const object = openCodeObject({ version: 2, notes: [buildNote('AMD', 10, yaml)] });
  expect(object.kernels.map(kernelMetadata(await readMetadata(object)))).toEqual([
    { Name: 'kernel', CodeProps: { NumVGPRs: 7 } },
  ]);
});

test('an object may have none', async () => {
  expect(await readMetadata(openCodeObject({ notes: [buildNote('GNU', 32, 'id')] }))).toBeUndefined();
});

test.each([
  buildNote('AMDGPU', 32, u8(0xdd, 0xff, 0xff, 0xff, 0xff)),
  buildNote(
    'AMDGPU',
    32,
    new Uint8Array(300_000).map((_, at) => (at % 3 ? 0xff : 0xdc)),
  ),
  buildNote('AMDGPU', 32, encode([1])),
  buildNote('AMD', 10, join('Kernels: [')),
])('damaged note %# is a fault, and leaves the kernels readable', async (note) => {
  const object = openCodeObject({ notes: [note] });
  await expect(readMetadata(object)).rejects.toThrow(/^file: metadata note at offset 0x/);
  expect(object.kernels).toHaveLength(1);
});
