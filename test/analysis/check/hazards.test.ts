import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import classes from '../../../isa/rules/classes.json' with { type: 'json' };
import data from '../../../isa/rules/hazards.json' with { type: 'json' };
import { checkBareCode } from '../../../src/analysis/check/check-object.ts';
import { hazardRulesOf, Roles } from '../../../src/analysis/check/hazard-rules.ts';
import { membership } from '../../../src/codec/classes.ts';
import { machineFor, perMachine } from '../../../src/codec/machine.ts';
import { FORM_STRIDE } from '../../../src/model/table.ts';
import { parseMcpu } from '../../../src/model/target-id.ts';
import { runs } from '../../support/sweeps.ts';
import { findings, fixes } from './support.ts';

const MFMA = 'v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]';
const READ = 'v_accvgpr_read_b32 v4, a0';
const SMALL = 'v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[4:7], a[0:3] cbsz:4 blgp:4';
const WMMA = 'v_wmma_f32_16x16x32_f16 v[16:23], v[0:7], v[8:15], v[16:23]';
const wmmaOf = (format: string, last: number) =>
  `v_wmma_f32_16x16x128_f8f6f4 v[16:23], v[0:${last}], v[0:${last}], v[16:23] matrix_a_fmt:MATRIX_FMT_${format} matrix_b_fmt:MATRIX_FMT_${format}`;
const depctr = (name: string) => `s_waitcnt_depctr depctr_${name}(0)`;

