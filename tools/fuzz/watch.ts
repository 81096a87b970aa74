// Runs inside the fuzzer. It keeps one input for each kind of fault and goes on, so that one run finds many.
import { appendFileSync, writeFileSync } from 'node:fs';
import { loadTablesFromDisk } from '../../src/node/tables.ts';
import { attempt } from './attempt.ts';

/** Far above what any input of a few kilobytes needs, even instrumented. */
const MOST_CPU_SECONDS = 5;
const MOST_GROWTH_BYTES = 2 ** 28;

function kindOf(error: unknown): string {
  const [message, ...frames] = String((error as Error)?.stack ?? error).split('\n');
  return [message.replace(/\d+/g, 'N'), ...frames.slice(0, 2)].join('\n');
}

export function watched(target: (bytes: Uint8Array) => unknown, folder: string): (data: Uint8Array) => Promise<void> {
  loadTablesFromDisk();
  const kinds = new Set<string>();
  function keep(kind: string, input: Uint8Array): void {
    if (kinds.has(kind)) return;
    const path = `${folder}/fault-${process.pid}-${kinds.add(kind).size}`;
    writeFileSync(path, input);
    appendFileSync(`${folder}/log`, `${path}\n${kind}\n`);
  }
  return async (data) => {
    const before = process.resourceUsage();
    await attempt(() => target(new Uint8Array(data))).catch((error) => keep(kindOf(error), data));
    const after = process.resourceUsage();
    const seconds = Math.floor((after.userCPUTime - before.userCPUTime) / 1e6);
    const growth = (after.maxRSS - before.maxRSS) * 1024;
    if (seconds >= MOST_CPU_SECONDS) keep(`it took ${seconds} s`, data);
    if (growth > MOST_GROWTH_BYTES) keep(`memory grew by ${growth} bytes`, data);
  };
}
