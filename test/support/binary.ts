import { memorySource, Slice } from '../../src/base/source.ts';

/** Bytes, or text that stands for its UTF-8 bytes. */
export type Piece = Uint8Array | string;

export function join(...pieces: readonly Piece[]): Uint8Array {
  return new Uint8Array(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
}

function littleEndian(size: number) {
  return (...values: readonly (number | bigint)[]): Uint8Array =>
    join(...values.map((value) => new Uint8Array(BigInt64Array.of(BigInt(value)).buffer, 0, size)));
}

export const u8 = littleEndian(1);
export const u16 = littleEndian(2);
export const u32 = littleEndian(4);
export const u64 = littleEndian(8);

export function zeros(count: number): Uint8Array {
  return new Uint8Array(count);
}

export function padded(piece: Piece, alignment: number): Uint8Array {
  const bytes = join(piece);
  return join(bytes, zeros((alignment - (bytes.length % alignment)) % alignment));
}

export function patched(bytes: Uint8Array, offset: number, patch: Uint8Array): Uint8Array {
  const copy = bytes.slice();
  copy.set(patch, offset);
  return copy;
}

export function sliceOf(bytes: Uint8Array): Slice {
  return new Slice(memorySource(bytes, 'file'));
}

/** Lays pieces out one after another from `start`, and says where each went. */
export class Layout {
  readonly #pieces: Uint8Array[] = [];
  #end: number;

  constructor(start: number) {
    this.#end = start;
  }

  add(piece: Piece, alignment = 1): number {
    const offset = this.#end;
    const bytes = padded(piece, alignment);
    this.#pieces.push(bytes);
    this.#end += bytes.length;
    return offset;
  }

  get bytes(): Uint8Array {
    return join(...this.#pieces);
  }
}
