// A signal ends the process at once, which would strand a half-written file, unless it has a listener. Listeners run
// only between turns of the event loop, so work that holds signals must be made of short steps.

/** With the numbers that a shell adds to 128. */
const ENDING_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 } as const;
type EndingSignal = keyof typeof ENDING_SIGNALS;

let isHolding = false;
let held: EndingSignal | undefined;

function hold(signal: EndingSignal): void {
  held ??= signal;
}

/** The event loop has polled for signals by the second of two turns, wherever in it the first was asked for. */
function receiveSignals(): Promise<void> {
  return new Promise((resume) => setImmediate(() => setImmediate(resume)));
}

/** Throws if a signal is waiting, so that the work unwinds and cleans up as after any failure. */
export async function stopIfSignalled(): Promise<void> {
  await receiveSignals();
  if (held) throw new Error(`stopped by ${held}`);
}

/**
 * Keeps Ctrl-C and its kin from ending the process until `work` has ended or called `stopIfSignalled`. Node drops a
 * signal that comes in the microseconds in which it lets go, so a series of files belongs in one call.
 */
export async function holdingSignals<Result>(work: () => Promise<Result>): Promise<Result> {
  if (isHolding) return work();
  const signals = Object.keys(ENDING_SIGNALS);
  isHolding = true;
  for (const signal of signals) process.on(signal, hold);
  try {
    return await work();
  } finally {
    await receiveSignals();
    for (const signal of signals) process.off(signal, hold);
    isHolding = false;
    if (held) endBy(held);
  }
}

function endBy(signal: EndingSignal): never {
  // Windows cannot send most signals, and the first process of a container ignores its own.
  if (process.platform !== 'win32') process.kill(process.pid, signal);
  process.exit(128 + ENDING_SIGNALS[signal]);
}
