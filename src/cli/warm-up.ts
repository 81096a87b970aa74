// Settings of V8 for a process that does one job. Much of its run is warming up, beside a compiler that competes with it.
import { setFlagsFromString } from 'node:v8';

/** Smaller units of optimized code are ready sooner. */
export function shortenWarmUp(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}

/** For a job with few hot loops, which should not wait behind functions that are only warm. */
export function optimizeOnlyHotCode(): void {
  // The V8 of later versions of Node has another tier for warm code, and complains of this flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=200000');
}

/** For a job with no hot loop, most of whose objects live to its end. */
export function expectManyRecords(): void {
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--semi-space-growth-factor=16');
}
