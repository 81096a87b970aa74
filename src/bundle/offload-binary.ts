import { alignUp, allocate, hasText, readText, readU64, writeU64 } from '../base/bytes.ts';
import { MAX_ENTRY_NAME_BYTES } from '../base/limits.ts';
import { type Slice, viewOf } from '../base/source.ts';
import type { Change, Packed } from './plain.ts';

const HEADER_SIZE = 32;
const ENTRY_SIZE = 40;
const STRING_PAIR_SIZE = 16;
const ALIGNMENT = 8;

export function isOffloadBinary(head: Uint8Array): boolean {
  return hasText(head, '\x10\xff\x10\xad');
}

/** Reads the container of LLVM's new offload driver that `bytes` start with: one image, and strings about it. */
export function readOffloadBinary(bytes: Slice): Packed {
  const header = bytes.view(0, HEADER_SIZE, 'offload binary header');
  const version = header.getUint32(4, true);
  if (version !== 1) throw bytes.fault('offload binary header', 0, `version ${version} is not supported`);
  const binary = bytes.slice(0, readU64(header, 8), 'offload binary');
  const entry = binary.view(readU64(header, 16), ENTRY_SIZE, 'offload binary entry');
  const pairs = binary.view(readU64(entry, 8), readU64(entry, 16) * STRING_PAIR_SIZE, 'offload binary strings');

  const textAt = (field: number): string =>
    readText(binary.peek(readU64(pairs, field), MAX_ENTRY_NAME_BYTES, 'offload binary string'));
  const strings = new Map<string, string>();
  for (let at = 0; at < pairs.byteLength; at += STRING_PAIR_SIZE) {
    const key = textAt(at);
    if (key === 'triple' || key === 'arch') strings.set(key, textAt(at + 8));
  }

  const image = {
    triple: strings.get('triple') ?? '',
    processor: strings.get('arch') ?? '',
    bytes: binary.slice(readU64(entry, 24), readU64(entry, 32), 'offload image'),
  };
  return { images: image.bytes.size > 0 ? [image] : [], size: binary.size };
}

/** The container with another image. It never shrinks: LLVM's tools expect the next one right behind it. */
export function rewriteOffloadBinary(bytes: Slice, { old, bytes: image }: Change): Uint8Array {
  const oldOffset = old.start - bytes.start;
  const isLast = alignUp(oldOffset + old.size, ALIGNMENT) >= bytes.size;
  const offset = isLast || image.length <= old.size ? oldOffset : alignUp(bytes.size, ALIGNMENT);
  const result = allocate(Math.max(alignUp(offset + image.length, ALIGNMENT), bytes.size));
  result.set(bytes.read());
  result.fill(0, oldOffset, oldOffset + old.size).set(image, offset);
  const view = viewOf(result);
  const entry = readU64(view, 16);
  writeU64(view, 8, result.length);
  writeU64(view, entry + 24, offset);
  writeU64(view, entry + 32, image.length);
  return result;
}
