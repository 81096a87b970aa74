import { InputError } from './errors.ts';
import { MAX_READ_BYTES } from './limits.ts';

const utf8 = new TextDecoder();

/** A little-endian 64-bit field. Values above 2^53 are rounded, which no range check lets through. */
export function readU64(view: DataView, offset: number): number {
  return view.getUint32(offset, true) + view.getUint32(offset + 4, true) * 2 ** 32;
}

export function readI64(view: DataView, offset: number): number {
  return view.getUint32(offset, true) + view.getInt32(offset + 4, true) * 2 ** 32;
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Whether the bytes at `offset` spell `text`, one character to a byte. */
export function hasText(bytes: Uint8Array, text: string, offset = 0): boolean {
  for (let index = 0; index < text.length; index++) {
    if (bytes[offset + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}

/** The bytes from `offset` up to the next NUL, or to the end. */
export function bytesUntilNul(bytes: Uint8Array, offset = 0): Uint8Array {
  const end = bytes.indexOf(0, offset);
  return bytes.subarray(offset, end < 0 ? bytes.length : end);
}

export function textOf(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** The UTF-8 text from `offset` up to the next NUL, or to the end. */
export function readText(bytes: Uint8Array, offset = 0): string {
  return textOf(bytesUntilNul(bytes, offset));
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export function writeU64(view: DataView, at: number, value: number | bigint): void {
  if (typeof value === 'bigint') {
    view.setBigUint64(at, value, true);
  } else {
    view.setUint32(at, value, true);
    view.setUint32(at + 4, Math.floor(value / 2 ** 32), true);
  }
}

/** Zeroed room for a file or a section, refused where it is more than one array can hold. */
export function allocate(size: number): Uint8Array {
  if (size > MAX_READ_BYTES) throw new InputError(`the output would have ${size} bytes, and the limit is 2 GiB`);
  return new Uint8Array(size);
}

/** Whether a zlib stream can hold as much as is claimed. At best, two bits stand for 258 bytes. */
export function canInflate(streamSize: number, contentSize: number): boolean {
  return contentSize <= streamSize * 1032;
}
