// An object may have very many small functions, and a buffer for each of their arrays would cost more than their code.

const SLAB_LENGTH = 1 << 14;
const LONGEST_PIECE = 1 << 10;

let slab: ArrayBuffer | undefined;
let used = 0;

/** Zeros, in an array whose buffer others may share. */
export function newInts(length: number): Int32Array {
  if (length > LONGEST_PIECE) return new Int32Array(length);
  if (!slab || used + length > SLAB_LENGTH) {
    slab = new ArrayBuffer(4 * SLAB_LENGTH);
    used = 0;
  }
  used += length;
  return new Int32Array(slab, 4 * (used - length), length);
}
