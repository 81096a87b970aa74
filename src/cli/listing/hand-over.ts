import { loadBundle } from '../../node/bundles.ts';
import type { ExitStatus } from '../messages.ts';

/** Runs a command anew in a larger bundle, so that a plain listing does not load what only some flags need. */
export function handOver(bundle: string, args: readonly string[]): Promise<ExitStatus> {
  return loadBundle<{ run(args: readonly string[]): Promise<ExitStatus> }>(bundle).run(args);
}
