// The fuzzer's targets, with seeded mutations in place of its search.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt } from '../../tools/fuzz/attempt.ts';
import { seedsFor, TARGET_NAMES } from '../../tools/fuzz/seeds.ts';
import * as allTargets from '../../tools/fuzz/targets.ts';
import { mutationsOf } from '../support/mutations.ts';
import { runs } from '../support/sweeps.ts';

const targets = { ...allTargets };

test.each(TARGET_NAMES)(
  '%s takes its seeds, and answers their mutations with an input error at worst',
  async (name) => {
    const seeds = await seedsFor(name);
    expect(seeds.length).toBeGreaterThan(2);
    for (const seed of seeds) await targets[name](seed);
    const survives = fc.asyncProperty(mutationsOf(seeds), (input) => attempt(() => targets[name](input)));
    await fc.assert(survives, { numRuns: runs(250), seed: 1, endOnFailure: true });
  },
);
