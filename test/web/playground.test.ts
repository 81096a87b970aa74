import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pairLines } from '../../web/page/diff/paired-lines.ts';
import { SAMPLE_ASSEMBLY, SAMPLE_WORDS } from '../../web/page/playground/samples.ts';
import {
  assembleText,
  compareFiles,
  compareFunction,
  completeAt,
  decodeText,
  readArticle,
  searchReference,
} from '../../web/worker/methods.ts';
import { open } from './support.ts';

const MI300 = { target: 'gfx942', wave64: true };

test('the samples have no problems', () => {
  for (const { rows, complaints } of [assembleText(MI300, SAMPLE_ASSEMBLY), decodeText(MI300, SAMPLE_WORDS)]) {
    expect([complaints, rows.filter(({ problem }) => problem)]).toEqual([[], []]);
    expect(rows.at(-1).text).toBe('s_endpgm');
  }
});

test('a complaint marks its word whatever comes before, and its fix mends it', () => {
  const text = '// é😀\ns_nop 0\n  v_mov_b23 v0, 0';
  const [{ from, to, fixes }] = assembleText(MI300, text).complaints;
  expect(text.slice(from, to)).toBe('v_mov_b23');
  expect(fixes[0].changes).toEqual([{ from, to, insert: 'v_mov_b32' }]);
});

test('the instructions of a macro belong to the line that calls it', () => {
  const { rows } = assembleText(MI300, '.macro twice\ns_nop 0\ns_nop 1\n.endm\ntwice\ns_endpgm');
  expect(rows.map(({ line }) => line)).toEqual([5, 5, 6]);
});

test('a source that names its target is assembled for that', () => {
  const outcome = assembleText({ target: 'gfx1100', wave64: false }, readFileSync('examples/saxpy.s', 'utf8'));
  expect(outcome).toMatchObject({ machine: MI300, namesTarget: true, complaints: [] });
});

test('words that are wrong or cut short are marked', () => {
  expect(decodeText(MI300, 'BF800000 nonsense').complaints).toMatchObject([{ from: 9, to: 17 }]);
  expect(decodeText(MI300, '00 00 80 bf 00').complaints).toMatchObject([
    { message: expect.stringContaining('whole words') },
  ]);
});

test('a completion replaces the word before the cursor', () => {
  const { from, options } = completeAt(MI300, 's_nop 0\n  s_endp', 16);
  expect([from, options[0].label]).toEqual([10, 's_endpgm']);
});

test('the reference puts an exact name first, and each entry of its index has an article', () => {
  expect(searchReference('gfx942', 'V_ADD_F32')[0].name).toBe('v_add_f32');
  const entries = searchReference('gfx942', '').filter((_, index) => index % 25 === 0);
  expect(entries.length).toBeGreaterThan(40);
  for (const { name } of entries) expect(readArticle('gfx942', name, undefined).blocks[0].kind, name).toBe('heading');
});

test('each side of a diff keeps its instructions in order', async () => {
  await open('before', readFileSync('examples/kernels.hipfb'));
  await open('after', readFileSync('examples/kernels-unrolled.hipfb'));
  const comparison = { before: 'gfx942', after: 'gfx942', exact: false };
  const { value: row } = await compareFiles(comparison).next();
  const hunks = await compareFunction(comparison, row, 3);
  for (const [side, count] of [
    ['before', row.removed],
    ['after', row.added],
  ]) {
    const paired = pairLines(hunks).filter((line) => line[side]);
    expect(paired.map((line) => line[side])).toEqual(hunks.flat().flatMap((line) => line[side] ?? []));
    expect(paired.filter(({ isChanged }) => isChanged)).toHaveLength(count);
  }
});
