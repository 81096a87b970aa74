import type { Slice } from '../base/source.ts';

const FRAME_MAGIC = 0xfd2fb528;
const MAX_BLOCK_CONTENT = 128 * 1024;
const RUN_BLOCK = 1;

interface ZstdFrame {
  readonly length: number;
  /** What it unpacks to, if its header says. */
  readonly stated: number | undefined;
  /** The most that its blocks can unpack to. */
  readonly capacity: number;
}

/**
 * The length of the zstd frame that `bytes` start with. A frame that cannot unpack to `contentSize` is refused here,
 * before a decompressor allocates what its header asks for.
 */
export function measureZstdFrame(bytes: Slice, contentSize: number): number {
  const { length, stated = contentSize, capacity } = readZstdFrame(bytes);
  if (capacity < contentSize || stated !== contentSize) {
    throw bytes.fault('zstd frame', 0, `it does not hold the ${contentSize} bytes that the bundle's header gives`);
  }
  return length;
}

/** The frame that `bytes` start with, from its headers alone. */
export function readZstdFrame(bytes: Slice): ZstdFrame {
  const start = bytes.view(0, 5, 'zstd frame');
  if (start.getUint32(0, true) !== FRAME_MAGIC) throw bytes.fault('zstd frame', 0, 'its magic number is missing');
  const flags = start.getUint8(4);
  const isSingleSegment = (flags & 0x20) !== 0;
  const sizeAt = (isSingleSegment ? 5 : 6) + ((1 << (flags & 3)) >> 1);
  const sizeBytes = flags >> 6 === 0 ? Number(isSingleSegment) : 1 << (flags >> 6);
  const stated = readUnsigned(bytes.read(sizeAt, sizeBytes, 'zstd frame')) + (sizeBytes === 2 ? 256 : 0);

  let at = sizeAt + sizeBytes;
  let capacity = 0;
  for (let isLast = false; !isLast; capacity += MAX_BLOCK_CONTENT) {
    const block = readUnsigned(bytes.read(at, 3, 'zstd block'));
    if (block === 0) throw bytes.fault('zstd block', at, 'it is empty; the file is damaged');
    isLast = (block & 1) === 1;
    at += 3 + (((block >> 1) & 3) === RUN_BLOCK ? 1 : block >> 3);
  }
  const checksumBytes = flags & 4;
  return { length: at + checksumBytes, stated: sizeBytes > 0 ? stated : undefined, capacity };
}

function readUnsigned(littleEndian: Uint8Array): number {
  return littleEndian.reduceRight((value, byte) => value * 256 + byte, 0);
}
