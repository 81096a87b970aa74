import fc from 'fast-check';
import { expect, it } from 'vitest';
import { occupancyOf } from '../../src/model/occupancy.ts';
import { PROCESSORS, processorNamed } from '../../src/model/processors.ts';
import { runs } from '../support/sweeps.ts';

it.each([
  ['gfx900', { vgprs: 24 }, 10, 'hardware', null],
  ['gfx900', { vgprs: 65 }, 3, 'vgprs', { vgprs: 1 }],
  ['gfx900', { sgprs: 102 }, 7, 'sgprs', { sgprs: 2 }],
  ['gfx700', { sgprs: 60 }, 8, 'sgprs', { sgprs: 4 }],
  ['gfx900', { workgroupSize: 128 }, 8, 'workgroupSize', null],
  ['gfx942', { vgprs: 104, lds: 16384, workgroupSize: 256 }, 4, 'lds', { lds: 3277, vgprs: 8 }],
  ['gfx942', { lds: 65537 }, 0, 'lds', { lds: 1 }],
  ['gfx942', { vgprs: 256, workgroupSize: 1024 }, 0, 'vgprs', { vgprs: 128 }],
  ['gfx1100', { waveSize: 32, vgprs: 97 }, 12, 'vgprs', { vgprs: 1 }],
  ['gfx1030', { waveSize: 32, lds: 40000, workgroupSize: 64 }, 2, 'lds', { lds: 13786 }],
  ['gfx1030', { waveSize: 32, lds: 40000, workgroupSize: 64, cuMode: true }, 1, 'lds', { lds: 7232 }],
] as const)('%s with %o', (name, demands, occupancy, limitedBy, toGainWave) => {
  const processor = processorNamed(name) ?? expect.unreachable();
  expect(occupancyOf(processor, { waveSize: 64, ...demands })).toEqual({ occupancy, limitedBy, toGainWave });
});

it('gains a wave with the savings that it names, and with no less', () => {
  const amounts = fc.record({ vgprs: fc.nat(256), sgprs: fc.nat(102), lds: fc.nat(70000) });
  const sizes = fc.option(fc.integer({ min: 1, max: 1024 }), { nil: undefined });
  const property = fc.property(fc.constantFrom(...PROCESSORS), amounts, sizes, (processor, used, workgroupSize) => {
    const at = (demands: object) =>
      occupancyOf(processor, { waveSize: processor.defaultWaveSize, workgroupSize, ...demands });
    const { occupancy, toGainWave } = at(used);
    const saved = Object.entries(toGainWave ?? {}).map(([key, less]) => [key, used[key as 'lds'] - less] as const);
    const reduced = { ...used, ...Object.fromEntries(saved) };
    if (toGainWave) expect(at(reduced).occupancy).toBeGreaterThan(occupancy);
    for (const [key, amount] of saved) expect(at({ ...reduced, [key]: amount + 1 }).occupancy).toBe(occupancy);
  });
  fc.assert(property, { seed: 1, numRuns: runs(2000) });
});
