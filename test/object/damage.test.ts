import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { descriptorText } from '../../src/object/descriptor-text.ts';
import { kernelMetadata, readMetadata } from '../../src/object/metadata.ts';
import { join } from '../support/binary.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import {
  buildArchive,
  buildBundle,
  buildCoff,
  buildHostElf,
  buildOffloadBinary,
  compressBundle,
  hipId,
} from '../support/container-builders.ts';
import { buildNote } from '../support/elf-builder.ts';
import { entriesOf } from '../support/entries.ts';
import { runs } from '../support/sweeps.ts';

const notes = [buildNote('AMDGPU', 32, encode({ 'amdhsa.kernels': [{ '.symbol': 'kernel.kd' }] }))];
const linked = buildCodeObject({ processor: 'gfx1100', notes });
const bundle = buildBundle({ [hipId('gfx1100')]: linked });

const FILES = Object.entries({
  'linked object': linked,
  'relocatable object': buildCodeObject({
    processor: 'gfx942',
    relocatable: true,
    elf: { sectionHeaders: 'extended' },
  }),
  'version 2 object': buildCodeObject({
    processor: 'gfx803',
    version: 2,
    notes: [buildNote('AMD', 10, 'Kernels: []')],
  }),
  bundle,
  'zlib bundle': compressBundle(bundle, 1, 'zlib'),
  'zstd bundle': compressBundle(bundle, 3, 'zstd'),
  'offload binary': buildOffloadBinary({ triple: 'amdgcn-amd-amdhsa', arch: 'gfx1100' }, linked),
  'host library': buildHostElf({ '.hip_fatbin': bundle }),
  'static library': buildArchive('gnu', { 'a-rather-long-name.obj': buildCoff('object', { '.hip_fatbin': bundle }) }),
});

/** The number of kernels, after every reader has been through the file; or what was thrown. */
async function readAll(file: Uint8Array): Promise<unknown> {
  try {
    let kernels = 0;
    for (const entry of await entriesOf(file)) {
      const object = entry.open();
      const metadataOf = kernelMetadata(await readMetadata(object));
      for (const section of object.codeSections) object.relocationsFor(section);
      for (const kernel of object.kernels) {
        const { target, version } = object;
        if (target) descriptorText(kernel.name, kernel.descriptor.bytes, { ...target, version });
        metadataOf(kernel);
        object.codeOf(kernel);
        kernels++;
      }
    }
    return kernels;
  } catch (error) {
    return error;
  }
}

test.each(FILES)('a cut %s never passes as whole', async (_, file) => {
  expect(await readAll(file)).toBe(1);
  // An archive's last byte may be padding.
  for (let size = 0; size < file.length - 1; size += 7) {
    expect(await readAll(file.subarray(0, size)), `cut at ${size}`).toBeInstanceOf(InputError);
  }
});

test.each(FILES)('a damaged %s gives a result or an InputError', async (_, file) => {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0xff), fc.nat(255));
  const changes = fc.array(fc.tuple(fc.nat(file.length - 1), byte), { minLength: 1, maxLength: 12 });
  const survives = fc.asyncProperty(fc.noBias(changes), async (list) => {
    const copy = join(file);
    for (const [offset, value] of list) copy[offset] = value;
    expect(await readAll(copy)).toSatisfy((outcome) => typeof outcome === 'number' || outcome instanceof InputError);
  });
  await fc.assert(survives, { numRuns: runs(500), seed: 1 });
});
