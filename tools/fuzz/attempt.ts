import { InputError, UsageError } from '../../src/base/errors.ts';

/** Runs a step that may refuse its input. Any other exception is a fault, and passes. */
export async function attempt(step: () => unknown): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof InputError || error instanceof UsageError)) throw error;
  }
}
