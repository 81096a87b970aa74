import type { Decompress } from '../bundle/unpacker.ts';

type Zstd = typeof import('@bokuweb/zstd-wasm');

let loading: Promise<Zstd> | undefined;

export function loadZstdLibrary(): Promise<Zstd> {
  loading ??= import('@bokuweb/zstd-wasm').then(async (zstd) => {
    await zstd.init();
    return zstd;
  });
  return loading;
}

export async function loadZstd(): Promise<Decompress> {
  const { decompress } = await loadZstdLibrary();
  return (stream, size) => decompress(stream, { defaultHeapSize: size });
}
