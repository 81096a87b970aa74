import { describe, expect, it } from 'vitest';
import { target } from '../../src/api/target.ts';

function decoded(processor: string, text: string) {
  const isa = target(processor);
  return isa.decode(isa.encode(text))[0];
}

const vectors = (registers: readonly string[]): string =>
  registers
    .filter((name) => /^v\d/.test(name))
    .sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)))
    .join(' ');

const IMAGE = 'v9, s[0:7]';
const BUFFER = 'off, s[0:3], 0';
const SHIFT = 'v_mov_b32_dpp v1, v2 row_shl:1 row_mask:0xf bank_mask:0xf';

describe('vector registers', () => {
  it.each([
    // A compare-and-swap returns the old value alone.
    ['gfx900', `buffer_atomic_cmpswap v[2:3], ${BUFFER} glc`, 'v2 v3', 'v2'],
    ['gfx900', `buffer_atomic_cmpswap v[2:3], ${BUFFER}`, 'v2 v3', ''],
    ['gfx1200', 'buffer_atomic_cmpswap_b64 v[2:5], off, s[0:3], s4 th:TH_ATOMIC_RETURN', 'v2 v3 v4 v5', 'v2 v3'],
    ['gfx900', `image_atomic_cmpswap v[2:5], ${IMAGE} dmask:0xf glc`, 'v2 v3 v4 v5 v9', 'v2 v3'],
    ['gfx900', `buffer_atomic_add_x2 v[2:3], ${BUFFER} glc`, 'v2 v3', 'v2 v3'],
    // An odd number of packed channels.
    ['gfx803', `buffer_load_format_d16_x v2, ${BUFFER}`, '', 'v2'],
    ['gfx900', `buffer_load_format_d16_x v2, ${BUFFER}`, 'v2', 'v2'],
    ['gfx900', `buffer_load_format_d16_xy v2, ${BUFFER}`, '', 'v2'],
    ['gfx1100', `tbuffer_load_d16_format_xyz v[2:3], ${BUFFER}`, 'v3', 'v2 v3'],
    ['gfx900', `image_load v[2:3], ${IMAGE} dmask:0x7 d16`, 'v3 v9', 'v2 v3'],
    ['gfx900', `image_load v[2:4], ${IMAGE} dmask:0x7`, 'v9', 'v2 v3 v4'],
    ['gfx900', `image_gather4 v[2:3], ${IMAGE}, s[8:11] dmask:0x1 d16`, 'v9', 'v2 v3'],
    // A status.
    ['gfx900', `buffer_load_dword v[2:3], ${BUFFER} tfe`, 'v2 v3', 'v2 v3'],
    ['gfx1200', `image_load v[2:3], ${IMAGE} dmask:0x1 dim:1D tfe`, 'v2 v3 v9', 'v2 v3'],
    ['gfx900', `image_load v2, ${IMAGE} dmask:0x1 lwe`, 'v2 v3 v9', 'v2 v3'],
    // 16-bit results.
    ['gfx803', 'v_madak_f16 v1, v2, v3, 0x1234', 'v2 v3', 'v1'],
    ['gfx900', 'v_madak_f16 v1, v2, v3, 0x1234', 'v1 v2 v3', 'v1'],
    ['gfx900', 'v_add_f16 v1, v2, v3', 'v2 v3', 'v1'],
    ['gfx1010', 'v_add_f16 v1, v2, v3', 'v1 v2 v3', 'v1'],
    ['gfx900', 'v_interp_p2_f16 v1, v2, attr0.x, v3', 'v1 v2 v3', 'v1'],
    ['gfx1200', 'v_add_f16 v0.l, v1.h, v2.l', 'v0 v1 v2', 'v0'],
    // Lanes and bytes that are left alone. DPP8 reads zero from an inactive lane, and so writes every active one.
    ['gfx900', SHIFT, 'v1 v2', 'v1'],
    ['gfx900', `${SHIFT} bound_ctrl:1`, 'v2', 'v1'],
    ['gfx1010', 'v_mov_b32_dpp v1, v2 dpp8:[1,0,3,2,5,4,7,6]', 'v2', 'v1'],
    ['gfx900', 'v_mov_b32_sdwa v1, v2 dst_sel:BYTE_0 dst_unused:UNUSED_PRESERVE', 'v1 v2', 'v1'],
    ['gfx900', 'v_mov_b32_sdwa v1, v2 dst_sel:BYTE_0 dst_unused:UNUSED_PAD', 'v2', 'v1'],
    // Pairs of which op_sel picks one register.
    ['gfx90a', 'v_pk_mul_f32 v[0:1], v[2:3], v[4:5] op_sel_hi:[1,0]', 'v2 v3 v4', 'v0 v1'],
    ['gfx942', 'v_pk_fma_f32 v[0:1], v[2:3], v[4:5], v[6:7] op_sel:[0,0,1]', 'v2 v3 v4 v5 v7', 'v0 v1'],
    ['gfx90a', 'v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]', 'v3 v4', 'v0 v1'],
  ])('%s: %s', (processor, text, reads, writes) => {
    const instruction = decoded(processor, text);
    expect([vectors(instruction.reads), vectors(instruction.writes)]).toEqual([reads, writes]);
  });

  it('include the origin and direction that a ray query rewrites', () => {
    const text = 'image_bvh8_intersect_ray v[0:9], [v[10:11], v[12:13], v[14:16], v[17:19], v20], s[0:3]';
    expect(decoded('gfx1200', text).writes.slice(10)).toEqual(['v14', 'v15', 'v16', 'v17', 'v18', 'v19']);
  });
});

