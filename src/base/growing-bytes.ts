/** Bytes that are gathered piece by piece. */
export class GrowingBytes {
  /** Only the first `length` are in use. */
  bytes = new Uint8Array(1024);
  length = 0;

  append(bytes: ArrayLike<number>): void {
    if (this.length + bytes.length > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** A copy of those that are in use. */
  finish(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}
