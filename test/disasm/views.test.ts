import { expect, it } from 'vitest';
import { EXAMPLE, gfxisa, save, textsOf } from '../support/command.ts';
import { kernelSource } from '../support/kernel-source.ts';

const body = [
  'v_mov_b32 v1, 0',
  'again:',
  '.file 1 "k.c"',
  '.loc 1 7 2',
  'v_add_u32 v1, v0, v1',
  's_cbranch_scc0 again',
];
save('loop.s', kernelSource('gfx900', { body }));

it('shows the pressure on each line, and marks the peak', () => {
  const { stdout } = gfxisa('disasm loop.s --live');
  expect(stdout).toContain('peak of 2 VGPRs at 0x0');
  expect(textsOf(stdout).slice(-2)).toEqual(['> 2v 0s s_cbranch_scc0 again', '0v 0s s_endpgm']);
});

it('gives source its own lines, or those of .loc', () => {
  const [first, second] = JSON.parse(gfxisa('disasm loop.s --lines --live --json').stdout);
  expect(first).toMatchObject({ source: { file: 'loop.s', line: 7 }, live: { vgprs: 2, peak: true } });
  expect(second.source).toEqual({ file: 'k.c', line: 7, column: 2 });
  expect(gfxisa('disasm - --lines', EXAMPLE).stderr).toContain('no source lines');
});

it('gives the blocks to Graphviz, and as JSON', () => {
  const edges = gfxisa('disasm loop.s --cfg').stdout.match(/f1_\d -> f1_\d/g);
  expect(edges).toEqual(['f1_0 -> f1_1', 'f1_1 -> f1_2', 'f1_1 -> f1_1']);
  expect(JSON.parse(gfxisa('disasm loop.s --cfg --json').stdout)).toMatchObject([
    { name: 'k', blocks: [{ next: 1 }, { next: 2, taken: 1, loop: 0 }, { exit: 'end' }], loops: [{ header: 1 }] },
  ]);
});

it('keeps a name as text in a graph', () => {
  const { stdout } = gfxisa('disasm - --cfg --mcpu gfx900', '.type "a\\"]&lt;",@function\n"a\\"]&lt;": s_endpgm');
  expect(stdout).toContain('\\"]&amp;lt;\\l"');
});

it('shows the views of bare code', () => {
  const code = new Uint8Array(Uint32Array.of(0x7e020300, 0xbf810000).buffer);
  expect(textsOf(gfxisa('disasm - --raw --live --mcpu gfx900', code).stdout)[0]).toBe('> 1v 0s v_mov_b32_e32 v1, v0');
  expect(gfxisa('disasm - --raw --cfg --mcpu gfx900', new Uint8Array()).stdout).toMatch(/^digraph.*}\n$/s);
});
