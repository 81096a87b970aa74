// The page's line to its worker, where the library runs.
import workerSource from 'explorer:worker';
import type { Cancellation, Methods, Reply, Request } from '../protocol.ts';

type Answer<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;
type PartOf<Name extends keyof Methods> = Answer<Name> extends AsyncGenerator<infer Part> ? Part : never;

// From a blob, since a page on file:// may not start a worker from a file.
const worker = new Worker(URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' })));
const listeners = new Map<number, (reply: Reply) => void>();
let lastId = 0;
let failure: string | undefined;

worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => listeners.get(data.id)?.(data));
worker.addEventListener('error', ({ message = 'the policy of this host keeps the page from starting its worker' }) => {
  failure = message;
  for (const [id, listener] of listeners) listener({ id, error: message });
});

/**
 * A line of work in which only the latest job matters, such as showing what is selected. Once another job has started,
 * the requests of the one before never settle, so that its code cannot draw over newer results.
 */
export class Jobs {
  readonly #report: (message: string) => void;
  #latest: AbortController | undefined;

  constructor(report: (message: string) => void) {
    this.#report = report;
  }

  start(work: (job: Job) => unknown): void {
    this.cancel();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    (async () => work(new Job(signal)))().catch((error: Error) => signal.aborted || this.#report(error.message));
  }

  cancel(): void {
    this.#latest?.abort();
  }
}

export class Job {
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  ask<Name extends keyof Methods>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>> {
    return this.#send(method, args, () => {}) as Promise<Answer<Name>>;
  }

  async stream<Name extends keyof Methods>(
    method: Name,
    args: Parameters<Methods[Name]>,
    take: (parts: readonly PartOf<Name>[]) => void,
  ): Promise<void> {
    await this.#send(method, args, take as (parts: readonly unknown[]) => void);
  }

  #send(method: keyof Methods, args: readonly unknown[], take: (parts: readonly unknown[]) => void): Promise<unknown> {
    const id = ++lastId;
    const signal = this.#signal;
    const cancel = (): void => {
      listeners.delete(id);
      worker.postMessage({ cancel: id } satisfies Cancellation);
    };
    return new Promise((resolve, reject) => {
      if (signal.aborted) return;
      if (failure) throw new Error(failure);
      signal.addEventListener('abort', cancel);
      listeners.set(id, (reply) => {
        if ('parts' in reply) return take(reply.parts);
        listeners.delete(id);
        signal.removeEventListener('abort', cancel);
        if ('error' in reply) reject(new Error(reply.error));
        else resolve(reply.result);
      });
      worker.postMessage({ id, method, args } satisfies Request);
    });
  }
}

/** For a request that nothing replaces. */
export const anytime: Job = new Job(new AbortController().signal);
