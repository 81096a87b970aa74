// Settings of V8 for a process that does one job. Much of its run is warming up, beside a compiler that competes with it.

/** The module takes as long to load as a small job takes to run. */
function setFlag(flag: string): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}

/** Smaller units of optimized code are ready sooner. */
export function shortenWarmUp(): void {
  setFlag('--max-inlined-bytecode-size-cumulative=200');
}

/** For a job with few hot loops, which should not wait behind functions that are only warm. */
export function optimizeOnlyHotCode(): void {
  // A peeled loop is compiled twice.
  setFlag('--no-turbo-loop-peeling');
  // The V8 of later versions of Node has another tier for warm code, and complains of this flag.
  if (process.versions.v8.startsWith('11.')) setFlag('--interrupt-budget=200000');
}

/** For a job with no hot loop, most of whose objects live to its end. */
export function expectManyRecords(): void {
  setFlag('--no-turbo-inlining');
  setFlag('--semi-space-growth-factor=16');
}
