import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UsageError } from '../../src/base/errors.ts';
import { render } from '../../src/reference/render.ts';
import { colours } from '../../src/service/colours.ts';
import { complete } from '../../src/service/completion.ts';
import { diagnostics } from '../../src/service/diagnostics.ts';
import { quickFixes } from '../../src/service/fixes.ts';
import { waitHints } from '../../src/service/hints.ts';
import { hover } from '../../src/service/hover.ts';
import { definition, highlights, references } from '../../src/service/navigation.ts';
import { outline } from '../../src/service/outline.ts';
import { rename } from '../../src/service/rename.ts';
import { signatureHelp } from '../../src/service/signature.ts';
import { runs } from '../support/sweeps.ts';
import { EVERYWHERE, edit } from './editor.ts';

describe('completion', () => {
  const offered = (text, target = 'gfx942') => {
    const { view, position } = edit(text, { target });
    return complete(view, position).items.map(({ label }) => label);
  };

  it.each([
    ['v_mfma‸', 'gfx942', 'v_mfma_f32_16x16x16_f16', 'v_wmma_f32_16x16x16_f16'],
    ['v_‸', 'gfx1100', 'v_wmma_f32_16x16x16_f16', 'v_mfma_f32_16x16x16_f16'],
    ['v_add_f32_‸', 'gfx1100', 'v_add_f32_e64_dpp', 'v_add_f32_sdwa'],
    ['v_add_f32 ‸', 'gfx942', 'v7', 's7'],
    ['v_add_f32 v0, s1, ‸', 'gfx942', 's1', 's2'],
    ['v_add_f32 v0, s1, ‸', 'gfx1030', 's2', 'clamp'],
    ['s_mov_b32 s0, t‸', 'gfx1200', 'ttmp9', 'ttmp16'],
    ['s_load_dwordx4 ‸', 'gfx942', 's[4:7]', 's[2:5]'],
    ['global_load_dword v0, v[0:1], off ‸', 'gfx942', 'sc0', 'glc'],
    ['global_load_dword v0, v[0:1], off nt ‸', 'gfx942', 'sc1', 'offset:'],
    ['s_waitcnt vmcnt(0) ‸', 'gfx942', 'lgkmcnt(', 'vmcnt('],
    ['s_getreg_b32 s0, hwreg(‸', 'gfx942', 'HW_REG_XCC_ID', 'hwreg('],
    ['s_sendmsg sendmsg(MSG_GS, ‸', 'gfx900', 'GS_OP_EMIT', 'MSG_GS'],
    ['v_dual_mov_b32 v0, v1 :: ‸', 'gfx1100', 'v_dual_and_b32', 'v_and_b32'],
    ['v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 ‸', 'gfx1100', 'v1', 'v2'],
    ['N = 1\n.La: s_branch ‸', 'gfx942', '.La', 'N'],
    ['N = 1\n.La: v_mov_b32 v[‸', 'gfx942', 'N', '.La'],
    ['.macro m a\nv_add_f32 \\a, ‸\n.endm', 'gfx942', 'vcc_lo', 'clamp'],
    ['.macro m a\nv_add_f32 \\a, v0, v1 ‸\n.endm', 'gfx942', 'clamp', 'v0'],
    ['.macro m first\ns_nop \\‸\n.endm', 'gfx942', 'first', 'm'],
    ['.macro clear\n.endm\nl: cl‸', 'gfx942', 'clear', 'l'],
    ['.amdhsa_kernel k\n.amdhsa_next_free_vgpr 1\n.‸', 'gfx942', '.amdhsa_accum_offset', '.amdhsa_next_free_vgpr'],
    ['.amdhsa_kernel k\n.‸', 'gfx900', '.end_amdhsa_kernel', '.amdhsa_accum_offset'],
    ['.amdgcn_target "‸"', '', 'amdgcn-amd-amdhsa--gfx90a', 's_nop'],
    ['; gfxisa: target gfx11‸', '', 'gfx1100', 'gfx900'],
    ['s_load_b32 s0, s[0:1], 0\ns_‸', '', 's_delay_alu', 's_cbranch_g_fork'],
  ])('at %j on %j offers %s and not %s', (text, target, wanted, unwanted) => {
    expect(offered(text, target)).toContain(wanted);
    expect(offered(text, target)).not.toContain(unwanted);
  });

  it.each(['s_nop 0 ; v_‸', '/*\nv_‸\n*/', '.amdgpu_metadata\nv_‸\n.end_amdgpu_metadata', 's_barrier ‸'])(
    'has nothing at %j',
    (text) => expect(offered(text)).toEqual([]),
  );

  it('replaces the word that is being written', () => {
    const { view, position, show } = edit('/* 😀 */ .p2al‸');
    expect(show(complete(view, position).items[0].textEdit)).toBe('1 .p2al');
  });
});

