import {
  closeSync,
  fchmodSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { windowsDevice } from './devices.ts';
import { holdingSignals, stopIfSignalled } from './signals.ts';
import { descriptorSink, STDOUT } from './stdio.ts';
import { unfinishedBeside } from './unfinished.ts';

/** How much is written before a signal is looked for. */
const STEP_BYTES = 1 << 22;
const OPEN_DESCRIPTOR = /^\/(dev\/stderr|(dev|proc\/(self|\d+))\/fd\/\d+)$/;

/**
 * Fills a new file, which takes the place of `path` once it is whole. After a failure or a signal, the old file is as it
 * was and the new one is gone. A replaced file keeps its mode; `modeIfNew` is for any other.
 */
export async function saveFile(
  path: string,
  contents: Uint8Array | Iterable<Uint8Array>,
  modeIfNew?: number,
): Promise<void> {
  const pieces = contents instanceof Uint8Array ? [contents] : contents;
  // These may lead to a file that our caller has opened, perhaps to append to it, and that need have no name.
  if (path === '/dev/stdout') return writePieces(path, STDOUT, pieces);
  if (OPEN_DESCRIPTOR.test(path)) return fill(path, openSync(path, 'a'), pieces);
  const device = process.platform === 'win32' && windowsDevice(path);
  if (device) return fill(path, openSync(device, 'w'), pieces);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new InputError(`${path}: is a folder, not a file`);
  // A device or a pipe cannot be replaced, only written to.
  if (existing && !existing.isFile()) return fill(path, openSync(path, 'w'), pieces);

  const destination = followLinks(path);
  const unfinished = unfinishedBeside(destination);
  const mode = existing?.mode ?? modeIfNew;
  return holdingSignals(async () => {
    const descriptor = concerning(path, () => openSync(unfinished, 'wx', mode));
    try {
      await fill(path, descriptor, pieces, mode);
      await stopIfSignalled();
      concerning(path, () => renameSync(unfinished, destination));
    } catch (error) {
      rmSync(unfinished, { force: true });
      throw error;
    }
  });
}

/** With the folders above it. Windows refuses to make a drive's root, though it exists. */
export function makeFolder(path: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) mkdirSync(path, { recursive: true });
  else if (!existing.isDirectory()) throw new InputError(`${path}: is not a folder`);
}

/** Also to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

async function fill(path: string, descriptor: number, pieces: Iterable<Uint8Array>, mode?: number): Promise<void> {
  try {
    // The umask may have taken bits off the mode that the file was opened with.
    if (mode !== undefined && mode & ~fstatSync(descriptor).mode) concerning(path, () => fchmodSync(descriptor, mode));
    await writePieces(path, descriptor, pieces);
  } finally {
    concerning(path, () => closeSync(descriptor));
  }
}

async function writePieces(path: string, descriptor: number, pieces: Iterable<Uint8Array>): Promise<void> {
  const sink = descriptorSink(descriptor);
  let sinceLook = 0;
  for (const piece of pieces) {
    concerning(path, () => sink(piece));
    sinceLook += piece.length;
    if (sinceLook < STEP_BYTES) continue;
    sinceLook = 0;
    await stopIfSignalled();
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
