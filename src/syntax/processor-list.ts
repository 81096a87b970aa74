import type { Processor } from '../model/processors.ts';
import { processorsAtHand } from '../model/tables.ts';

/** Names processors in a few words, with each run of three or more neighbours as a range. */
export function processorList(processors: readonly Processor[]): string {
  const all = processorsAtHand();
  const runs: Processor[][] = [];
  for (const processor of processors) {
    const run = runs.at(-1);
    if (run && all.indexOf(run.at(-1) as Processor) + 1 === all.indexOf(processor)) run.push(processor);
    else runs.push([processor]);
  }
  return runs
    .flatMap((run) => (run.length > 2 ? `${run[0].name} to ${run.at(-1)?.name}` : run.map(({ name }) => name)))
    .join(', ');
}
