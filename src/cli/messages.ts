import { getSystemErrorMap } from 'node:util';
import { InputError, UsageError } from '../base/errors.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { errorCode, STDERR, writeText } from '../node/stdio.ts';

/** A gate, such as `check`, keeps 1 for what it finds, and has 3 for input that it cannot read. */
export const EXIT = { fine: 0, badInput: 1, failed: 1, wrongUsage: 2, unreadable: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** A fault whose message is complete, with its own position and caret. */
export class DescribedError extends Error {}

export function warn(message: string): void {
  writeText(STDERR, `gfxisa: warning: ${terminalSafe(message)}\n`);
}

/** Says what went wrong, without a stack trace. `command` is what to ask for help: `gfxisa disasm`. */
export function reportFailure(error: unknown, command: string, isGate = false): ExitStatus {
  // A gate that was cut off has not passed.
  if (errorCode(error) === 'EPIPE') return isGate ? EXIT.failed : EXIT.fine;
  const isUsage = error instanceof UsageError;
  const advice = isUsage ? `Try '${command} --help'.\n` : '';
  writeText(STDERR, error instanceof DescribedError ? error.message : `gfxisa: error: ${explain(error)}\n${advice}`);
  return isUsage ? EXIT.wrongUsage : isGate ? EXIT.unreadable : EXIT.badInput;
}

function explain(error: unknown): string {
  if (error instanceof InputError || error instanceof UsageError) return terminalSafe(error.message);
  const { errno, path, syscall } = error as NodeJS.ErrnoException;
  const cause = errno && getSystemErrorMap().get(errno)?.[1];
  return terminalSafe(cause ? `${path ?? `cannot ${syscall}`}: ${cause}` : `internal error: ${error}`);
}
