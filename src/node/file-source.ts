import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { type ByteSource, memorySource } from '../base/source.ts';

export interface FileSource extends ByteSource {
  close(): void;
}

/** A regular file is read by offset, when asked. A pipe has no offsets, and is read whole. */
export function openFileSource(path: string): FileSource {
  const descriptor = openSync(path, 'r');
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) {
    try {
      if (stats.isDirectory()) throw new InputError(`${path}: is a folder, not a file`);
      return { ...memorySource(readFileSync(descriptor), path), close() {} };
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
