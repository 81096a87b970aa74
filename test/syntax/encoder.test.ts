import { describe, expect, it } from 'vitest';
import { target } from '../../src/api/target.ts';
import { UsageError } from '../../src/base/errors.ts';
import type { Mode } from '../../src/codec/machine.ts';

function encode(processor: string, text: string, mode?: Mode): string {
  const words = target(processor, mode).encode(text);
  return Array.from(words, (word) => word.toString(16).toUpperCase().padStart(8, '0')).join(' ');
}

function decode(processor: string, hex: string, mode?: Mode) {
  const instructions = target(processor, mode).decode(hex.split(' ').map((word) => Number.parseInt(word, 16)));
  expect(instructions).toHaveLength(1);
  return instructions[0];
}

function expectBothWays(processor: string, text: string, words: string): void {
  expect(encode(processor, text)).toBe(words);
  expect(decode(processor, words)).toMatchObject({ text, problem: null });
}

describe('the text and words that LLVM 22 gives', () => {
  it.each([
    ['gfx600', 's_load_dwordx2 s[6:7], s[8:9], 0x21', 'C0430921'],
    ['gfx600', 'v_readlane_b32 s7, v9, s3', '020E0709'],
    ['gfx600', 'v_mul_f32_e32 v9, 0x3e22f983, v3', '101206FF 3E22F983'],
    ['gfx600', 'buffer_load_dword v9, v[6:7], s[12:15], 0 addr64 offset:24 slc', 'E0308018 80430906'],
    ['gfx600', 's_waitcnt 0x3171', 'BF8C3171'],
    ['gfx600', 'ds_swizzle_b32 v9, v7 offset:33', 'D8D40021 09000007'],
    ['gfx700', 's_load_dword s7, s[8:9], 0x80000021', 'C00388FF 80000021'],
    ['gfx700', 'flat_atomic_fmin v[6:7], v3', 'DCFC0000 00000306'],
    ['gfx1250', 's_mov_b64 s[6:7], 0x123456789a', 'BE8601FE 3456789A 00000012'],
    ['gfx1250', 's_mov_b64 s[6:7], lit64(0x87654321)', 'BE8601FE 87654321 00000000'],
    ['gfx1250', 'v_rcp_f64_e32 v[6:7], 0x3fb999999999999a', '7E0C5EFE 9999999A 3FB99999'],
    ['gfx1250', 'v_fmaak_f64 v[6:7], v[8:9], v[2:3], 0x40091eb8', '480C0508 00000000 40091EB8'],
    [
      'gfx1250',
      'v_dual_fma_f64 v[6:7], -v[8:9], v[2:3], v[4:5] :: v_dual_bitop2_b32 v1, v14, v12 bitop3:0x14',
      'CF812108 0402030E 01140C06',
    ],
    ['gfx1250', 'flat_load_b96 v[254:256], v7, s[8:9] offset:-12 scale_offset nv', 'EC058088 000100FE FFFFF407'],
    ['gfx1250', 'tensor_load_to_lds s[8:11], s[16:23] scope:SCOPE_DEV', 'D0710001 7C080000 7C7C1008'],
    [
      'gfx1250',
      'v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:15], v[24:35], 0, s7, v2 matrix_a_fmt:MATRIX_FMT_FP4 matrix_b_fmt:MATRIX_FMT_FP6 matrix_b_reuse',
      'CC354000 04020407 CC332000 12023108',
    ],
    [
      'gfx1250',
      'v_wmma_scale16_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], v[0:15], s[2:3], v[40:41]',
      'CC3A0000 04025002 CC884000 1C024110',
    ],
    [
      'gfx1251',
      'v_fma_f64_e64_dpp v[4:5], v[2:3], v[4:5], v[6:7] row_share:1 row_mask:0xf bank_mask:0xf',
      'D6140004 041A08FA FF015102',
    ],
    ['gfx803', 's_mov_b64 s[6:7], exec', 'BE86017E'],
    ['gfx803', 's_add_u32 ttmp3, m0, 0x12345', '8073FF7C 00012345'],
    ['gfx803', 's_movk_i32 s9, 0x7abc', 'B0097ABC'],
    ['gfx803', 's_branch 65533', 'BF82FFFD'],
    ['gfx803', 's_waitcnt vmcnt(3) lgkmcnt(1)', 'BF8C0173'],
    ['gfx803', 's_getreg_b32 s7, hwreg(HW_REG_MODE, 4, 3)', 'B8871101'],
    ['gfx803', 's_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 2)', 'BF900222'],
    ['gfx803', 's_set_gpr_idx_on s7, gpr_idx(SRC1,DST)', 'BF110A07'],
    ['gfx803', 'v_mov_b32_e32 v9, -13', '7E1202CD'],
    ['gfx803', 'v_mov_b32_e32 v9, 0.15915494', '7E1202F8'],
    ['gfx803', 'v_add_f64 v[6:7], -|v[8:9]|, 4.0 clamp div:2', 'D2808106 3801ED08'],
    ['gfx803', 'v_addc_u32_e32 v9, vcc, v7, v3, vcc', '38120707'],
    ['gfx803', 'v_madak_f32 v9, v7, v3, 0x40490fdb', '30120707 40490FDB'],
    ['gfx803', 'v_interp_p1_f32_e32 v9, v7, attr13.z', 'D4243607'],
    ['gfx803', 'exp pos2 v9, off, v7, off done', 'C40008E5 00070009'],
    ['gfx803', 'flat_atomic_add v9, v[6:7], v3 glc', 'DD090000 09000306'],
    ['gfx900', 's_load_dwordx2 s[14:15], s[6:7], 0x58 glc', 'C0070383 00000058'],
    [
      'gfx900',
      'v_add_u32_sdwa v9, sext(v7), s3 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_2 src1_sel:DWORD',
      '681206F9 860A0507',
    ],
    ['gfx900', 'v_mov_b32_dpp v9, v7 quad_perm:[2,0,3,1] row_mask:0x5 bank_mask:0xc bound_ctrl:1', '7E1202FA 5C087207'],
    ['gfx900', 'v_pk_add_f16 v9, v7, v3 op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[0,1]', 'D38F4809 50020707'],
    ['gfx900', 'ds_read2_b32 v[6:7], v9 offset0:3 offset1:17', 'D86E1103 06000009'],
    ['gfx900', 'ds_swizzle_b32 v9, v7 offset:swizzle(SWAP,4)', 'D87A101F 09000007'],
    ['gfx900', 'global_load_dword v9, v7, s[6:7] offset:-72 slc', 'DC529FB8 09060007'],
    ['gfx900', 'buffer_load_dword v9, v[6:7], s[12:15], s3 idxen offen offset:76', 'E050304C 03030906'],
    [
      'gfx900',
      'tbuffer_load_format_x v9, off, s[12:15], 0 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT]',
      'EBA00000 80030900',
    ],
    ['gfx900', 'image_load v[6:7], v9, s[12:19] dmask:0x5 unorm', 'F0001500 00030609'],
    ['gfx90a', 'v_mfma_f32_4x4x1f32 a[4:7], v9, a3, a[4:7] cbsz:1 abid:1 blgp:3', 'D3C28904 74120709'],
    ['gfx942', 'global_store_dword v[6:7], a9, off sc0 nt sc1', 'DE738000 00FF0906'],
    ['gfx950', 'v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:15], v[16:23], v[0:3]', 'D3AD0000 04022108'],
    ['gfx950', 'v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:11], v[16:21], v[0:3] cbsz:4 blgp:2', 'D3AD0400 44022108'],
    ['gfx950', 'v_bitop3_b32 v9, v7, v3, v5 bitop3:0x3f', 'D2340709 E4160707'],
    ['gfx950', 'v_bitop3_b32 v9, v7, v3, v5 bitop3:0xe9', 'D2340509 3C160707'],
    ['gfx1030', 'v_add_co_ci_u32_e32 v9, vcc_lo, v7, v3, vcc_lo', '50120707'],
    ['gfx1030', 'v_fma_f32 v9, s7, 0x40490fdb, v3', 'D54B0009 040DFE07 40490FDB'],
    ['gfx1030', 'v_mov_b32_dpp v9, v7 dpp8:[1,3,5,7,0,2,4,6] fi:1', '7E1202EA D10F5907'],
    ['gfx1030', 'image_load v9, [v7, v3], s[12:19] dmask:0x1 dim:SQ_RSRC_IMG_2D', 'F000010A 00030907 00000003'],
    ['gfx1030', 'image_load v9, [v6, v7], s[12:19] dmask:0x1 dim:SQ_RSRC_IMG_2D', 'F000010A 00030906 00000007'],
    ['gfx1030', 'image_load v9, v[6:7], s[12:19] dmask:0x1 dim:SQ_RSRC_IMG_2D', 'F0000108 00030906'],
    ['gfx1100', 'v_add_f16_e32 v9.h, v7.l, v3.h', '65130707'],
    ['gfx1100', 'v_dual_mul_f32 v9, v7, v3 :: v_dual_mov_b32 v6, s5', 'C8D00707 09060005'],
    ['gfx1100', 's_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_1)', 'BF870492'],
    ['gfx1100', 'v_fma_f32_e64_dpp v9, v7, -v3, v5 row_shl:3 row_mask:0xf bank_mask:0xf', 'D6130009 441606FA FF010307'],
    ['gfx1100', 'v_wmma_f32_16x16x16_f16 v[24:31], v[8:15], v[16:23], v[24:31]', 'CC404018 1C622108'],
    ['gfx1100', 'ds_load_b128 v[4:7], v9 offset:48', 'DBFC0030 04000009'],
    ['gfx1100', 'ds_store_2addr_b32 v9, v7, v3 offset0:3 offset1:17', 'D8381103 00030709'],
    ['gfx1100', 'buffer_atomic_inc_u64 v[6:7], off, s[12:15], s3 offset:24', 'E1300018 03030600'],
    ['gfx1200', 's_wait_alu depctr_va_vdst(3)', 'BF883F9F'],
    ['gfx1200', 's_wait_loadcnt 0x5', 'BFC00005'],
    ['gfx1200', 's_add_f32 s9, s7, 0.5', 'A009F007'],
    [
      'gfx1200',
      'global_load_b64 v[6:7], v9, s[6:7] offset:-72 th:TH_LOAD_NT scope:SCOPE_DEV',
      'EE054006 00180006 FFFFB809',
    ],
  ])('%s: %s', expectBothWays);
});

