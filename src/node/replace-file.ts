import { closeSync, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import type { Sink } from '../base/output.ts';
import { descriptorSink } from './stdio.ts';

/** Lets `write` fill a new file, which takes the place of `path` only if `write` returns true. */
export function replaceFile(path: string, write: (sink: Sink) => boolean): boolean {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be replaced, only written to.
  if (existing && !existing.isFile()) return writeTo(openSync(path, 'w'), write);

  const destination = existing ? realpathSync(path) : path;
  const unfinished = `${destination}.${process.pid}.unfinished`;
  try {
    const succeeded = writeTo(openSync(unfinished, 'w', existing?.mode), write);
    if (succeeded) renameSync(unfinished, destination);
    return succeeded;
  } catch (error) {
    throw Object.assign(error as Error, { path });
  } finally {
    rmSync(unfinished, { force: true });
  }
}

function writeTo(descriptor: number, write: (sink: Sink) => boolean): boolean {
  try {
    return write(descriptorSink(descriptor));
  } finally {
    closeSync(descriptor);
  }
}
