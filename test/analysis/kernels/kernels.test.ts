import { readFileSync } from 'node:fs';
import { assemble, breachesOf, occupancy, open } from 'gfxisa';
import { describe, expect, it } from 'vitest';
import { buildCodeObject } from '../../support/code-object-builder.ts';
import { gfxisa, linesOf, save } from '../../support/command.ts';
import { kernelSource } from '../../support/kernel-source.ts';

const SOURCE = kernelSource(
  'gfx900',
  { name: '_Z5smallPf', metadata: { args: [{ '.offset': 0, '.size': 8, '.value_kind': 'global_buffer' }] } },
  { name: 'padded', descriptor: { next_free_vgpr: 129 }, metadata: {} },
  {
    name: 'spills',
    body: ['outer:', 's_nop 0', 'inner:', 'v_nop', 's_cbranch_scc0 inner', 's_cbranch_scc1 outer'],
    descriptor: { next_free_vgpr: 70, private_segment_fixed_size: 32 },
    metadata: { vgpr_count: 70, vgpr_spill_count: 8, reqd_workgroup_size: [16, 16, 1] },
  },
);
save('three.s', SOURCE);
const rows = (line: string) => JSON.parse(gfxisa(`kernels ${line} --json`).stdout);
const names = (line: string) => rows(line).map(({ name }: { name: string }) => name);

describe('kernels', () => {
  it('goes by what the descriptor allocates', () => {
    expect(rows('three.s')).toMatchObject([
      { demangled: 'small(float*)', occupancy: 10, limitedBy: 'hardware', assumed: ['dynamicLds', 'workgroupSize'] },
      { vgprs: 16, allocatedVgprs: 132, mismatched: ['vgprs'], occupancy: 1, toGainWave: { vgprs: 4 } },
      { vgprs: 70, vgprSpills: 8, scratch: 32, occupancy: 3, toGainWave: { vgprs: 6 }, workgroupSize: 256 },
    ]);
    expect(linesOf(gfxisa('kernels three.s').stdout)[2]).toMatch(
      /^16 \(132\) 0 22 0\+\? .* 1\/10 VGPRs \(-4 VGPRs\) gfx900 padded$/,
    );
  });

  it('needs no metadata, and reads old objects', () => {
    expect(rows(save('bare.s', kernelSource('gfx900', { descriptor: { next_free_vgpr: 70 } })))).toMatchObject([
      { vgprs: 72, occupancy: 3 },
    ]);
    expect(rows(save('old.co', buildCodeObject({ processor: 'gfx803', version: 2 })))).toMatchObject([
      { occupancy: 10 },
    ]);
  });

  it('takes the AGPRs from the descriptor where the metadata has none', () => {
    const plan = { descriptor: { next_free_vgpr: 184, accum_offset: 128 }, metadata: { vgpr_count: 184 } };
    expect(rows(save('agprs.s', kernelSource('gfx942', plan)))).toMatchObject([{ vgprs: 184, agprs: 56 }]);
  });

  it('sorts and filters', () => {
    expect(names('three.s --sort occupancy --top 2')).toEqual(['padded', 'spills']);
    expect(names('three.s --limited-by hardware')).toEqual(['_Z5smallPf']);
    expect(names('three.s --kernel small(float')).toEqual(['_Z5smallPf']);
    expect(gfxisa('kernels three.s --sort colour').status).toBe(2);
  });

  it('has details for one kernel', () => {
    expect(rows('three.s --kernel small')[0].arguments).toMatchObject([{ offset: 0, size: 8, kind: 'global_buffer' }]);
    const [{ descriptor, mix }] = rows('three.s --kernel spills');
    expect(descriptor.private_segment_fixed_size).toBe(32);
    expect(mix).toMatchObject({
      instructions: 5,
      loops: [
        { depth: 1, instructions: 4 },
        { depth: 2, units: { VALU: 1, BRANCH: 1 } },
      ],
    });
  });

  it("takes launch values from flags, and else from Triton's file", () => {
    save('t.hsaco', assemble(kernelSource('gfx900', { metadata: {} })));
    save('t.json', `\ufeff${JSON.stringify({ name: 'k', shared: 32768, num_warps: 4 })}`);
    expect(rows('t.hsaco')).toMatchObject([{ dynamicLds: 32768, workgroupSize: 256, assumed: [], occupancy: 2 }]);
    expect(rows('t.hsaco --dynamic-lds 16K --workgroup-size 8x8')).toMatchObject([{ workgroupSize: 64, occupancy: 1 }]);
    save('t.json', JSON.stringify({ shared: '32768' }));
    expect(gfxisa('kernels t.hsaco').stderr).toContain('must be a whole number, not "32768"');
    save('t.json', '{');
    expect(gfxisa('kernels t.hsaco').stderr).toContain('t.json');
  });

  it('holds kernels to a budget, also those that are not shown', () => {
    const { status, stderr } = gfxisa('kernels three.s --min-occupancy 2 --max-vgprs 64 --no-scratch --top 1');
    expect([status, linesOf(stderr)]).toEqual([
      1,
      [
        'gfxisa: over budget: padded (gfx900): occupancy 1 is below 2',
        'gfxisa: over budget: spills (gfx900): 70 VGPRs are more than 64; it uses 32 bytes of scratch',
      ],
    ]);
    expect(gfxisa('kernels three.s --min-occupancy 1').status).toBe(0);
    expect(gfxisa('kernels - --no-scratch --mcpu gfx900', 'v_nonsense').status).toBe(3);
    expect(gfxisa('kernels - --no-scratch --mcpu gfx900', 's_endpgm').status).toBe(3);
    expect(gfxisa('kernels missing.co').status).toBe(1);
  });

  it('reads source with CRLF, a BOM, includes and defined symbols', () => {
    save('size.inc', '.set SIZE, 2 * HALF\n');
    const text = `\ufeff.include "size.inc"\n${kernelSource('gfx900', {}).replace('vgpr 16', 'vgpr SIZE')}`;
    expect(rows(`${save('crlf.s', text.replaceAll('\n', '\r\n'))} -I . -D HALF=20`)).toMatchObject([{ vgprs: 40 }]);
  });
});

it('gives the same from the library', async () => {
  const [object] = (await open(assemble(SOURCE, { format: 'relocatable' }))).codeObjects;
  const [kernel] = object.findKernels('spills');
  const row = await kernel.resources();
  expect({ object: 0, ...row, ...(await kernel.details()) }).toEqual(rows('three.s --kernel spills')[0]);
  expect(breachesOf(row, { noScratch: true })).toHaveLength(1);
  expect(kernel.flow().loops).toHaveLength(2);
  expect(kernel.pressure().vgprs).toHaveLength(5);
  expect(occupancy('mi300x', { vgprs: 128 }).occupancy).toBe(4);
  const bundle = await open(readFileSync('examples/kernels.hipfb'), { mcpu: 'gfx942' });
  const [histogram] = bundle.codeObjects[0].findKernels('histogram');
  expect(histogram.sourceLine(histogram.address)?.file).toMatch(/kernels\.hip$/);
});
