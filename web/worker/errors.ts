import { InputError, UsageError } from '../../src/base/errors.ts';
import { terminalSafe } from '../../src/base/safe-text.ts';

export function messageOf(error: unknown): string {
  const isForUsers = error instanceof InputError || error instanceof UsageError;
  return terminalSafe(isForUsers ? error.message : `internal error: ${error}`);
}
