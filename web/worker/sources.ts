// Files as sources of bytes. A worker may wait for a read, so the library's readers work unchanged.
import { InputError } from '../../src/base/errors.ts';
import type { ByteSource } from '../../src/base/source.ts';

/** A file that the user gave the page, or the one that `gfxisa view` serves. */
export type FileOrigin = File | { readonly name: string; readonly size: number; readonly url: string };

/** A read costs a trip to another process whatever its size, so each takes in this much on both sides. */
const MARGIN_BYTES = 1 << 18;
const KEPT_WINDOWS = 4;
/** A read above this is neither widened nor kept. */
const MAX_WINDOW_BYTES = 1 << 22;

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
  let windows: { readonly start: number; readonly bytes: Uint8Array }[] = [];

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
    if (length > MAX_WINDOW_BYTES) return fetchRange(offset, length);
    let held = windows.find(({ start, bytes }) => start <= offset && offset + length <= start + bytes.length);
    if (!held) {
      const start = Math.max(offset - MARGIN_BYTES, 0);
      held = { start, bytes: fetchRange(start, Math.min(offset + length + MARGIN_BYTES, size) - start) };
      windows = [held, ...windows.slice(0, KEPT_WINDOWS - 1)];
    }
    return held.bytes.slice(offset - held.start, offset - held.start + length);
  }

  return { name, size, read };
}
