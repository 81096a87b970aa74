import { Script } from 'node:vm';
import { errorCode } from './stdio.ts';

const WORK = 'gfxisa.work';

/**
 * As `try { work } finally { cleanUp }`, but it also cleans up on Ctrl-C, which then takes its usual course. A signal's
 * listener would not run before synchronous work has ended; only a script can be stopped in the middle.
 */
export function interruptibly<Result>(work: () => Result, cleanUp: () => void): Result {
  let wasInterrupted = false;
  Reflect.set(globalThis, Symbol.for(WORK), work);
  try {
    return new Script(`this[Symbol.for('${WORK}')]()`).runInThisContext({ breakOnSigint: true, displayErrors: false });
  } catch (error) {
    wasInterrupted = errorCode(error) === 'ERR_SCRIPT_EXECUTION_INTERRUPTED';
    throw error;
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(WORK));
    cleanUp();
    if (wasInterrupted) process.kill(process.pid, 'SIGINT');
  }
}
