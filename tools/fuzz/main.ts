// Fuzzes parsers with Jazzer.js: npx tsx tools/fuzz/main.ts SECONDS [TARGET…]. Status 1 means that it found a fault.

import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { useBuiltData } from '../built-data.ts';
import { seedsFor, TARGET_NAMES, type TargetName } from './seeds.ts';

const HERE = import.meta.dirname;
const WORK = `${HERE}/work`;
const JAZZER = `${HERE}/node_modules/@jazzer.js/core/dist/cli.js`;
const HANG_MILLISECONDS = 60_000;
const MOST_MEGABYTES = 3072;

/** The target with only the code that it needs, which is all that the fuzzer then instruments. */
function bundle(name: TargetName, faults: string): string {
  const outfile = `${WORK}/bundles/${name}.cjs`;
  const contents = `import { ${name} } from './targets.ts';
    import { watched } from './watch.ts';
    export const fuzz = watched(${name}, ${JSON.stringify(faults)});`;
  const define = { 'import.meta.dirname': '__dirname' };
  buildSync({
    stdin: { contents, resolveDir: HERE },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    define,
  });
  return outfile;
}

/** The number of faults. The corpus stays, so a later run goes on from where this one ends. */
async function fuzz(name: TargetName, seconds: number): Promise<number> {
  const [corpus, faults, log] = ['corpus', 'faults', 'log'].map((part) => `${WORK}/${name}/${part}`);
  rmSync(faults, { recursive: true, force: true });
  for (const folder of [corpus, faults]) mkdirSync(folder, { recursive: true });
  for (const [index, seed] of (await seedsFor(name)).entries()) writeFileSync(`${corpus}/seed-${index}`, seed);
  const jazzer = [bundle(name, faults), corpus, '--disableBugDetectors=.*', `--timeout=${HANG_MILLISECONDS}`];
  const engine = [`-max_total_time=${seconds}`, `-rss_limit_mb=${MOST_MEGABYTES}`, `-artifact_prefix=${faults}/`];
  const descriptor = openSync(log, 'w');
  const { status } = spawnSync('node', [JAZZER, ...jazzer, '--', ...engine, '-print_final_stats=1'], {
    cwd: HERE,
    stdio: ['ignore', descriptor, descriptor],
  });
  closeSync(descriptor);
  const runs = /number_of_executed_units: (\d+)/.exec(readFileSync(log, 'utf8'))?.[1] ?? 'no';
  const count = readdirSync(faults).filter((file) => !/^(log|slow-unit)/.test(file)).length;
  console.log(`${name}: ${runs} runs, ${count} faults${status ? `; the fuzzer stopped early, see ${log}` : ''}`);
  return count || Number(status !== 0);
}

const [seconds = '300', ...names] = process.argv.slice(2);
useBuiltData();
cpSync('dist/tables', `${WORK}/tables`, { recursive: true });
for (const name of names.length > 0 ? (names as TargetName[]) : TARGET_NAMES) {
  if (await fuzz(name, Number(seconds))) process.exitCode = 1;
}
