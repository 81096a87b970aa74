// Runs the page's requests. A method that is an async generator answers in parts, and others may run between them.
import type { Cancellation, Reply, Request } from '../protocol.ts';
import { messageOf } from './errors.ts';
import * as methods from './methods.ts';
import { loadTablesFromBundle } from './packed.ts';

/** Parts are sent in batches, since the page draws anew for each message. */
const MAX_BATCH_MILLISECONDS = 200;

const running = new Set<number>();

function send(reply: Reply): void {
  postMessage(reply);
}

/** Lets waiting requests in. A timer would do so too, but only after some milliseconds. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

async function run({ id, method, args }: Request): Promise<unknown> {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every method is needed
  const result = await (methods[method] as (...args: readonly unknown[]) => unknown)(...args);
  if (!(result instanceof Object && Symbol.asyncIterator in result)) return result;
  const start = performance.now();
  let parts: unknown[] = [];
  let due = 0;
  for await (const part of result as AsyncIterable<unknown>) {
    parts.push(part);
    if (performance.now() < due) continue;
    send({ id, parts });
    parts = [];
    // The first parts go out soon, as the page answers them by asking for a listing.
    due = performance.now() + Math.min(performance.now() - start, MAX_BATCH_MILLISECONDS);
    await pause();
    if (!running.has(id)) return undefined;
  }
  if (parts.length > 0) send({ id, parts });
  return undefined;
}

loadTablesFromBundle();
addEventListener('message', async ({ data }: MessageEvent<Request | Cancellation>) => {
  if ('cancel' in data) return void running.delete(data.cancel);
  const { id } = data;
  running.add(id);
  try {
    send({ id, result: await run(data) });
  } catch (error) {
    send({ id, error: messageOf(error) });
  }
  running.delete(id);
});
