import type { Decompress } from '../bundle/unpacker.ts';

let loading: Promise<Decompress> | undefined;

export function loadZstd(): Promise<Decompress> {
  loading ??= import('@bokuweb/zstd-wasm').then(async ({ init, decompress }): Promise<Decompress> => {
    await init();
    return (stream, size) => decompress(stream, { defaultHeapSize: size });
  });
  return loading;
}
