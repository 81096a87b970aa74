import { binaryFault, type InputError } from './errors.ts';
import { hex } from './hex.ts';
import { MAX_READ_BYTES } from './limits.ts';

/** Where bytes come from: memory, or a file. It is read through a `Slice`, which checks every range first. */
export interface ByteSource {
  /** What messages call it. */
  readonly name: string;
  readonly size: number;
  /** Exactly `length` bytes. They may share memory with the source, and must stay valid after later reads. */
  read(offset: number, length: number): Uint8Array;
}

export function memorySource(bytes: Uint8Array, name = '<input>'): ByteSource {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/**
 * A range of a source, itself a source. Offsets count from the start of the range; messages give them from the start
 * of the file, and name the `structure` that was being read.
 */
export class Slice implements ByteSource {
  readonly source: ByteSource;
  /** Where the range begins in `source`. */
  readonly start: number;
  readonly size: number;

  constructor(source: ByteSource, start = 0, size: number = source.size - start) {
    this.source = source;
    this.start = start;
    this.size = size;
  }

  get name(): string {
    return this.source.name;
  }

  slice(offset: number, length: number, structure: string): Slice {
    this.#checkRange(offset, length, structure);
    return new Slice(this.source, this.start + offset, length);
  }

  read(offset = 0, length: number = this.size - offset, structure = 'data'): Uint8Array {
    this.#checkRange(offset, length, structure);
    if (length > MAX_READ_BYTES) throw this.fault(structure, offset, `${length} bytes are too many to read at once`);
    return this.source.read(this.start + offset, length);
  }

  view(offset: number, length: number, structure: string): DataView {
    return viewOf(this.read(offset, length, structure));
  }

  /** Up to `length` bytes, and fewer at the end of the range. */
  peek(offset: number, length: number, structure?: string): Uint8Array {
    return this.read(offset, Math.max(Math.min(length, this.size - offset), 0), structure);
  }

  fault(structure: string, offset: number, problem: string): InputError {
    return binaryFault(this.name, structure, this.start + offset, problem);
  }

  #checkRange(offset: number, length: number, structure: string): void {
    if (offset >= 0 && length >= 0 && offset + length <= this.size) return;
    const end = hex(this.start + this.size);
    const problem =
      offset < 0 || length < 0 ? 'its position or size is negative' : `its ${length} bytes run past the end at ${end}`;
    throw this.fault(structure, offset, `${problem}; the file is cut or damaged`);
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
