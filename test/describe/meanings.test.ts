import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { counterModelOf } from '../../src/codec/counters.ts';
import { machineFor } from '../../src/codec/machine.ts';
import { dppLanes, swizzleLanes } from '../../src/describe/lanes.ts';
import { matrixLayout, matrixShape } from '../../src/describe/matrix-layout.ts';
import { MODIFIER_MEANINGS } from '../../src/describe/modifier-meanings.ts';
import { OPERAND_MEANINGS } from '../../src/describe/operand-meanings.ts';
import { counterWords, registerWords } from '../../src/describe/register-words.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { MODIFIER_KINDS, OPERAND_KINDS } from '../../src/operands/kinds.ts';
import { everyMachine } from '../../tools/ci/row-instances.ts';
import { sampleOf } from '../support/sweeps.ts';

const formOf = (machine, name) => machine.form(machine.table.formsNamed(name)[0]);

describe('meanings', () => {
  it('exist for every kind', () => {
    expect(Object.keys(OPERAND_MEANINGS).sort()).toEqual(Object.keys(OPERAND_KINDS).sort());
    expect(Object.keys(MODIFIER_MEANINGS).sort()).toEqual(Object.keys(MODIFIER_KINDS).sort());
  });

  it('exist for every named register and counter', () => {
    for (const machine of everyMachine()) {
      const names = ['registers', 'pairs', 'values'].flatMap((list) => Object.values(machine.table.names(list)).flat());
      expect(names.filter((name) => !registerWords(name))).toEqual([]);
      expect(counterModelOf(machine).counters.filter(({ name }) => !counterWords(name))).toEqual([]);
    }
  });
});

describe('lanes', () => {
  it.each([
    ['row_shl:1', { 0: 1, 15: null, 16: 17 }],
    ['row_shr:2', { 1: null, 2: 0, 18: 16 }],
    ['row_ror:1', { 0: 15, 17: 16 }],
    ['wave_rol:1', { 15: 16, 63: 0 }],
    ['row_bcast:15', { 3: null, 16: 15, 63: 47 }],
    ['row_bcast:31', { 31: null, 32: 31, 63: 31 }],
    ['quad_perm:[3,3,0,1]', { 0: 3, 6: 4 }],
    ['row_xmask:5', { 0: 5, 20: 17 }],
    ['dpp8:[7,6,5,4,3,2,1,0]', { 0: 7, 9: 14 }],
  ])('of %s', (control, reads) => expect({ ...dppLanes(control, 64) }).toMatchObject(reads));

  it('of a swizzle follow its mode', () => {
    const first = (offset) => swizzleLanes(offset, true, 64).slice(0, 4);
    expect(first(0x041f)).toEqual([1, 0, 3, 2]);
    expect(first(0x801b)).toEqual([3, 2, 1, 0]);
    expect(first(0xc020)).toEqual([1, 2, 3, 4]);
    expect(first(0xc421)).toEqual([30, 1, 0, 3]);
    expect(first(0xe000)).toEqual([0, 16, 8, 24]);
  });

  it('of a swizzle stay in their half of the wave', () => {
    const stays = (offset) => swizzleLanes(offset, true, 64).every((from, lane) => from >> 5 === lane >> 5);
    fc.assert(fc.property(fc.nat(0xffff), stays), { seed: 1 });
  });
});

describe('matrix layouts', () => {
  it('give every element bits of its own inside its operand', () => {
    const machines = everyMachine().filter(({ processor }) => /gfx(908|950|1100|1200|1250)/.test(processor.name));
    for (const machine of machines) {
      const names = machine.table.spellings().filter((name) => /mfma|wmma|swmmac/.test(name));
      for (const form of new Set(
        sampleOf(names)
          .map((name) => formOf(machine, name))
          .filter(matrixShape),
      )) {
        const { matrices, waveSize } = matrixLayout(machine, form);
        for (const { name, elements, registers } of matrices) {
          const places = elements.flatMap(({ lanes, register, bit }) =>
            lanes.map((lane) => (32 * register + bit) * 64 + lane),
          );
          const inside = elements.every(
            (one) => 32 * one.register + one.bit + one.bits <= 32 * registers && one.lanes.at(-1) < waveSize,
          );
          expect([form.mnemonic, name, inside, new Set(places).size]).toEqual([
            form.mnemonic,
            name,
            true,
            places.length,
          ]);
        }
      }
    }
  });

  it.each([
    ['gfx942', 'v_mfma_f32_32x32x8_f16', 'A', [5, 6], [1, 0, [37]]],
    ['gfx942', 'v_mfma_f32_32x32x8_f16', 'D', [13, 2], [5, 0, [34]]],
    ['gfx950', 'v_smfmac_f32_16x16x64_f16', 'B', [41, 3], [4, 16, [19]]],
    ['gfx1100', 'v_wmma_f32_16x16x16_f16', 'B', [3, 2], [1, 16, [2, 18]]],
    ['gfx1250', 'v_wmma_f32_16x16x32_f16', 'A', [1, 25], [4, 16, [17]]],
    ['gfx1250', 'v_wmma_i32_16x16x64_iu8', 'A', [0, 28], [3, 0, [16]]],
    ['gfx1250', 'v_wmma_f32_16x16x128_f8f6f4', 'A', [2, 48], [4, 0, [18]]],
    ['gfx1250', 'v_wmma_f32_32x16x128_f4', 'D', [25, 4], [9, 0, [20]]],
  ])('of %s %s place %s%j', (name, mnemonic, letter, [row, column], place) => {
    const machine = machineFor(parseMcpu(name).processor);
    const { elements } = matrixLayout(machine, formOf(machine, mnemonic)).matrices.find((one) => one.name === letter);
    const { register, bit, lanes } = elements.find((one) => one.row === row && one.column === column);
    expect([register, bit, lanes]).toEqual(place);
  });
});