describe('text and words that differ from LLVM on purpose', () => {
  it.each([
    ['gfx900', 's_mov_fed_b32 s9, s7', 'BE893107'],
    ['gfx900', 'v_mov_fed_b32_e32 v9, v7', '7E121307'],
    ['gfx900', 'v_add3_u32 v9, v7, v3, v5 clamp', 'D1FF8009 04160707'],
    ['gfx900', 's_setreg_imm32_b32 hwreg(HW_REG_MODE), 1.0', 'BA00F801 3F800000'],
    ['gfx1030', 'v_fma_mix_f32 v9, 0x12345678, v7, v3', 'CC200009 040E0EFF 12345678'],
    ['gfx1030', 'buffer_atomic_add v9, off, s[12:15], 0 dlc', 'E0C88000 80030900'],
  ])('%s: %s', expectBothWays);

  it('encodes a float as a half where a scalar instruction reads one', () => {
    expect(encode('gfx1200', 's_ceil_f16 s9, 2.5')).toBe('BE896BFF 00004100');
  });
});

describe('other spellings, aliases and the choice of encoding', () => {
  it.each([
    ['gfx900', 'V_MOV_B32 v[9], (3+4)*2', 'v_mov_b32_e32 v9, 14', '7E12028E'],
    ['gfx900', 's_mov_b64 [s6,s7], 0xffffffffffffffff', 's_mov_b64 s[6:7], -1', 'BE8601C1'],
    ['gfx900', 'v_mov_b32 v9, 0x40000000', 'v_mov_b32_e32 v9, 2.0', '7E1202F4'],
    ['gfx900', 'v_mov_b32 v9, 2.5', 'v_mov_b32_e32 v9, 0x40200000', '7E1202FF 40200000'],
    ['gfx900', 'v_add_f32 v9, v7, s3', 'v_add_f32_e64 v9, v7, s3', 'D1010009 00000707'],
    ['gfx900', 'v_add_f32 v9, neg(v7), abs(v3)', 'v_add_f32_e64 v9, -v7, |v3|', 'D1010209 20020707'],
    ['gfx900', 'v_add_f32_e64 v9, v7, v3', 'v_add_f32_e64 v9, v7, v3', 'D1010009 00020707'],
    [
      'gfx900',
      'v_mov_b32 v9, v7 row_shr:2',
      'v_mov_b32_dpp v9, v7 row_shr:2 row_mask:0xf bank_mask:0xf',
      '7E1202FA FF011207',
    ],
    [
      'gfx900',
      'v_mov_b32 v9, v7 src0_sel:BYTE_1',
      'v_mov_b32_sdwa v9, v7 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1',
      '7E1202F9 00011607',
    ],
    ['gfx900', 's_waitcnt vmcnt(2) & expcnt(1)', 's_waitcnt vmcnt(2) expcnt(1)', 'BF8C0F12'],
    ['gfx900', 's_getreg_b32 s7, hwreg(1)', 's_getreg_b32 s7, hwreg(HW_REG_MODE)', 'B887F801'],
    ['gfx1100', 'ds_read_b128 v[4:7], v9', 'ds_load_b128 v[4:7], v9', 'DBFC0000 04000009'],
    ['gfx1100', 's_load_dword s9, s[6:7], 0x58', 's_load_b32 s9, s[6:7], 0x58', 'F4000243 F8000058'],
    ['gfx1200', 's_add_u32 s9, s7, s3', 's_add_co_u32 s9, s7, s3', '80090307'],
  ])('%s: %s', (processor, written, text, words) => {
    expect(encode(processor, written)).toBe(words);
    expect(decode(processor, words).text).toBe(text);
  });
});

