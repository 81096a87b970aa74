import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { target } from '../../src/api/target.ts';
import { MAX_GRAPH_BLOCKS } from '../../src/base/limits.ts';
import { kindOfToken, tokenPattern } from '../../src/syntax/highlight.ts';
import { CodeModel } from '../../web/page/kernels/code-model.ts';
import {
  analyseFunction,
  findUses,
  inspectInFunction,
  layOutGraph,
  listFunction,
  relaunch,
} from '../../web/worker/methods.ts';
import { sourceOf } from '../../web/worker/sources.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { kernelSource } from '../support/kernel-source.ts';
import { runs } from '../support/sweeps.ts';
import { functionsIn, open } from './support.ts';

const BUNDLE = readFileSync('examples/kernels.hipfb');
const SIZE = { width: 100, line: 10, frame: 20 };

async function only(processor, words) {
  const [row] = await functionsIn(buildCodeObject({ processor, functions: [{ name: 'code', words }] }));
  return row;
}
const written = (processor, lines) => only(processor, [...target(processor).encode(lines.join('\n'))]);

/** Each row with the address that its own text gives. */
function rowsOf(place) {
  const model = new CodeModel(listFunction(place));
  const lines = new TextDecoder().decode(model.listing.text).split('\n');
  return Array.from({ length: model.rows }, (_, row) => {
    const line = model.line(row);
    return { ...line, address: model.addressOf(line.index), printed: /\/\/ (\w+):/.exec(lines[row])?.[1] };
  });
}

test.each(['gfx942', 'gfx1100'])('on %s, each register leads to the instruction that it is in', async (name) => {
  const functions = await functionsIn(BUNDLE, name);
  expect(functions).toHaveLength(6);
  for (const place of functions) {
    for (const { text, index } of rowsOf(place)) {
      for (const { 0: token, groups } of text.matchAll(tokenPattern())) {
        if (!['vector', 'scalar'].includes(kindOfToken(groups))) continue;
        expect(
          findUses(place, token, index).uses.map((use) => use.index),
          text,
        ).toContain(index);
      }
    }
  }
});

test('in any words, rows agree with their addresses, and all views of them work', async () => {
  const word = fc.oneof(
    fc.constant(0),
    fc.nat(0xffffffff),
    fc.integer({ min: -6, max: 6 }).map((to) => 0xbf840000 + (to & 0xffff)),
  );
  const property = fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 40, size: 'max' }), async (words) => {
    const place = await only('gfx900', words);
    const rows = rowsOf(place).filter(({ printed }) => printed);
    for (const { address, printed, words } of rows) {
      expect(address).toBe(Number.parseInt(printed, 16));
      expect(inspectInFunction(place, address - listFunction(place).address).words.join(' ')).toBe(words);
    }
    const { pressure } = await analyseFunction(place);
    expect(layOutGraph(place, 0, SIZE).blocks.at(-1).end).toBe(pressure.vectors.length);
  });
  await fc.assert(property, { seed: 1, numRuns: runs(40) });
});

test('a register is looked for in the bank that its instruction uses', async () => {
  const place = await written('gfx1250', ['v_mov_b32 v1, 0', 's_set_vgpr_msb 64', 'v_mov_b32 v1, 0']);
  expect(findUses(place, 'v1', 0)).toMatchObject({ name: 'v1', uses: [{ index: 0, writes: true }] });
  expect(findUses(place, 'v1', 2)).toMatchObject({ name: 'v257', uses: [{ index: 2, writes: true }] });
});

test('an arrow goes from its branch to the label, and a search goes round the ends', async () => {
  const model = new CodeModel(
    listFunction(await written('gfx900', ['s_nop 0', 's_nop 1', 's_cbranch_scc0 -2', 's_endpgm'])),
  );
  expect(model.listing.arrows).toEqual([{ from: 3, to: 1, lane: 0 }]);
  const found = [
    model.find('S_NOP', 1, false),
    model.find('s_nop', 3, false),
    model.find('endpgm', 0, true),
    model.find('v_', 0, false),
  ];
  expect(found).toEqual([2, 0, 4, undefined]);
});

test('the graph of a large function holds the blocks around an instruction', async () => {
  const place = await written('gfx900', [...Array(1000).fill('s_cbranch_scc0 0'), 's_endpgm']);
  const { blocks, total } = layOutGraph(place, 600, SIZE);
  expect([total, blocks.length, blocks[0].isCut]).toEqual([1001, MAX_GRAPH_BLOCKS, true]);
  expect(blocks.find(({ start }) => start === 600).isCut).toBe(false);
});

test('findings, source lines and another launch belong to the kernel that was asked about', async () => {
  const [first, , faulty] = await functionsIn(BUNDLE, 'gfx942');
  const { findings, source } = await analyseFunction(faulty);
  expect(findings).toMatchObject([{ rule: 'wait', severity: 'error' }]);
  const line = readFileSync('examples/kernels.hip', 'utf8').split('\n')[source.lines[findings[0].index] - 1];
  expect(line).toContain('value * value');
  expect((await analyseFunction(first)).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(await relaunch(first, { dynamicLds: 32768 })).toMatchObject({ occupancy: 2, limitedBy: 'lds' });
});

test('damage after the first bundle leaves it usable', async () => {
  const { items, problems } = await open('main', Buffer.concat([BUNDLE, BUNDLE.subarray(0, 500)]));
  expect([items, problems]).toEqual([['gfx1100', 'gfx942'], [expect.stringContaining('cut or damaged')]]);
});

test('reads in any order give the bytes of the file', () => {
  const bytes = new Uint8Array(Uint32Array.from({ length: 1 << 19 }, (_, index) => index).buffer);
  const source = sourceOf({ name: 'file', size: bytes.length, slice: (start, end) => bytes.slice(start, end) });
  const property = fc.property(fc.nat(bytes.length), fc.nat(600_000), (offset, length) => {
    const expected = bytes.subarray(offset, offset + length);
    expect(Buffer.compare(source.read(offset, expected.length), expected)).toBe(0);
  });
  fc.assert(property, { seed: 1 });
});

test('a source file has the lines that the command shows for it', async () => {
  const source = kernelSource('gfx900', { body: ['.file 1 "k.cl"', '.loc 1 7', 'v_nop'] });
  await open('main', Buffer.from(source), 'k.s');
  const analysis = await analyseFunction({ object: 0, index: 0 });
  expect([analysis.source?.paths, analysis.source?.lines[0]]).toEqual([['k.cl'], 7]);
});
