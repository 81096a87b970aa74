import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { MAX_READ_BYTES } from '../base/limits.ts';
import { type ByteSource, memorySource } from '../base/source.ts';

export interface FileSource extends ByteSource {
  close(): void;
}

const PIECE_BYTES = 1 << 16;

/** Gathers what comes out of a pipe, which may never end. */
export class PipeContents {
  readonly #name: string;
  readonly #pieces: Uint8Array[] = [];
  #size = 0;

  constructor(name: string) {
    this.#name = name;
  }

  add(piece: Uint8Array): void {
    this.#size += piece.length;
    if (this.#size > MAX_READ_BYTES) throw new InputError(`${this.#name}: a pipe may give up to 2 GiB; name a file`);
    this.#pieces.push(piece);
  }

  source(): FileSource {
    return { ...memorySource(Buffer.concat(this.#pieces), this.#name), close() {} };
  }
}

function readPipe(descriptor: number, name: string): FileSource {
  const contents = new PipeContents(name);
  const buffer = new Uint8Array(PIECE_BYTES);
  for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
    contents.add(buffer.slice(0, count));
  }
  return contents.source();
}

/** A regular file is read by offset, when asked. A pipe has no offsets, and is read whole. */
export function openFileSource(path: string): FileSource {
  const descriptor = openSync(path, 'r');
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) {
    try {
      if (stats.isDirectory()) throw new InputError(`${path}: is a folder, not a file`);
      return readPipe(descriptor, path);
    } finally {
      closeSync(descriptor);
    }
  }

  let isOpen = true;
  return {
    name: path,
    size: stats.size,
    read(offset, length) {
      if (!isOpen) throw new Error(`${path} has been closed`);
      // A plain Uint8Array over memory that is not zeroed first: readers then see one kind of array.
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      for (let filled = 0; filled < length; ) {
        const count = readSync(descriptor, bytes, filled, length - filled, offset + filled);
        if (count === 0) throw new InputError(`${path}: the file shrank while it was being read`);
        filled += count;
      }
      return bytes;
    },
    close() {
      if (isOpen) closeSync(descriptor);
      isOpen = false;
    },
  };
}