describe('refusals', () => {
  // The caret marks the column of the error, and is no part of the line.
  it.each([
    ['gfx900', 'v_add_f32 v9, s7, ^s3', "constant bus's limit of 1"],
    ['gfx1030', 'v_fma_f32 v9, s7, s3, ^s5', "constant bus's limit of 2"],
    ['gfx900', 'image_atomic_swap ^v[4:7], v9, s[12:19] dmask:0xf', 'dmask must be 1 or 3'],
    ['gfx900', 'v_readlane_b32 ^src_shared_limit, v7, 3', 'cannot be src_shared_limit'],
    ['gfx1200', 'v_s_log_f16 ^src_private_base, s7', 'cannot be src_private_base'],
    ['gfx900', 's_add_u32 s9, 0x1234, ^0x4321', 'second literal'],
    ['gfx900', 'v_fma_f32 v9, ^0x1234, v7, v3', 'cannot be a literal'],
    ['gfx900', 's_mov_b64 ^s[5:6], 0', 'multiple of 2'],
    ['gfx90a', 'global_load_dwordx2 ^v[5:6], v[8:9], off', 'multiple of 2'],
    ['gfx900', 'v_mov_b32 ^v256, 0', 'the last v register is v255'],
    ['gfx1250', 'v_mov_b32 ^v256, 0', 's_set_vgpr_msb'],
    ['gfx1250', 'v_add_nc_u64_e64 v[6:7], ^0x123456789a, v[8:9]', 'literal in this encoding'],
    ['gfx1250', 's_ashr_i64 s[6:7], 0x87654321, ^0x87654321', 'second literal'],
    ['gfx1250', 'v_dual_add_f64 v[6:7], s[2:3], v[8:9] :: v_dual_mov_b32 ^v7, s3', 'different registers'],
    ['gfx600', 'buffer_load_dword v9, v[6:7], s[12:15], 0 offen ^addr64', 'rules out'],
    ['gfx600', 'v_sad_u8 v9, v7, v3, v5 ^clamp', 'takes no clamp'],
    ['gfx1100', 'v_dual_mov_b32 v9, v0 :: ^0x46 v0, v7, v0', 'second of a pair'],
    ['gfx1250', 'global_store_b32 v[6:7], v4, off ^scale_offset', 'holds an offset'],
    ['gfx1251', 'v_mov_b64_dpp v[4:5], v[2:3] ^row_shl:1', 'only have row_share'],
    ['gfx900', 's_nop ^65536', 'to 65535'],
    ['gfx900', 'v_mov_b32 v9, v7 row_shr:2 row_mask:^16', 'from 0 to 15'],
    ['gfx900', 'buffer_load_dword v9, off, s[12:15], 0 offset:^4096', 'from 0 to 4095'],
    ['gfx900', 's_mov_b32 ^src_scc, s3', 'cannot be src_scc'],
    ['gfx900', 's_mov_b32 s9, s3, ^s5', 'too many operands'],
    ['gfx900', 'ds_read2_b32 v[6:7], v9 offset1:3 ^offset0:1', 'out of order'],
    ['gfx1100', 'v_dual_mul_f32 v9, v7, v3 :: v_dual_mul_f32 v6, ^v11, v4', 'from one bank'],
    [
      'gfx1100',
      'v_dual_mul_f32 v9, v7, v3 :: v_dual_mov_b32 ^v5, s5',
      'must be odd where the other destination is even',
    ],
    ['gfx900', '^s_delay_alu 0', 'not an instruction of gfx900, but of gfx1100 to'],
    ['gfx1100', '^v_mov_b32_sdwa v9, v7', 'has no _sdwa encoding on gfx1100'],
    ['gfx900', '^v_mvo_b32 v9, v7', 'did you mean v_mov_b32?'],
  ])('%s: %s', (processor, marked, cause) => {
    expect(() => encode(processor, `s_nop 0\n${marked.replace('^', '')}`)).toThrow(
      expect.objectContaining({ line: 2, column: marked.indexOf('^') + 1, message: expect.stringContaining(cause) }),
    );
  });
});

