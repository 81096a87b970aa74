import type { Platform } from '../api/file.ts';
import { loadZstd } from '../api/zstd.ts';
import type { Decompress } from '../bundle/unpacker.ts';

async function loadZlib(): Promise<Decompress> {
  const { inflateSync } = await import('node:zlib');
  return (stream, size) => inflateSync(stream, { maxOutputLength: size });
}

export const NODE: Platform = {
  decompressors: { zlib: loadZlib, zstd: loadZstd },
  // Here a table is read from disk when it is first used.
  async loadTable() {},
};
