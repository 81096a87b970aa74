import {
  closeSync,
  fchmodSync,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Sink } from '../base/output.ts';
import { interruptibly } from './interrupt.ts';
import { descriptorSink, STDOUT } from './stdio.ts';

/** Lets `write` fill a new file, which takes the place of `path` only if `write` returns true. */
export function replaceFile(path: string, write: (sink: Sink) => boolean): boolean {
  // It may lead to a file that the shell has opened, perhaps to append to it.
  if (path === '/dev/stdout') return write(descriptorSink(STDOUT));
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be replaced, only written to.
  if (existing && !existing.isFile()) return writeTo(path, openSync(path, 'w'), write);

  const destination = followLinks(path);
  // Not the process ID, which runs in two containers may share, nor the file's name, which may be as long as can be.
  const unfinished = join(dirname(destination), `.gfxisa-${Math.random().toString(36).slice(2)}.unfinished`);
  function replace(): boolean {
    const descriptor = concerning(path, () => openSync(unfinished, 'wx', existing?.mode));
    const succeeded = writeTo(path, descriptor, write, existing?.mode);
    if (succeeded) concerning(path, () => renameSync(unfinished, destination));
    return succeeded;
  }
  return interruptibly(replace, () => rmSync(unfinished, { force: true }));
}

/** Also to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

function writeTo(path: string, descriptor: number, write: (sink: Sink) => boolean, mode?: number): boolean {
  const sink = descriptorSink(descriptor);
  try {
    // The umask has taken bits off the mode that the file was opened with.
    if (mode !== undefined && fstatSync(descriptor).mode !== mode) concerning(path, () => fchmodSync(descriptor, mode));
    return write((bytes) => concerning(path, () => sink(bytes)));
  } finally {
    concerning(path, () => closeSync(descriptor));
  }
}

/** Puts the name that the user gave into the error of a system call. */
function concerning<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
}