describe('wave sizes', () => {
  it.each([
    [false, 'vcc_lo'],
    [true, 'vcc'],
  ])('with wave64 %s, the implied mask is %s', (wave64, mask) => {
    const text = `v_cndmask_b32_e32 v9, v7, v3, ${mask}`;
    expect(encode('gfx1030', text, { wave64 })).toBe('02120707');
    expect(decode('gfx1030', '02120707', { wave64 }).text).toBe(text);
    expect(() => encode('gfx1030', text, { wave64: !wave64 })).toThrow('must be vcc');
  });

  it('folds neg into the low half of a packed constant', () => {
    expect(encode('gfx950', 'v_dot2c_f32_f16 v13, neg(44), v130')).toBe('6E1B04FF 0000802C');
  });

  it('refuses dual issue in wave64', () => {
    expect(() => encode('gfx1100', 'v_dual_mov_b32 v9, v7 :: v_dual_mov_b32 v6, s5', { wave64: true })).toThrow(
      'runs only in wave32',
    );
  });

  it('refuses wave32 on GFX9', () => {
    expect(() => target('gfx900', { wave64: false })).toThrow(new UsageError('gfx900 does not run in wave32'));
  });
});

describe('halves of registers', () => {
  const WHOLE = 'v_add_f16_e32 v0, v1, v2';
  const LOW = 'v_add_f16_e32 v0.l, v1.l, v2.l';

  it.each([
    ['gfx1100', undefined, LOW],
    ['gfx1100', 'never', WHOLE],
    ['gfx1200', undefined, WHOLE],
    ['gfx1200', 'always', LOW],
  ] as const)('%s with halves %s prints %s', (processor, halves, text) => {
    expect(decode(processor, '64000501', { halves }).text).toBe(text);
  });

  it.each(['gfx1100', 'gfx1200'])('%s takes both spellings unless halves are off', (processor) => {
    expect([encode(processor, WHOLE), encode(processor, LOW)]).toEqual(['64000501', '64000501']);
    expect(() => encode(processor, LOW, { halves: 'never' })).toThrow('cannot be half a register');
  });

  it('shows a high half on gfx1200, and reads the real register', () => {
    const { text, reads, problem } = decode('gfx1200', '64000581');
    expect([text, problem]).toEqual(['v_add_f16_e32 v0.l, v1.h, v2.l', null]);
    expect(reads).toContain('v1');
    expect(reads).not.toContain('v129');
  });
});