it.each([
  ['v_add_f32 ‸', 'v_add_f32 vdst'],
  ['v_add_f32 v0, v‸', 'v_add_f32 src0'],
  ['v_add_f32 v0, v1, s2‸', 'v_add_f32_e64 src1:m'],
  ['v_add_f32 v0, v1, v2 ‸', 'v_add_f32_e64 clamp'],
  ['v_add_f32 v0, v1, v2 row_shl:1‸', 'v_add_f32_dpp dpp32_ctrl'],
  ['s_setreg_b32 hwreg(HW_REG_MODE, 0, ‸', 's_setreg_b32 hwreg'],
  ['v_add_f32 \\a, ‸', 'v_add_f32 src0'],
  ['.macro m a, b=1, c\n.endm\nm [1, 2], ‸', 'm b'],
  ['.macro m a, b=1, c:req\n.endm\nm c=‸', 'm c'],
])('signature help at %j marks %s', (text, expected) => {
  const { view, position } = edit(text);
  const { signatures, activeSignature, activeParameter } = signatureHelp(view, position);
  const { label, parameters } = signatures[activeSignature];
  expect(`${label.split(' ')[0]} ${label.slice(...parameters[activeParameter].label)}`).toBe(expected);
});

describe('hover', () => {
  const told = (text, settings) => {
    const { view, position } = edit(text, settings);
    return render(hover(view, position)?.blocks ?? [], 'markdown');
  };

  it.each([
    ['/* é😀 */ l: v_fm‸ac_f32 v0, s1, v2', /Multiplies[\s\S]*76000401/],
    ['v_fmac_f32 v0, s‸1, v2', /first source/],
    ['v_mov_b32 v0, v1 row_s‸hl:1', /reads {2}1 {2}2/],
    ['v_fm‸ac_f32 v0,', /Multiplies/],
    ['.macro m r\ns_mov_b64 \\r, v‸cc\n.endm', /condition code/],
    ['; Rows of a tile\nN = 4 * 8\ns_nop N‸ / 8', /Rows of a tile[\s\S]*32 \(0x20\)/],
    ['n = 1\n.macro up\nn = n + 1\n.endm\nup\nv_mov_b32 v[‸n], 0\nup', /Value\*\*: 2\n[\s\S]*`v2`/],
    ['s_nop 0\n.La:\ns_branch .L‸a', /\.text\+0x4/],
    ['_Z1fi‸:', /f\(int\)/],
  ])('at %j says %s', (text, pattern) => expect(told(text)).toMatch(pattern));

  it('has nothing for a comment', () => expect(told('s_nop 0 ; s_n‸op').trim()).toBe(''));

  it('follows the titles of a listing', () => {
    const part = (name, cursor) =>
      `// a.so: code object 0, ${name}\n\n// kernel, wave64\nk:\n\ts_end${cursor}pgm // 000000001000: BF810000\n`;
    expect(told(part('gfx900', '') + part('gfx1100', '‸'), {})).toMatch(/gfx1100, in wave64[\s\S]*BFB00000/);
  });

  it('finds the target of a listing without titles from its words', () => {
    expect(told('\ts_e‸ndpgm // 000000001000: BFB00000\n', {})).toContain('BFB00000');
    expect(told('\ts_e‸ndpgm // 000000001000: BF810000\n', {})).toContain('BF810000');
  });
});

it('answers every request at any place in any text, with ranges inside it', () => {
  const words =
    'v_add_f32 s_waitcnt s_branch v_dual_mov_b32 .macro .endm .set .irp .endr .rept .if .include .type .size .amdhsa_kernel .amdgpu_metadata @function a m 1 1b v0 v[ s[0:1] vmcnt( \\a gfxisa: constructor';
  const piece = fc.constantFrom(
    ...words.split(' ').map((word) => `${word} `),
    ...'\n\n\n\n\n\r,:=[]()|"\';#\\aé😀\ufeff\0',
    '/*',
    '*/',
    '::',
    'a:',
    '\r\n',
  );
  const cases = fc.record({
    pieces: fc.array(piece, { maxLength: 24, size: 'max' }),
    at: fc.nat(24),
    target: fc.constantFrom('gfx942', 'gfx1100', ''),
  });
  fc.assert(
    fc.property(cases, ({ pieces, at, target }) => {
      const { view, position } = edit(pieces.toSpliced(at, 0, '‸').join(''), { target });
      const whole = [diagnostics, outline, waitHints, () => quickFixes(view, EVERYWHERE)].map((feature) =>
        feature(view),
      );
      const local = [hover, signatureHelp, definition, references, highlights].map((feature) =>
        feature(view, position),
      );
      JSON.stringify([whole, local, complete(view, position).items[0]], (_, value) => {
        if (value?.character !== undefined)
          expect(value.character).toBeLessThanOrEqual(view.file.lines[value.line].length);
        return value;
      });
      for (const { line, end } of colours(view)) expect(end).toBeLessThanOrEqual(view.file.lines[line].length);
      try {
        rename(view, position, 'fresh');
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    }),
    { seed: 1, numRuns: runs(400) },
  );
});
