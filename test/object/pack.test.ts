import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { ET_DYN, ET_REL } from '../../src/elf/constants.ts';
import { pack } from '../../src/node/pack.ts';
import { join, padded, zeros } from '../support/binary.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { gfxisa, save, scratch } from '../support/command.ts';
import { buildArchive, buildBundle, buildOffloadBinary, compressBundle, hipId } from '../support/container-builders.ts';
import { buildElf } from '../support/elf-builder.ts';
import { entriesOf } from '../support/entries.ts';

/** An object with so many bytes behind it that do not compress. */
function objectFor(target: string, kernel: string, extra = 0, relocatable = false): Uint8Array {
  const noise = createHash('shake128', { outputLength: extra }).update(kernel).digest();
  return join(buildCodeObject({ processor: target, relocatable, functions: [{ name: kernel, waveSize: 64 }] }), noise);
}

const [A, B, C] = [objectFor('gfx908', 'a', 100), objectFor('gfx942', 'a'), objectFor('gfx908', 'c')];
const FIRST = buildBundle({ [hipId('gfx908')]: A, [hipId('gfx942')]: B });
const SECOND = buildBundle({ [hipId('gfx908')]: C });
const BOTH = join(padded(FIRST, 4096), SECOND);
const [SMALLER, LARGER] = [objectFor('gfx908', 'a'), objectFor('gfx908', 'a', 20000)];

function host(type: number, contents: Uint8Array): Uint8Array {
  return buildElf({
    machine: 62,
    type,
    sections: [
      { name: '.hip_fatbin', data: contents },
      { name: '.data', data: join('kept') },
    ],
  });
}

async function contentsOf(file: Uint8Array): Promise<Uint8Array[]> {
  return (await entriesOf(file)).map(({ bytes }) => join(bytes.read()));
}

const GROWING = {
  bundles: BOTH,
  'zlib, version 1': join(compressBundle(FIRST, 1, 'zlib'), SECOND),
  'zlib, version 2': join(compressBundle(FIRST, 2, 'zlib'), SECOND),
  'zstd, version 3': join(compressBundle(FIRST, 3, 'zstd'), compressBundle(SECOND, 3, 'zstd')),
  'offload binaries': join(...[A, B, C].map((image) => buildOffloadBinary({ triple: 'amdgcn-amd-amdhsa' }, image))),
  'a host object': host(
    ET_REL,
    buildBundle({ [hipId('gfx908')]: A, [hipId('gfx942')]: B, [hipId('gfx908:xnack-')]: C }),
  ),
};
const FIXED = {
  'a host library': host(ET_DYN, BOTH),
  'a static library': buildArchive('gnu', { 'x.o': host(ET_REL, BOTH) }),
};

test.each(Object.entries(GROWING))('%s: an object may shrink or grow', async (_, file) => {
  for (const bytes of [SMALLER, LARGER]) expect(await contentsOf(await pack(file, [{ bytes }]))).toEqual([bytes, B, C]);
});

test.each(Object.entries(FIXED))('%s: nothing else moves, and what cannot fit is refused', async (_, file) => {
  const packed = await pack(file, [{ bytes: SMALLER }]);
  expect(await contentsOf(packed)).toEqual([SMALLER, B, C]);
  expect(packed.length).toBe(file.length);
  expect(await pack(file, [{ bytes: A }])).toEqual(file);
  await expect(pack(file, [{ bytes: LARGER }])).rejects.toThrow(/entry 0 does not fit: .* room for \d+/);
});

test('one object may grow into the room that another gives up', async () => {
  const file = host(ET_DYN, buildBundle({ [hipId('gfx908')]: LARGER, [hipId('gfx942')]: B }));
  const grown = objectFor('gfx942', 'a', 10000);
  expect(await contentsOf(await pack(file, [{ bytes: grown }, { bytes: SMALLER }]))).toEqual([SMALLER, grown]);
});

test('a compressed bundle gets the hash of its new content', async () => {
  const packed = await pack(compressBundle(FIRST, 3, 'zstd'), [{ bytes: LARGER }]);
  const digest = createHash('md5')
    .update(await pack(FIRST, [{ bytes: LARGER }]))
    .digest();
  expect(packed.subarray(24, 32)).toEqual(join(digest.subarray(0, 8)));
});

test('an index settles what kernel names cannot', async () => {
  const twice = join(padded(FIRST, 4096), FIRST);
  await expect(pack(twice, [{ bytes: SMALLER }])).rejects.toThrow(/entries 0, 2 .* --index/);
  expect(await contentsOf(await pack(twice, [{ bytes: C, index: 2 }]))).toEqual([A, B, C, B]);
});

test.each([
  [[{ bytes: objectFor('gfx90a', 'a') }], /no code object for gfx90a; it has gfx908, gfx942/],
  [[{ bytes: objectFor('gfx908', 'z') }], /has the same kernels/],
  [[{ bytes: A, index: 1 }], /it is for gfx908, and the entry for gfx942/],
  [[{ bytes: A, index: 3 }], /no entry 3; its last is 2/],
  [[{ bytes: A }, { bytes: SMALLER }], /would replace entry 0 .* as <object 0> does/],
  [[{ bytes: objectFor('gfx908', 'a', 0, true) }], /it is relocatable/],
  [[{ bytes: zeros(100) }], /not a 64-bit/],
])('refusal %#', async (objects, message) => {
  await expect(pack(BOTH, objects)).rejects.toThrow(message);
});

test('the command writes only on success, and may replace its input', async () => {
  const file = save('lib.so', FIXED['a host library']);
  expect(gfxisa(`pack ${file} ${save('large.co', LARGER)} -o out.so`).status).toBe(1);
  expect(existsSync(joinPath(scratch, 'out.so'))).toBe(false);
  expect(gfxisa(`pack ${file} ${save('small.co', SMALLER)} -o ${file}`).stdout).toBe(
    'small.co replaces entry 0 (gfx908)\n',
  );
  expect(await contentsOf(readFileSync(joinPath(scratch, file)))).toEqual([SMALLER, B, C]);
});