describe('problems', () => {
  it.each([
    ['FFFFFFFF', '.long 0xffffffff', 'no encoding of gfx900 begins with these bits'],
    ['D3FF0000 00000000', '.long 0xd3ff0000, 0x00000000', 'VOP3P has no opcode 0x7f'],
    ['BE8000FF', '.long 0xbe8000ff', 'the code ends after 4'],
    ['D1FF0009 0415FF07', '.long 0xd1ff0009, 0x0415ff07', 'src1 of v_add3_u32 cannot be 0xff'],
    ['D1FF0009 24160707', 'v_add3_u32 v9, -v7, v3, v5', 'takes no neg or abs'],
    ['D1FF0009 0C160707', 'v_add3_u32 v9, v7, v3, v5 mul:2', 'takes no mul'],
    ['7E120407', 'v_readfirstlane_b32 s9, s7/*invalid*/', 'cannot be a scalar register'],
    ['BE850102', 's_mov_b64 s[5:6], s[2:3]', 'multiple of 2'],
    ['D1010009 00000607', 'v_add_f32_e64 v9, s7, s3', 'constant bus'],
    ['BFB00000', '.long 0xbfb00000', '(s_endpgm on gfx1100)'],
  ])('gfx900: %s is %s', (words, text, cause) => {
    expect(decode('gfx900', words)).toMatchObject({ text, problem: expect.stringContaining(cause) });
  });

  it('ignores bits in unused fields', () => {
    expect(decode('gfx900', 'BE891D14')).toMatchObject({ text: 's_setpc_b64 s[20:21]', problem: null });
  });

  it('ignores the third op_sel bit of a scaled matrix instruction', () => {
    const text =
      'v_mfma_scale_f32_16x16x128_f8f6f4 v[64:67], a[0:3], v[192:195], v[64:67], v25, v23 op_sel_hi:[0,0,0] cbsz:4 blgp:4';
    expect(decode('gfx950', 'D3AC6000 00022F19 D3AD0C40 8D038100')).toMatchObject({ text, problem: null });
    expect(encode('gfx950', text)).toBe('D3AC0000 00022F19 D3AD0C40 8D038100');
  });
});