describe('hazards', () => {
  it.each([
    ['gfx908', `${MFMA};${READ}`, 's_nop 7\ns_nop 1'],
    ['gfx90a', `${MFMA};${READ}`, 's_nop 7\ns_nop 2'],
    ['gfx942', `${MFMA};${READ}`, 's_nop 6'],
    ['gfx950', `${MFMA};s_nop 2;${READ}`, 's_nop 4'],
    ['gfx950', `${SMALL};${READ}`, 's_nop 7'],
    ['gfx950', `v_mfma_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[8:15], a[0:3];${READ}`, 's_nop 7\ns_nop 3'],
    ['gfx942', `v_mfma_f32_32x32x2_f32 a[0:15], v0, v1, a[0:15];s_nop 15;${READ}`, 's_nop 1'],
    ['gfx942', `${MFMA};v_mfma_f32_16x16x16f16 a[8:11], v[0:1], v[2:3], a[2:5]`, 's_nop 4'],
    ['gfx942', `v_mov_b32 v0, 0;${MFMA}`, 's_nop 1'],
    ['gfx90a', 'v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1];ds_write_b32 v9, v0', 's_nop 7\ns_nop 0'],
    ['gfx803', 'v_mov_b32 v0, 0;v_mov_b32_dpp v1, v0 row_shr:1', 's_nop 1'],
    ['gfx900', 'v_readfirstlane_b32 s0, v0;v_readlane_b32 s1, v1, s0', 's_nop 3'],
    ['gfx900', 'v_readfirstlane_b32 s0, v0;s_cbranch_scc0 1;s_nop 7;buffer_load_dword v0, off, s[0:3], 0', 's_nop 3'],
    ['gfx700', 'v_cmp_eq_u32 vcc, 0, v0;v_div_fmas_f32 v0, v1, v2, v3', 's_nop 3'],
    ['gfx600', 'v_readfirstlane_b32 s0, v0;s_load_dword s4, s[0:1], 0', 's_nop 3'],
    ['gfx900', 's_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s0;s_getreg_b32 s1, hwreg(HW_REG_MODE)', 's_nop 1'],
    ['gfx900', 's_mov_b32 m0, 0;s_sendmsg sendmsg(MSG_INTERRUPT)', 's_nop 0'],
    ['gfx942', 'v_rcp_f32 v0, v1;v_add_f32 v2, v0, v0', 's_nop 0'],
    ['gfx942', 'v_mov_b32_sdwa v0, v1 dst_sel:WORD_1;v_add_f32 v2, v0, v0', 's_nop 0'],
    ['gfx942', 'global_store_dwordx4 v[0:1], v[4:7], off;v_mov_b32 v5, 0', 's_nop 1'],
    ['gfx1010', 'buffer_store_dword v0, off, s[0:3], 0;s_mov_b32 s0, 0', depctr('vm_vsrc')],
    ['gfx1010', 'ds_write_b32 v0, v1;s_branch 0;global_store_dword v[0:1], v2, off', 's_waitcnt_vscnt null, 0'],
    ['gfx1100', 'v_rcp_f32 v0, v1;s_nop 7;v_add_f32 v2, v0, v0', depctr('va_vdst')],
    ['gfx1100', 'v_rcp_f16 v0.l, v1.l;v_fmac_f16 v0.l, v2.l, v2.l', depctr('va_vdst')],
    ['gfx1100', 'v_add_f32 v2, v0, v0;lds_param_load v0, attr0.x wait_vdst:1', depctr('va_vdst')],
    ['gfx1200', 'v_mov_b32 v0, s1;s_mov_b32 s0, 1;s_mov_b32 s2, s0', 's_wait_alu depctr_sa_sdst(0)'],
    ['gfx1250', 'v_rcp_f32 v0, v1;v_add_f32 v2, v0, v0', 'v_nop'],
    ['gfx942', 'v_cmp_eq_u32 s[0:1], 0, v0;s_mov_b32 s0, 0;v_mov_b32 v1, s1', 's_nop 0'],
    ['gfx1250', 'v_wmma_f32_16x16x64_fp8_fp8 v[16:23], v[0:7], v[8:15], v[16:23];v_mov_b32 v30, v16', 'v_nop'],
    ['gfx1250', `${wmmaOf('FP4', 7)};v_mov_b32 v30, v16`, 'v_nop'],
    ['gfx1250', `${wmmaOf('FP8', 15)};v_nop;v_nop;v_nop;v_mov_b32 v30, v16`, 'v_nop'],
    ['gfx1250', `${WMMA};v_nop;v_nop;v_mov_b32 v30, v16`, 'v_nop\nv_nop'],
  ])('%s: %s', (mcpu, program, fix) => {
    const lines = program.split(';');
    expect(fixes(mcpu, program)).toBe(`${lines.length - 1} ${fix}`);
    expect(fixes(mcpu, lines.toSpliced(-1, 0, fix).join(';'))).toBe('');
  });

  it.each([
    ['gfx942', `${MFMA};${MFMA}`],
    // Each takes its C from the one before, and the last overlaps the first's result only in what the second wrote.
    [
      'gfx942',
      [
        [2, 2],
        [0, 2],
        [8, 0],
      ]
        .map(([d, c]) => `v_mfma_f32_16x16x16f16 a[${d}:${d + 3}], v[0:1], v[2:3], a[${c}:${c + 3}]`)
        .join(';'),
    ],
    ['gfx942', 'v_readlane_b32 s0, v0, 0;s_and_b32 s0, s0, 0xffffff;v_mul_lo_u32 v1, v2, s0'],
    ['gfx900', 'v_readfirstlane_b32 s4, v0;s_lshl_b32 s4, s4, 2;buffer_load_dword v0, off, s[0:3], s4'],
    ['gfx942', 'v_add_co_u32 v0, vcc, v0, v2;v_addc_co_u32 v1, vcc, v1, v3, vcc'],
    ['gfx942', 'v_rcp_f32 v0, v1;v_rsq_f32 v2, v0'],
    ['gfx942', 'v_mov_b32_sdwa v0, v1 dst_sel:DWORD src0_sel:WORD_1;v_add_f32 v2, v0, v0'],
    ['gfx900', 's_setreg_b32 hwreg(HW_REG_MODE), s0;s_getreg_b32 s1, hwreg(HW_REG_STATUS)'],
    ['gfx900', 'buffer_store_dwordx4 v[4:7], off, s[0:3], s4;v_mov_b32 v5, 0'],
    ['gfx1030', 'v_mov_b32 v0, 0;v_mov_b32_dpp v1, v0 row_shr:1'],
    ['gfx1100', 'v_rcp_f32 v0, v1;v_rcp_f32 v3, v1;v_rcp_f32 v4, v1;v_add_f32 v2, v0, v0'],
    ['gfx1100', 'v_sqrt_f16 v0.l, v1.l;v_mul_f16 v0.h, v1.h, v0.h'],
    ['gfx1150', 'v_rcp_f32 v0, v1;v_add_f32 v2, v0, v0'],
    ['gfx1200', 's_mov_b32 s0, 1;s_mov_b32 s2, s0'],
  ])('is right on %s: %s', (mcpu, program) => {
    expect(fixes(mcpu, program)).toBe('');
  });

  it('knows the hazards of wave64 on RDNA 3', () => {
    const mask = 'v_cndmask_b32 v0, v1, v2, s[0:1];s_mov_b64 s[0:1], 0;s_mov_b32 s2, s0';
    const forwarding = 'v_mov_b32 v0, 0;s_mov_b64 exec, -1;v_mov_b32 v1, 0;v_add_f32 v2, v0, v1';
    expect(fixes('gfx1100', mask, { wave64: true })).toBe(`2 ${depctr('sa_sdst')}`);
    expect(fixes('gfx1100', forwarding, { wave64: true })).toBe(`3 ${depctr('va_vdst')}`);
  });

  it('says how many wait states are missing, once', () => {
    const found = findings('gfx942', `${MFMA};s_nop 1;${READ};v_accvgpr_read_b32 v5, a1`);
    expect(found).toMatchObject([{ missing: 5, message: expect.stringContaining('5 of 7 wait states are missing') }]);
  });

  it('warns of replays unless xnack is off, and of what only LLVM guards', () => {
    const clause = 's_load_dword s4, s[0:1], 0;s_load_dword s0, s[2:3], 0';
    expect([fixes('gfx900', clause), fixes('gfx900:xnack-', clause)]).toEqual(['1 s_nop 0?', '']);
    const select = 'v_cmp_eq_u32 vcc, 0, v0;v_cndmask_b32 v0, v1, v2, vcc';
    expect(fixes('gfx942', select)).toBe('1 s_nop 1?');
    expect(findings('gfx942', select)[0].message).toContain("AMD's manual asks for none");
    const store =
      'global_store_dword v[0:1], v2, off;global_load_dword v3, v[4:5], off;global_load_dword v2, v[4:5], off';
    expect([fixes('gfx942', store), fixes('gfx942:xnack-', store)]).toEqual(['2 s_nop 0?', '']);
    expect(fixes('gfx950', 'buffer_store_dwordx4 v[4:7], off, s[0:3], s4;v_mov_b32 v5, 0')).toBe('1 s_nop 0?');
  });
});

