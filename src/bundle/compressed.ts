import { allocate, canInflate, hasText, readU64, writeU64 } from '../base/bytes.ts';
import { MAX_DECOMPRESSED_BYTES } from '../base/limits.ts';
import { type Slice, viewOf } from '../base/source.ts';
import { isBundle } from './plain.ts';
import { measureZstdFrame } from './zstd-frame.ts';

const STRUCTURE = 'compressed bundle';
/** By their number in the header. */
const METHODS = ['zlib', 'zstd'] as const;
/** By version. */
const HEADER_SIZES = [undefined, 20, 24, 32];
/** The header ends with so many bytes of the MD5 digest of the content. */
const HASH_SIZE = 8;

export type CompressionMethod = (typeof METHODS)[number];

export interface CompressedBundle {
  readonly method: CompressionMethod;
  /** The whole of it, header included. */
  readonly bytes: Slice;
  readonly stream: Slice;
  /** The size of what it unpacks to. */
  readonly contentSize: number;
}

export function isCompressedBundle(head: Uint8Array, offset = 0): boolean {
  return hasText(head, 'CCOB', offset);
}

/** Reads the header of the compressed bundle that `bytes` start with. */
export function readCompressedBundle(bytes: Slice): CompressedBundle {
  const start = bytes.view(0, 8, STRUCTURE);
  const version = start.getUint16(4, true);
  const headerSize = HEADER_SIZES[version];
  if (!headerSize) throw bytes.fault(STRUCTURE, 0, `version ${version} is not supported`);
  const method = METHODS[start.getUint16(6, true)];
  if (!method) throw bytes.fault(STRUCTURE, 0, `compression method ${start.getUint16(6, true)} is not supported`);

  // From version 2 on, the total size comes before the size of the content; version 3 widens both.
  const header = bytes.view(0, headerSize, STRUCTURE);
  const sizeField = (index: number): number =>
    version === 3 ? readU64(header, 8 + 8 * index) : header.getUint32(8 + 4 * index, true);
  const contentSize = sizeField(version === 1 ? 0 : 1);
  if (contentSize > MAX_DECOMPRESSED_BYTES) {
    throw bytes.fault(STRUCTURE, 0, `it unpacks to ${contentSize} bytes; the limit is ${MAX_DECOMPRESSED_BYTES}`);
  }
  const whole = version === 1 ? bytes : bytes.slice(0, sizeField(0), STRUCTURE);
  const rest = whole.slice(headerSize, whole.size - headerSize, STRUCTURE);

  let streamSize = rest.size;
  if (method === 'zstd') streamSize = measureZstdFrame(rest, contentSize);
  else if (version === 1) streamSize = distanceToNextBundle(rest);
  if (method === 'zlib' && !canInflate(streamSize, contentSize)) {
    throw bytes.fault(STRUCTURE, 0, `${streamSize} bytes cannot unpack to ${contentSize}`);
  }
  const stream = rest.slice(0, streamSize, `${method} stream`);
  return {
    method,
    bytes: version === 1 ? bytes.slice(0, headerSize + streamSize, STRUCTURE) : whole,
    stream,
    contentSize,
  };
}

/** A compressed bundle of the same version and method as `old`. `stream` unpacks to `contentSize` bytes. */
export function rewriteCompressedBundle(
  old: Slice,
  stream: Uint8Array,
  contentSize: number,
  digest: Uint8Array,
): Uint8Array {
  const version = old.view(0, 8, STRUCTURE).getUint16(4, true);
  const headerSize = HEADER_SIZES[version] as number;
  const result = allocate(headerSize + stream.length);
  const view = viewOf(result);
  result.set(old.read(0, 8));
  for (const [index, size] of (version === 1 ? [contentSize] : [result.length, contentSize]).entries()) {
    if (version === 3) writeU64(view, 8 + 8 * index, size);
    else view.setUint32(8 + 4 * index, size, true);
  }
  result.set(digest.subarray(0, HASH_SIZE), headerSize - HASH_SIZE);
  result.set(stream, headerSize);
  return result;
}

/** Version 1 gives no size, and only unpacking shows where a zlib stream ends. What follows it does no harm. */
function distanceToNextBundle(stream: Slice): number {
  const chunkSize = 1 << 20;
  // Data that does not compress is stored as it is, so the stream's first bytes may spell a bundle's magic.
  for (let start = 16; start < stream.size; start += chunkSize) {
    const chunk = stream.peek(start, chunkSize + 32);
    for (let at = 0; at < Math.min(chunk.length, chunkSize); at++) {
      if (isBundle(chunk, at) || isCompressedHeader(chunk, at)) return start + at;
    }
  }
  return stream.size;
}

/** Four bytes of magic turn up by chance in compressed data; with a version and a method after them, they do not. */
function isCompressedHeader(chunk: Uint8Array, at: number): boolean {
  return (
    isCompressedBundle(chunk, at) &&
    chunk[at + 5] === 0 &&
    chunk[at + 7] === 0 &&
    (chunk[at + 6] as number) < METHODS.length
  );
}