describe('words that only look like something else', () => {
  it('keeps a load of scales apart from a following instruction that is not scaled', () => {
    const lines = ['v_mfma_ld_scale_b32 v1, v2', 'v_pk_add_f16 v0, v1, v2'];
    const cdna4 = target('gfx950');
    const texts = (source: string) => cdna4.decode(cdna4.encode(source)).map(({ text }) => text);
    expect(texts(lines.join('\n'))).toEqual(lines);

    // The same two words, just printed as an instruction of their own, also begin a scaled one.
    const load = cdna4.encode(lines[0]);
    const scaled = cdna4.encode('v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], v[0:3], v1, v2');
    expect(cdna4.decode(Uint32Array.of(...load, ...scaled.subarray(2)))[0].text).toMatch(/^v_mfma_scale_/);
  });

  it.each(['gfx908', 'gfx1010', 'gfx1200'])('has no fault-injecting move on %s', (processor) => {
    expect(() => encode(processor, 'v_mov_fed_b32 v0, v1')).toThrow(/not an instruction of/);
  });

  it('shows a high half on gfx12 where the spelling without halves has no op_sel', () => {
    const instruction = decode('gfx1200', encode('gfx1200', 'v_and_b16 v0.h, v1.l, v2.l'), { halves: 'never' });
    expect(instruction.text).toBe('v_and_b16 v0.h, v1.l, v2.l op_sel:[0,0,1]');
  });

  it('takes an alias that LLVM prints back as it was written', () => {
    expect(encode('gfx900', 'v_mul_lo_i32 v0, v1, v2')).toBe(encode('gfx900', 'v_mul_lo_u32 v0, v1, v2'));
  });

  it('refuses lit() where the encoding has no literal', () => {
    expect(() => encode('gfx900', 'v_or_b32_e64 v5, lit(1), v2')).toThrow(/cannot be a literal/);
  });

  it('has the moves of halves on gfx12, except in the mode without halves', () => {
    expect(decode('gfx1200', '7F003901').text).toBe('v_mov_b16_e32 v0.h, v1.l');
    expect(encode('gfx1200', 'v_swap_b16 v0.l, v1.h')).toBe('7E00CD81');
    expect(() => encode('gfx1200', 'v_mov_b16 v0, v1', { halves: 'never' })).toThrow(/real-true16/);
  });

  it('takes a global load for another generation on gfx8', () => {
    expect(decode('gfx803', 'DC508000 007F0000').problem).toMatch(/bit 15 is set.*gfx900/);
  });

  it.each([
    ['gfx900', 'v_cmp_eq_u32 s0, v0, v1', 14, /lane mask in wave64/],
    ['gfx900', 'v_add_f32 v0, s1, v2 row_shl:1', 15, /cannot be a scalar register/],
    ['gfx900', 'global_load_dword v0, v[0:1], off glc offset:4', 39, /offset, glc, slc/],
    ['gfx900', 'global_load_dword v0, v[0:1]', 29, /saddr is missing/],
    ['gfx1100', 'v_dual_and_b32 v0, v1, v2 :: v_dual_mov_b32 v1, v2', 1, /only be the second/],
  ])('names the real cause on %s: %s', (processor, text, column, cause) => {
    expect(() => encode(processor, text)).toThrow(
      expect.objectContaining({ column, message: expect.stringMatching(cause) }),
    );
  });

  it('refuses a compressed export that would lose a register', () => {
    expect(() => encode('gfx1030', 'exp mrt0 v1, v2, off, off compr')).toThrow(/same register/);
  });

  it('refuses an entry of op_sel that a lane permutation lacks', () => {
    expect(() => encode('gfx1200', 'v_permlane16_var_b32 v0, v1, v2 op_sel:[0,0,1]')).toThrow(/entry 2 of op_sel/);
  });
});