it.each(['gfx600', 'gfx803', 'gfx908', 'gfx950', 'gfx1010', 'gfx1100', 'gfx1200', 'gfx1250'])(
  'any words can be checked on %s',
  (name) => {
    const id = parseMcpu(name);
    const words = fc.sample(fc.nat(), { seed: 4, numRuns: runs(3000) }).map((word) => Math.imul(word, 0x9e3779b1));
    const bytes = new Uint8Array(Int32Array.from(words).buffer);
    for (const end of [0, 3, bytes.length]) {
      const addresses = checkBareCode(bytes.subarray(0, end), machineFor(id.processor), id).map(
        ({ address }) => address,
      );
      expect(addresses).toEqual(addresses.toSorted((a, b) => a - b));
      expect(addresses.length > 0).toBe(end > 3);
    }
  },
);

describe('the rules', () => {
  const machines = [
    'gfx600',
    'gfx803',
    'gfx908',
    'gfx90a',
    'gfx942',
    'gfx950',
    'gfx1010',
    'gfx1100',
    'gfx1200',
    'gfx1250',
  ].map((name) => machineFor(parseMcpu(name).processor, { wave64: name !== 'gfx1250' }));
  const formsOf = perMachine((machine) =>
    Array.from({ length: machine.table.forms.length / FORM_STRIDE }, (_, i) => machine.form(i)),
  );

  it('each have a source, and a first and a second instruction on some processor', () => {
    const idle = new Set(data.rules.map((rule) => JSON.stringify(rule)));
    for (const machine of machines) {
      const roles = formsOf(machine).map((form) => new Roles(machine, form));
      hazardRulesOf(machine).forEach((rule, i) => {
        if (!idle.has(JSON.stringify(rule)) || !rule.source) return;
        if (
          roles.some(({ first }) => first.some((side) => side.rule === i)) &&
          roles.some((each) => each.part(i).second.length > 0)
        )
          idle.delete(JSON.stringify(rule));
      });
    }
    expect([...idle]).toEqual([]);
  }, 60_000);

  it('use no empty class', () => {
    const isEmpty = (name: string) =>
      !machines.some((machine) => formsOf(machine).some((form) => membership(`@${name}`, machine, form)));
    expect(Object.keys(classes).filter(isEmpty)).toEqual([]);
  }, 60_000);
});
