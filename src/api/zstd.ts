import type { Decompress } from '../bundle/unpacker.ts';

type Zstd = typeof import('@bokuweb/zstd-wasm');

let loading: Promise<Zstd> | undefined;

/** The program that uses us may have started the package, and a second start breaks it for both. */
function isStarted({ compress }: Zstd): boolean {
  try {
    return compress(new Uint8Array(1)).length > 0;
  } catch {
    return false;
  }
}

export function loadZstdLibrary(): Promise<Zstd> {
  loading ??= import('@bokuweb/zstd-wasm').then(async (zstd) => {
    if (!isStarted(zstd)) await zstd.init();
    return zstd;
  });
  return loading;
}

export async function loadZstd(): Promise<Decompress> {
  const { decompress } = await loadZstdLibrary();
  return (stream, size) => decompress(stream, { defaultHeapSize: size });
}
