import { vi } from 'vitest';
import { listFunctions, openFile } from '../../web/worker/files.ts';

vi.stubGlobal(
  'FileReaderSync',
  class {
    readAsArrayBuffer = (bytes) => bytes.buffer;
  },
);

async function collect(steps) {
  const all = [];
  for await (const step of steps) all.push(step);
  return { items: all.flatMap(({ items }) => items), problems: all.flatMap(({ problem }) => problem ?? []) };
}

/** Opens bytes as the worker opens a `File`, and returns their targets. */
export function open(slot, bytes, name = 'file') {
  const file = { name, size: bytes.length, slice: (start, end) => new Uint8Array(bytes.subarray(start, end)) };
  return collect(openFile(slot, file));
}

export async function functionsIn(bytes, target) {
  const { items } = await open('main', bytes);
  return (await collect(listFunctions(target ?? items[0]))).items;
}
