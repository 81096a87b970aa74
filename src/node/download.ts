import { InputError } from '../base/errors.ts';

/** How long a server may send nothing. */
const PATIENCE_MS = 30_000;

/** Follows redirects, and stops at `limit` bytes. */
export async function download(url: string, limit: number): Promise<Uint8Array> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error('the server stopped answering')), PATIENCE_MS);
  try {
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of response.body ?? []) {
      timer.refresh();
      size += piece.length;
      if (size > limit) throw new Error(`it has more than ${limit >> 20} MB`);
      pieces.push(piece);
    }
    return Buffer.concat(pieces);
  } catch (error) {
    const { message, cause } = error as Error;
    throw new InputError(`cannot download ${url}: ${(cause as Error | undefined)?.message || message}`);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}
