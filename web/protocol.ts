// The messages between the page and its worker.
import type * as methods from './worker/methods.ts';

export type Methods = typeof methods;

export interface Request {
  readonly id: number;
  readonly method: keyof Methods;
  readonly args: readonly unknown[];
}

/** The page has lost interest in a method that answers in parts. */
export interface Cancellation {
  readonly cancel: number;
}

/** Any number of batches of parts, and then a result or an error. */
export type Reply = { readonly id: number } & ({ parts: readonly unknown[] } | { result: unknown } | { error: string });
