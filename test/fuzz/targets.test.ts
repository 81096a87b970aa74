// The fuzzer's targets, with seeded mutations in place of its search.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setDescriptionLoader } from '../../src/model/descriptions.ts';
import { setTableLoader } from '../../src/model/tables.ts';
import { attempt } from '../../tools/fuzz/attempt.ts';
import { seedsFor, TARGET_NAMES } from '../../tools/fuzz/seeds.ts';
import * as allTargets from '../../tools/fuzz/targets.ts';
import { join, patched, u8, u16, u32, u64 } from '../support/binary.ts';

setTableLoader((name) => readFileSync(`dist/tables/${name}.bin`));
setDescriptionLoader(() => readFileSync('dist/tables/descriptions.txt', 'latin1'));

const targets = { ...allTargets };

const EXTREMES = [
  u8(0),
  u8(1),
  u8(0x1b),
  u8(0x80),
  u16(-1),
  u32(2 ** 31 - 1),
  u32(-1),
  u64(2 ** 53),
  u64(-1),
  join('9'),
];

const mutation = fc.record({
  kind: fc.constantFrom('set', 'set', 'set', 'set', 'copy', 'insert', 'remove'),
  at: fc.nat(),
  from: fc.nat(),
  length: fc.integer({ min: 1, max: 32 }),
  value: fc.oneof(fc.constantFrom(...EXTREMES), fc.nat(255).map(u8)),
});

function mutated(bytes, { kind, at, from, length, value }) {
  const place = at % (bytes.length + 1);
  const piece = kind === 'set' ? value : bytes.subarray(from % (bytes.length + 1)).subarray(0, length);
  if (kind === 'insert') return join(bytes.subarray(0, place), piece, bytes.subarray(place));
  if (kind === 'remove') return join(bytes.subarray(0, place), bytes.subarray(place + length));
  return patched(bytes, place, piece.subarray(0, bytes.length - place));
}

test.each(TARGET_NAMES)(
  '%s takes its seeds, and answers their mutations with an input error at worst',
  async (name) => {
    const seeds = await seedsFor(name);
    expect(seeds.length).toBeGreaterThan(2);
    for (const seed of seeds) await targets[name](seed);
    const inputs = fc.tuple(fc.nat(seeds.length - 1), fc.array(mutation, { minLength: 1, maxLength: 4 }));
    const survives = fc.asyncProperty(fc.noBias(inputs), ([seed, mutations]) =>
      attempt(() => targets[name](mutations.reduce(mutated, seeds[seed]))),
    );
    await fc.assert(survives, { numRuns: 250, seed: 1, endOnFailure: true });
  },
);
