import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findings, fixes } from './support.ts';

const load = (register: number) => `global_load_dword v${register}, v[20:21], off`;
const newLoad = (register: number) => `global_load_b32 v${register}, v[20:21], off`;
const use = (register: number) => `v_mov_b32 v30, v${register}`;
const STORE = 'global_store_dword v[20:21], v22, off';
const SAMPLE = 'image_sample v0, v8, s[0:7], s[8:11] dmask:1 dim:1D';
const FULL = `flat_load_dword v0, v[2:3];${'flat_store_dword v[2:3], v4;'.repeat(16)}`;
const REPLAY = 's_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1;s_nop 0';

describe('waits', () => {
  it.each([
    ['the weakest wait', 'gfx942', `${load(0)};${load(1)};${use(0)}`, '2 s_waitcnt vmcnt(1)'],
    [
      'a partial wait',
      'gfx942',
      `${load(0)};${load(1)};s_waitcnt vmcnt(1);${use(0)};${use(1)}`,
      '4 s_waitcnt vmcnt(0)',
    ],
    [
      'one finding for one wait',
      'gfx942',
      `${load(0)};${load(1)};${use(1)};${use(0)};${use(1)}`,
      '2 s_waitcnt vmcnt(0)',
    ],
    ['stores count on GCN', 'gfx900:xnack-', `${load(0)};${STORE};s_waitcnt vmcnt(1);${use(0)}`, ''],
    ['but not on RDNA', 'gfx1030', `${load(0)};${STORE};s_waitcnt vmcnt(1);${use(0)}`, '3 s_waitcnt vmcnt(0)'],
    ['a write by VALU', 'gfx900', `${load(0)};v_mov_b32 v0, 0`, '1 s_waitcnt vmcnt(0)'],
    ['a write by a load in order', 'gfx900', `${load(0)};${load(0)}`, ''],
    ['a write by LDS', 'gfx900', `${load(0)};ds_read_b32 v0, v9`, '1 s_waitcnt vmcnt(0)'],
    ['a sample may overtake a load', 'gfx1030', `${load(0)};${SAMPLE}`, '1 s_waitcnt vmcnt(0)'],
    ['RDNA 4 writes out of order', 'gfx1200', `${newLoad(0)};${newLoad(0)}`, '1 s_wait_loadcnt 0'],
    ['samples have their own counter', 'gfx1200', `${SAMPLE};s_wait_loadcnt 0;${use(0)}`, '2 s_wait_samplecnt 0'],
    [
      'a combined wait',
      'gfx1200',
      `${newLoad(0)};ds_load_b32 v1, v9;s_wait_loadcnt_dscnt 0x1;${use(0)};${use(1)}`,
      '4 s_wait_dscnt 0',
    ],
    [
      'scalar loads',
      'gfx600',
      's_load_dword s4, s[0:1], 0;s_load_dword s5, s[0:1], 1;s_waitcnt lgkmcnt(1);s_mov_b32 s6, s4',
      '3 s_waitcnt lgkmcnt(0)',
    ],
    [
      'LDS among scalar loads',
      'gfx900',
      `ds_read_b32 v0, v9;s_load_dword s4, s[0:1], 0;ds_read_b32 v1, v9;s_waitcnt lgkmcnt(1);${use(0)}`,
      '',
    ],
    [
      'a scalar load is no later LDS read',
      'gfx900',
      `ds_read_b32 v0, v9;s_load_dword s4, s[0:1], 0;s_waitcnt lgkmcnt(1);${use(0)}`,
      '3 s_waitcnt lgkmcnt(0)',
    ],
    ['flat is global on GFX8', 'gfx803', `flat_load_dword v0, v[2:3];s_waitcnt vmcnt(0);${use(0)}`, ''],
    [
      'flat may be LDS later',
      'gfx900',
      `flat_load_dword v0, v[2:3];s_waitcnt vmcnt(0);${use(0)}`,
      '2 s_waitcnt lgkmcnt(0)?',
    ],
    [
      'an atomic with a result',
      'gfx1030',
      `buffer_atomic_add v0, off, s[0:3], 0 glc;${use(0)}`,
      '1 s_waitcnt vmcnt(0)',
    ],
    ['an atomic without', 'gfx1030', `buffer_atomic_add v0, off, s[0:3], 0;v_mov_b32 v0, 0`, ''],
    [
      'other halves',
      'gfx1100',
      'global_load_d16_hi_b16 v0, v[2:3], off;v_mov_b16 v1.l, v0.l;v_mov_b16 v1.l, v0.h',
      '2 s_waitcnt vmcnt(0)',
    ],
    ['the source of an export', 'gfx900', `exp pos0 v0, v1, v2, v3;${use(0)};v_mov_b32 v1, 0`, '2 s_waitcnt expcnt(0)'],
    [
      'the data of a store on GFX6',
      'gfx600',
      'buffer_store_dword v0, off, s[0:3], 0;v_mov_b32 v0, 0',
      '1 s_waitcnt expcnt(0)',
    ],
    ['but not on GFX7', 'gfx700', 'buffer_store_dword v0, off, s[0:3], 0;v_mov_b32 v0, 0', ''],
    [
      'a wait inside an interpolation',
      'gfx1100',
      'lds_param_load v0, attr0.x;v_interp_p10_f32 v1, v0, v2, v0 wait_exp:0',
      '',
    ],
    ['a load to LDS', 'gfx942', 'global_load_lds_dword v[2:3], off;ds_read_b32 v0, v9', '1 s_waitcnt vmcnt(0)?'],
    [
      'an asynchronous load',
      'gfx1250',
      'global_load_async_to_lds_b32 v1, v[2:3], off;ds_load_b32 v0, v9',
      '1 s_wait_asynccnt 0?',
    ],
    ['an address that may be replayed', 'gfx1250', `${REPLAY};${newLoad(0)};v_mov_b32 v20, 0`, '3 s_wait_xcnt 0?'],
    ['one that will not', 'gfx1250', `${newLoad(0)};v_mov_b32 v20, 0`, ''],
    [
      'another bank',
      'gfx1250',
      `s_set_vgpr_msb 0x40;${newLoad(0)};s_set_vgpr_msb 0;${use(0)};s_set_vgpr_msb 1;${use(0)}`,
      '5 s_wait_loadcnt 0',
    ],
    ['one path', 'gfx900', `${load(0)};s_cbranch_scc0 1;s_waitcnt vmcnt(0);${use(0)}`, '3 s_waitcnt vmcnt(0)'],
    ['round a loop', 'gfx900', `${use(0)};${load(0)};${load(1)};s_cbranch_scc0 -6`, '0 s_waitcnt vmcnt(1)'],
    ['a callee waits', 'gfx900', `${load(0)};s_swappc_b64 s[30:31], s[4:5];${use(0)}`, ''],
    ['a full counter', 'gfx803', `${FULL}${use(0)}`, '17 s_waitcnt vmcnt(14)'],
    ['a full counter that stalls', 'gfx1200', `ds_load_b32 v0, v1;${'ds_store_b32 v1, v2;'.repeat(63)}${use(0)}`, ''],
    ['a fence', 'gfx900', 's_waitcnt lgkmcnt(0);s_barrier;s_waitcnt lgkmcnt(0)', ''],
    ['a fence in one wave', 'gfx900', 'ds_write_b32 v0, v1;s_waitcnt lgkmcnt(0);s_waitcnt lgkmcnt(0)', ''],
    ['a count is no fence', 'gfx900', 's_waitcnt vmcnt(0);s_barrier;s_waitcnt vmcnt(1)', '2 idle-wait?'],
    ['a wait for a full counter', 'gfx803', `${FULL}s_waitcnt vmcnt(15);${use(0)}`, ''],
    [
      'a wait for nothing',
      'gfx900',
      `s_waitcnt vmcnt(0);${load(0)};s_waitcnt vmcnt(1);s_waitcnt vmcnt(0)`,
      '2 idle-wait?',
    ],
  ])('%s', (_, mcpu, program, expected) => {
    expect(fixes(mcpu, program)).toBe(expected);
  });

  it('names the load', () => {
    const [{ message, related }] = findings('gfx942', `${load(1)};${use(1)}`);
    expect(message).toBe(`v1 is read while '${load(1)}' (0x0) may still write it; it needs s_waitcnt vmcnt(0)`);
    expect(related).toEqual({ instruction: load(1), address: 0 });
  });

  it('gives fixes that suffice, and that no weaker wait could replace', () => {
    const register = fc.nat(3);
    const line = fc.oneof(
      register.map(load),
      register.map(use),
      register.map((r) => `ds_read_b32 v${r}, v9`),
      fc.constant(STORE),
    );
    const errors = (lines: string[]) =>
      findings('gfx900:xnack-', lines.join(';')).filter(({ severity }) => severity === 'error');
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 12 }), (lines) => {
        for (let [first] = errors(lines); first; [first] = errors(lines)) {
          const { at, fix = '', related } = first;
          const weaker = fix.replace(/\d+/, (count) => String(Number(count) + 1));
          const remains = (wait: string) =>
            errors(lines.toSpliced(at, 0, wait)).some(
              (each) => each.at === at + 1 && each.related?.address === related?.address,
            );
          expect([remains(fix), remains(weaker)]).toEqual([false, true]);
          lines.splice(at, 0, fix);
        }
      }),
      { seed: 3, numRuns: 100 },
    );
  });
});
