import { describe, expect, test } from 'vitest';
import type { ByteSource } from '../../src/base/source.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { findEntries } from '../../src/object/find-entries.ts';
import { join, padded, zeros } from '../support/binary.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import {
  BITCODE,
  buildArchive,
  buildBundle,
  buildCoff,
  buildHostElf,
  buildOffloadBinary,
  compressBundle,
  decompressors,
  hipId,
  SPIRV,
} from '../support/container-builders.ts';
import { collect, entriesOf } from '../support/entries.ts';

const gfx908 = buildCodeObject({ processor: 'gfx908' });
const gfx1100 = buildCodeObject({ processor: 'gfx1100' });
const first = buildBundle({ [hipId('gfx908')]: gfx908 });
const second = buildBundle({ [hipId('gfx1100')]: gfx1100 });
const both = buildBundle({ [hipId('gfx908')]: gfx908, [hipId('gfx1100')]: gfx1100 });
const fatbin = { '.hip_fatbin': join(padded(first, 8192), compressBundle(second, 3, 'zstd'), zeros(1)) };
const oldDriver = {
  '__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--gfx908': gfx908,
  '__CLANG_OFFLOAD_BUNDLE__host-x86_64-unknown-linux-gnu-': zeros(1),
  '__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--gfx1100': gfx1100,
};
const newDriver = {
  '.llvm.offloading': join(
    buildOffloadBinary({ triple: 'amdgcn-amd-amdhsa', arch: 'gfx908' }, gfx908),
    buildOffloadBinary({ triple: 'nvptx64-nvidia-cuda', arch: 'sm_80' }, zeros(8)),
    buildOffloadBinary({ triple: 'amdgcn-amd-amdhsa' }, gfx1100),
  ),
};
const library = buildArchive('gnu', {
  'one.o': buildHostElf({ '.hip_fatbin': first }),
  'notes.txt': join('no code'),
  'two.o': gfx1100,
});

test.each(
  Object.entries({
    bundle: both,
    'compressed bundle': compressBundle(both, 2, 'zlib'),
    'concatenated bundles': fatbin['.hip_fatbin'],
    'ELF host': buildHostElf(fatbin),
    DLL: buildCoff('image', fatbin),
    'COFF object': buildCoff('object', fatbin),
    'ELF object of the old driver': buildHostElf(oldDriver),
    'COFF object of the old driver': buildCoff('object', oldDriver),
    'ELF object of the new driver': buildHostElf(newDriver),
    'COFF object of the new driver': buildCoff('bigobj', newDriver),
    'static library': library,
  }),
)('both objects are found in a %s', async (_, file) => {
  const entries = await entriesOf(file);
  expect(entries.map((entry) => [entry.index, entry.targetName, entry.kind, entry.bytes.read()])).toEqual([
    [0, 'gfx908', 'elf', gfx908],
    [1, 'gfx1100', 'elf', gfx1100],
  ]);
});

test('an entry says where it came from', async () => {
  expect((await entriesOf(library)).map(({ origin }) => origin.member)).toEqual(['one.o', 'two.o']);
  const offsets = (await entriesOf(fatbin['.hip_fatbin'])).map(({ fileOffset }) => fileOffset);
  expect(offsets).toEqual([first.length - gfx908.length, 8192]);
});

test('entries that are not machine code, or are for unknown processors, are named', async () => {
  const entries = await entriesOf(
    buildBundle({
      [hipId('gfx942')]: BITCODE,
      'hip-spirv64-amd-amdhsa--amdgcnspirv': SPIRV,
      [hipId('gfx9999\x1b')]: join('????'),
    }),
  );
  expect(entries.map(({ targetName, kind }) => [targetName, kind])).toEqual([
    ['gfx942', 'bitcode'],
    ['amdgcnspirv', 'spirv'],
    ['gfx9999\\x1b', 'unknown'],
  ]);
  expect(() => entries[0]?.open()).toThrow(/entry 0 \(gfx942\) at offset .* LLVM bitcode, not machine code/);
});

describe('selecting', () => {
  test('keeps the numbers that entries have in the file', async () => {
    expect((await entriesOf(both, 'rdna3')).map(({ index }) => index)).toEqual([1]);
  });

  test('gives its target to an object that names none', async () => {
    const [entry] = await entriesOf(buildCodeObject({}), 'gfx900');
    expect(entry?.open().targetName).toBe('gfx900');
  });

  test('reads no content', async () => {
    const file = buildHostElf({ '.hip_fatbin': buildBundle({ [hipId('gfx908')]: join(gfx908, zeros(1 << 20)) }) });
    let total = 0;
    const source: ByteSource = {
      name: 'file',
      size: file.length,
      read(offset, length) {
        total += length;
        return file.subarray(offset, offset + length);
      },
    };
    expect(await collect(findEntries(source, { decompressors, choice: parseMcpu('gfx908') }))).toHaveLength(1);
    expect(total).toBeLessThan(10_000);
  });
});

test.each([
  [both, 'gfx942', 'file: no code for gfx942 in this file; it has gfx908, gfx1100'],
  [gfx908, 'mi300x', 'no code for mi300x in this file; it has gfx908'],
  [
    buildBundle({ 'hip-nvptx64-nvidia-cuda--sm_80': zeros(4) }),
    undefined,
    'no AMD GPU code in this file; it has sm_80',
  ],
  [buildHostElf({ '.text': zeros(4) }), undefined, 'no AMD GPU code in this file'],
  [zeros(0), undefined, 'the file is empty'],
  [join('s_endpgm\n'), undefined, 'this is not a code object'],
  [BITCODE, undefined, 'this is LLVM bitcode, not machine code'],
  [join(padded(first, 4096), 'junk'), undefined, 'bundle at offset 0x1000: its magic number is missing'],
  [compressBundle(join('junk'), 3, 'zlib'), undefined, '(unpacked from offset 0x0): bundle at offset 0x0'],
  [Array.from({ length: 9 }).reduce<Uint8Array>((inner) => buildArchive('gnu', { inner }), both), undefined, 'nested'],
])('refusal %# says why', async (file, mcpu, message) => {
  await expect(entriesOf(file, mcpu)).rejects.toThrow(message);
});
