// Looks for time that grows faster than the input, which small inputs never show: it repeats a piece of a seed until
// the input is large. npx tsx tools/fuzz/pump.ts ROUNDS TARGET…
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { textOf } from '../../src/base/bytes.ts';
import { setDescriptionLoader } from '../../src/model/descriptions.ts';
import { join } from '../../test/support/binary.ts';
import { attempt } from './attempt.ts';
import { seedsFor, type TargetName } from './seeds.ts';
import * as allTargets from './targets.ts';

setDescriptionLoader(() => readFileSync('dist/tables/descriptions.txt', 'latin1'));

const targets = { ...allTargets };
const FOLDER = `${import.meta.dirname}/work/pumped`;
const SIZE = 20_000;
/** An input this many times as large may take twice that many times as long. */
const GROWTH = 4;
const NEGLIGIBLE_MILLISECONDS = 60;

const below = (limit: number): number => Math.floor(Math.random() * limit);

async function millisecondsFor(name: TargetName, input: Uint8Array): Promise<number> {
  const before = process.cpuUsage();
  await attempt(() => targets[name](input));
  return process.cpuUsage(before).user / 1000;
}

async function pump(name: TargetName, seed: Uint8Array, path: string): Promise<void> {
  const at = below(seed.length);
  const piece = seed.subarray(at, at + 1 + below(2 ** below(7)));
  // What follows decides whether a pattern fails, and has to go back.
  const rest = [seed.subarray(at), join('!'), seed.subarray(at + below(40))][below(3)];
  const inputOf = (size: number): Uint8Array =>
    join(seed.subarray(0, at), Buffer.alloc(size - (size % piece.length), piece), rest);
  let fault: unknown;
  try {
    const small = await millisecondsFor(name, inputOf(SIZE));
    const large = small < NEGLIGIBLE_MILLISECONDS ? 0 : await millisecondsFor(name, inputOf(GROWTH * SIZE));
    if (large > 2 * GROWTH * small) fault = `${Math.round(small)} ms, then ${Math.round(large)} ms`;
  } catch (error) {
    fault = error;
  }
  if (fault === undefined) return;
  writeFileSync(path, inputOf(GROWTH * SIZE));
  console.log(
    `${path}: ${JSON.stringify(textOf(piece))} after ${JSON.stringify(textOf(seed.subarray(0, at).slice(-30)))}: ${fault}`,
  );
  process.exitCode = 1;
}

const [rounds, ...names] = process.argv.slice(2);
mkdirSync(FOLDER, { recursive: true });
for (const name of names as TargetName[]) {
  const seeds = await seedsFor(name);
  for (let round = 0; round < Number(rounds); round++)
    await pump(name, seeds[below(seeds.length)], `${FOLDER}/${name}-${round}`);
}
