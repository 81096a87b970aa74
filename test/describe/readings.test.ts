import { describe, expect, it } from 'vitest';
import { explain } from '../../dist/lib/index.js';

describe('the reading of a part', () => {
  it.each([
    ['gfx1200', 's_waitcnt vmcnt(1)', 'vmcnt(1)', /ignored/],
    ['gfx1100', 's_waitcnt vmcnt(1)', 'vmcnt(1)', /at most 1/],
    ['gfx1200', 's_barrier_wait -1', '-1', /-1 if signed/],
    ['gfx900', 's_scratch_load_dword s0, s[2:3], s4', 's4', /units of 64 bytes/],
    ['gfx900', 'ds_gws_init v1 offset:3 gds', 'offset:3', /no number of bytes/],
    ['gfx900', 'ds_add_src2_u32 v1 offset:4', 'offset:4', /no number of bytes/],
    ['gfx900', 'ds_add_u32 v1, v2 offset:4', 'offset:4', /added to the address/],
    [
      'gfx90a',
      'v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]',
      'op_sel:[1,0]',
      /high register of src0, then the low/,
    ],
    ['gfx90a', 'v_pk_add_f32 v[0:1], v[2:3], v[4:5] neg_hi:[1,0]', 'neg_hi:[1,0]', /src0 for the high register/],
    ['gfx906', 'v_dot2_f32_f16 v0, v1, v2, v3 op_sel:[1,0,0]', 'op_sel:[1,0,0]', /^The first product .* of src1\.$/],
    ['gfx1200', 'v_dot4_f32_fp8_fp8 v0, v1, v2, v3 neg_hi:[0,0,1]', 'neg_hi:[0,0,1]', /absolute value of src2/],
    ['gfx906', 'v_dot4_i32_i8 v0, v1, v2, v3 neg_lo:[1,0,0]', 'neg_lo:[1,0,0]', /only for floats/],
    ['gfx942', 'v_cvt_sr_fp8_f32 v0, v1, v2 op_sel:[0,0,1,0]', 'op_sel:[0,0,1,0]', /byte or half/],
    ['gfx900', 'image_atomic_cmpswap v[0:1], v2, s[0:7] dmask:3 unorm', 'dmask:3', /has 2 words/],
  ])('on %s in %s', (mcpu, line, text, words) => {
    expect(explain(line, { mcpu }).parts.find((part) => part.text === text).explanation).toMatch(words);
  });
});