describe('scalar registers', () => {
  it.each([
    ['gfx900', 's_atomic_cmpswap s[4:5], s[0:1], 0 glc', 's4 s5 s0 s1', 's4'],
    ['gfx900', 'v_cmpx_eq_u32 vcc, 0, v1', 'v1 exec_lo exec_hi', 'vcc_lo vcc_hi exec_lo exec_hi'],
    ['gfx1010', 'v_cmpx_eq_u32 0, v1', 'v1 exec_lo', 'exec_lo'],
    ['gfx1010', 's_cbranch_vccz 1', 'vcc_lo', ''],
    ['gfx1200', 's_barrier_init -1', 'm0', ''],
    ['gfx1200', 's_barrier_leave', '', 'scc'],
  ])('%s: %s', (processor, text, reads, writes) => {
    const instruction = decoded(processor, text);
    expect([instruction.reads.join(' '), instruction.writes.join(' ')]).toEqual([reads, writes]);
  });
});

it('gives each half of a dual-issue instruction its own implicit registers', () => {
  const second = decoded('gfx1100', 'v_dual_mov_b32 v0, v1 :: v_dual_cndmask_b32 v3, v2, v4');
  expect(second.operands.map(({ text }) => text)).toEqual(['v0', 'v1', 'exec_lo']);
  expect(second.pair?.reads).toEqual(['v2', 'v4', 'exec_lo', 'vcc_lo']);
  expect(second.reads).toContain('vcc_lo');
  const first = decoded('gfx1100', 'v_dual_cndmask_b32 v3, v2, v4 :: v_dual_mov_b32 v0, v1');
  expect(first.pair?.reads).toEqual(['v1', 'exec_lo']);
});

it("has AMD's encoding for SDWA with a carry", () => {
  expect(decoded('gfx900', 'v_add_co_u32_sdwa v1, vcc, v2, v3').encoding).toBe('VOP2_VOP_SDWA_SDST_ENC');
  expect(decoded('gfx900', 'v_add_u32_sdwa v1, v2, v3').encoding).toBe('VOP2_VOP_SDWA');
});

it('makes up no operands for an instruction that ends before its literal', () => {
  const isa = target('gfx900');
  const [cut] = isa.decode(isa.encode('v_mov_b32 v1, 0x1234').slice(0, 1));
  expect(cut.toJSON()).toMatchObject({ size: 4, encoding: 'VOP1_INST_LITERAL', operands: [], writes: [] });
  expect(cut.problem).toContain('the code ends');
});
