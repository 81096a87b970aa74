export type Bytes = ArrayBufferView | ArrayBuffer;

/** A view of the same memory. */
export function toBytes(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Anything else would turn into an empty array, or one of that length.
  if (typeof bytes?.byteLength !== 'number') throw new TypeError('expected a typed array or an ArrayBuffer');
  return new Uint8Array(bytes);
}
