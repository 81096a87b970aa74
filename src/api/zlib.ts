import type { Decompress } from '../bundle/unpacker.ts';

/** For browsers: Node has a faster one of its own. */
export async function loadZlib(): Promise<Decompress> {
  const { unzlibSync } = await import('fflate');
  return (stream, size) => unzlibSync(stream, { out: new Uint8Array(size) });
}
