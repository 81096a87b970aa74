import { setFlagsFromString } from 'node:v8';

/** For a process that does one job. Much of its run is warming up, which smaller units of optimized code shorten. */
export function shortenWarmUp(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}
