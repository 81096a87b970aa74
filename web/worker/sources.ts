// Files as sources of bytes. A worker may wait for a read, so the library's readers work unchanged.
import { InputError } from '../../src/base/errors.ts';
import type { ByteSource } from '../../src/base/source.ts';

/** A file that the user gave the page, or the one that `gfxisa view` serves. */
export type FileOrigin = File | { readonly name: string; readonly size: number; readonly url: string };

/** A read costs a trip to another process whatever its size, and a header is mostly followed by its neighbours. */
const BLOCK_BYTES = 1 << 15;
const KEPT_BLOCKS = 64;

function readFile(file: File, offset: number, length: number): ArrayBuffer | undefined {
  return new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + length));
}

function readServed(url: string, offset: number, length: number): ArrayBuffer | undefined {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.setRequestHeader('Range', `bytes=${offset}-${offset + length - 1}`);
  request.send();
  return request.status === 206 ? request.response : undefined;
}

export function sourceOf(origin: FileOrigin): ByteSource {
  const { name, size } = origin;
  const blocks = new Map<number, Uint8Array>();

  function fetchRange(offset: number, length: number): Uint8Array {
    let buffer: ArrayBuffer | undefined;
    try {
      buffer = 'url' in origin ? readServed(origin.url, offset, length) : readFile(origin, offset, length);
    } catch {
      // The browser's own message names no cause.
    }
    if (buffer?.byteLength === length) return new Uint8Array(buffer);
    const cause = 'url' in origin ? 'gfxisa view has stopped' : 'it is a folder';
    throw new InputError(`${name}: it cannot be read; it has changed since it was opened, or ${cause}`);
  }

  function read(offset: number, length: number): Uint8Array {
    if (length === 0) return new Uint8Array(0);
    const start = offset - (offset % BLOCK_BYTES);
    if (offset + length > start + BLOCK_BYTES) return fetchRange(offset, length);
    const block = blocks.get(start) ?? fetchRange(start, Math.min(BLOCK_BYTES, size - start));
    if (blocks.size === KEPT_BLOCKS) blocks.clear();
    blocks.set(start, block);
    return block.slice(offset - start, offset - start + length);
  }

  return { name, size, read };
}
