import { createHash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { readCompressedBundle } from '../../src/bundle/compressed.ts';
import { Unpacker } from '../../src/bundle/unpacker.ts';
import { join, patched, sliceOf, u8, u16, u64, zeros } from '../support/binary.ts';
import { buildBundle, compressBundle, decompressors, hipId } from '../support/container-builders.ts';

const noise = createHash('shake256', { outputLength: 200_000 }).digest();
/** Long enough for several zstd blocks, some stored as they are and some as runs. */
const large = buildBundle({ [hipId('gfx900')]: join(noise, zeros(400_000)) });
const small = buildBundle({ [hipId('gfx906')]: join('code') });

async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  return (await new Unpacker(decompressors).open(readCompressedBundle(sliceOf(bytes)))).read();
}

for (const method of ['zlib', 'zstd'] as const) {
  test.each([1, 2, 3] as const)(`version %d with ${method} unpacks, and ends before the next`, async (version) => {
    const packed = compressBundle(large, version, method);
    for (const next of [compressBundle(small, version, method), small]) {
      expect(readCompressedBundle(sliceOf(join(packed, next))).bytes.size).toBe(packed.length);
    }
    expect(Buffer.compare(await unpack(join(packed, zeros(100))), large)).toBe(0);
  });
}

const zlib = compressBundle(small, 3, 'zlib');
const zstd = compressBundle(small, 3, 'zstd');

test.each([
  [patched(zlib, 4, u16(4)), /version 4 is not supported/],
  [patched(zlib, 6, u16(2)), /compression method 2 is not supported/],
  [patched(zlib, 16, u64(2 ** 40)), /the limit is/],
  [patched(zlib, 16, u64(2 ** 29)), /cannot unpack to/],
  [patched(zlib, 16, u64(small.length + 1)), /it unpacks to \d+ bytes, not/],
  [patched(zlib, 40, u8(1, 2, 3)), /zlib stream at offset 0x20: it does not unpack/],
  [patched(zstd, 16, u64(2 ** 29)), /zstd frame at offset 0x20: it does not hold/],
  [patched(zstd, 32, u8(0)), /zstd frame at offset 0x20: its magic number/],
  [zstd.subarray(0, -1), /compressed bundle at offset 0x0: .* cut or damaged/],
])('fault %# is named', async (bytes, message) => {
  await expect(unpack(bytes)).rejects.toThrow(message);
});

test('one bundle is held at a time, and a decompressor is loaded once and only if needed', async () => {
  const decompress = vi.fn(await decompressors.zlib());
  const load = vi.fn(async () => decompress);
  const unpacker = new Unpacker({ zlib: load, zstd: () => expect.unreachable() });
  const first = await unpacker.open(readCompressedBundle(sliceOf(zlib)));
  const second = await unpacker.open(readCompressedBundle(sliceOf(zlib)));

  expect(first.read(0, 4).buffer.byteLength).toBe(4);
  first.read();
  expect(decompress).toHaveBeenCalledTimes(1);
  second.read();
  expect(first.read()).toEqual(small);
  expect(decompress).toHaveBeenCalledTimes(3);
  expect(load).toHaveBeenCalledTimes(1);
});
