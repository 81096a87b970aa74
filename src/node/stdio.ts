// Standard streams by descriptor: `process.stdout` takes milliseconds to set up, and buffers without limit.
import { fstatSync, statSync, writeSync } from 'node:fs';
import type { Sink } from '../base/output.ts';

export const STDOUT = 1;
export const STDERR = 2;

const RETRY_MILLISECONDS = 0.2;

export function errorCode(error: unknown): string | undefined {
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  // That is what Windows calls a closed pipe.
  return code === 'EOF' && syscall === 'write' ? 'EPIPE' : code;
}

/** Writes everything. Where standard error takes no more, its messages are dropped: there is nowhere left to say so. */
export function descriptorSink(descriptor: number): Sink {
  return descriptor === STDERR ? tolerating(() => true, patientSink(STDERR)) : patientSink(descriptor);
}

/** Standard output for a command whose result is a file. A reader that goes away must not stop the work. */
export function noticeSink(): Sink {
  return tolerating((error) => errorCode(error) === 'EPIPE', patientSink(STDOUT));
}

function tolerating(isHarmless: (error: unknown) => boolean, sink: Sink): Sink {
  return (bytes) => {
    try {
      sink(bytes);
    } catch (error) {
      if (!isHarmless(error)) throw error;
    }
  };
}

/** Waits where the descriptor is a non-blocking pipe that is full. */
function patientSink(descriptor: number): Sink {
  if (process.platform === 'win32' && descriptor <= STDERR && isTerminal(descriptor)) return consoleSink(descriptor);
  return (bytes) => {
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(descriptor, bytes, written);
      } catch (error) {
        if (errorCode(error) !== 'EAGAIN') throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
      }
    }
  };
}

/** A Windows console reads plain writes in its own code page. Node's streams give it Unicode, and colours. */
function consoleSink(descriptor: number): Sink {
  const stream = descriptor === STDERR ? process.stderr : process.stdout;
  return (bytes) => void stream.write(Buffer.from(bytes));
}

export function writeText(descriptor: number, text: string): void {
  descriptorSink(descriptor)(Buffer.from(text));
}

export function isTerminal(descriptor: number): boolean {
  // node:tty loads all of node:net, so it is asked only about devices that may be terminals.
  const stats = fstatSync(descriptor);
  if (!stats.isCharacterDevice() || stats.rdev === statSync('/dev/null', { throwIfNoEntry: false })?.rdev) return false;
  return process.getBuiltinModule('node:tty').isatty(descriptor);
}
