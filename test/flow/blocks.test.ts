import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Blocks, ENDS, LEAVES, RUNS_OFF } from '../../src/flow/blocks.ts';
import { DecodedCode } from '../../src/flow/decoded.ts';
import { freeBitsOf } from '../../src/flow/free-bits.ts';
import { findLoops } from '../../src/flow/loops.ts';
import { endOf, firstOf, READ, registerName, WRITTEN } from '../../src/flow/registers.ts';
import { decodeInstructions, type Instruction } from '../../src/syntax/instruction.ts';
import { problemOf } from '../../src/syntax/problems.ts';
import { runs } from '../support/sweeps.ts';
import { decoded, machineOf } from './support.ts';

const blocksOf = (...lines: string[]) => new Blocks(decoded('gfx900', lines));

function expectSameRegisters(code: DecodedCode, index: number, record: Instruction) {
  const names = (use: number) =>
    Array.from({ length: endOf(use) - firstOf(use) }, (_, i) => registerName(code.machine, firstOf(use) + i));
  const named = (flag: number) => new Set([...code.uses(index)].filter((use) => use & flag).flatMap(names));
  expect([named(READ), named(WRITTEN)], record.text).toEqual([new Set(record.reads), new Set(record.writes)]);
}

describe('decoded code', () => {
  it.each(['gfx600', 'gfx803', 'gfx942', 'gfx1030', 'gfx1100', 'gfx1200'])(
    'uses the registers of the records on %s',
    (name) => {
      const machine = machineOf(name);
      const words = fc.sample(
        fc.integer().map((word) => Math.imul(word, 0x9e3779b1)),
        { seed: 1, numRuns: runs(4000) },
      );
      const bytes = new Uint8Array(Int32Array.from(words).buffer);
      const code = new DecodedCode(machine, bytes);
      [...decodeInstructions(machine, bytes)].forEach((record, index) => {
        expect(code.offsets[index]).toBe(record.offset);
        if (record.text.startsWith('.') || record.problem) return;
        expectSameRegisters(code, index, record);
      });
    },
  );
});

describe('models', () => {
  it.each(['gfx803', 'gfx90a', 'gfx1100', 'gfx1250'])('stand for other register numbers on %s', (name) => {
    const machine = machineOf(name);
    const random = fc.sample(fc.nat(), { seed: 2, numRuns: runs(6000) }).map((word) => Math.imul(word, 0x9e3779b1));
    let derived = 0;
    for (let at = 0; at < random.length; at += 6) {
      // Sparse words are valid more often.
      const words = Int32Array.of(random[at], random[at + 1] & random[at + 2], random[at + 2] & 0xff);
      const code = new DecodedCode(machine, new Uint8Array(words.buffer));
      const form = code.form(0);
      for (const { word, shift, mask } of form ? freeBitsOf(machine, form, code.offsets[1]) : []) {
        words[word] ^= ((random[at + 3 + (shift % 3)] >>> 8) & (mask | 3)) << shift;
        const bytes = new Uint8Array(words.buffer);
        const { ids, operations } = new DecodedCode(machine, bytes);
        const model = operations.models[ids[0]];
        if (model === ids[0]) continue;
        derived++;
        const [record] = decodeInstructions(machine, bytes);
        const problem = problemOf(machine, operations.words(model), operations.sizes[model]);
        expect(problem === null, record.text).toBe(record.problem === null);
        if (!problem) expectSameRegisters(new DecodedCode(machine, bytes), 0, record);
      }
    }
    expect(derived).toBeGreaterThan(runs(200));
  });
});

describe('blocks', () => {
  it('finds edges and nested loops', () => {
    const blocks = blocksOf('s_nop 0', 's_nop 0', 's_cbranch_scc0 -1', 's_cbranch_scc1 -3', 's_endpgm', 's_nop 0');
    expect([...blocks.starts]).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect([2, 3].map((block) => blocks.successorsOf(block))).toEqual([
      [3, 2],
      [4, 1],
    ]);
    expect([...blocks.predecessorsOf(1)]).toEqual([0, 3]);
    expect([blocks.reachable, blocks.exits[4], blocks.exits[5]]).toEqual([5, ENDS, RUNS_OFF]);
    const { loops, loopOf } = findLoops(blocks);
    expect(loops).toEqual([
      { header: 1, parent: -1, depth: 1 },
      { header: 2, parent: 0, depth: 2 },
    ]);
    expect([...loopOf]).toEqual([-1, 0, 1, 0, -1, -1]);
  });

  it('follows a long branch', () => {
    const jump = ['s_addc_u32 s1, s1, 0', 's_setpc_b64 s[0:1]', 's_nop 0', 's_endpgm'];
    expect(blocksOf('s_getpc_b64 s[0:1]', 's_add_u32 s0, s0, 16', ...jump).taken[0]).toBe(2);
    expect(blocksOf('s_getpc_b64 s[0:1]', 's_add_i32 s2, 16, 4', 's_add_u32 s0, s0, s2', ...jump).taken[0]).toBe(2);
    expect(blocksOf('s_getpc_b64 s[0:1]', 's_add_u32 s0, s0, 0', ...jump).exits[0]).toBe(LEAVES);
  });

  it('lists calls, and branches into an instruction', () => {
    const blocks = blocksOf('s_swappc_b64 s[30:31], s[4:5]', 's_branch 1', 'v_mov_b32 v0, 0x1234', 's_endpgm');
    expect(blocks.calls).toEqual([{ index: 0, target: undefined }]);
    expect(blocks.strays).toEqual([{ index: 1, target: 12 }]);
  });
});
