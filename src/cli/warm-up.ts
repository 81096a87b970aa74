import { setFlagsFromString } from 'node:v8';

/** For a process that does one job. Much of its run is warming up, which smaller units of optimized code shorten. */
export function shortenWarmUp(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}

/** For a job with no hot loop, most of whose objects live to its end. */
export function expectManyRecords(): void {
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--semi-space-growth-factor=16');
}
