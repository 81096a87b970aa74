import { viewOf } from '../base/source.ts';
import type { Integer } from '../lexer/operators.ts';

/** Bytes that grow at the end. Whatever lies past `size` is zero. */
export class ByteBuffer {
  size = 0;
  bytes: Uint8Array = new Uint8Array(64);
  view: DataView = viewOf(this.bytes);

  /** Adds so many zeros, and gives the offset of the first. */
  extend(length: number): number {
    const at = this.size;
    this.size = at + length;
    if (this.size > this.bytes.length) this.grow();
    return at;
  }

  append(bytes: Uint8Array): void {
    const at = this.extend(bytes.length);
    this.bytes.set(bytes, at);
  }

  appendWords(words: Int32Array, first: number, count: number): void {
    const at = this.extend(4 * count);
    for (let i = 0; i < count; i++) this.view.setInt32(at + 4 * i, words[first + i], true);
  }

  appendInteger(value: Integer, size: number): void {
    this.setInteger(this.extend(size), value, size);
  }

  /** Stores the low `size` bytes of a value, lowest first. */
  setInteger(at: number, value: Integer, size: number): void {
    const low = typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
    const high = typeof value === 'number' ? Math.floor(value / 2 ** 32) : Number(value >> 32n);
    for (let i = 0; i < size; i++) this.bytes[at + i] = (i < 4 ? low : high) >> (8 * (i & 3));
  }

  contents(): Uint8Array {
    return this.bytes.subarray(0, this.size);
  }

  private grow(): void {
    const old = this.bytes;
    this.bytes = new Uint8Array(Math.max(this.size, old.length * (old.length < 1 << 24 ? 4 : 1.5)));
    this.bytes.set(old);
    this.view = viewOf(this.bytes);
  }
}
