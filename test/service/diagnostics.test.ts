import { describe, expect, it } from 'vitest';
import { MAX_DIAGNOSTICS } from '../../src/base/limits.ts';
import { diagnostics } from '../../src/service/diagnostics.ts';
import { quickFixes } from '../../src/service/fixes.ts';
import { waitHints } from '../../src/service/hints.ts';
import { EVERYWHERE, edit, MAIN, SAXPY } from './editor.ts';

const marked = (...args) => {
  const { view, show } = edit(...args);
  return diagnostics(view).map(show);
};
const fixed = (...args) => {
  const { view, apply } = edit(...args);
  return apply(quickFixes(view, EVERYWHERE)[0].edit);
};

describe('the target', () => {
  const rdna = 's_load_b32 s0, s[0:1], 0\ns_endpgm\n';

  it.each([
    '.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"',
    '; gfxisa: target gfx1100',
    '// gfxisa: RDNA3',
    '# RUN: llvm-mc -mcpu=gfx1100 %s',
    '.include "target.inc"',
  ])('is named by %s, which goes before the setting', (line) => {
    const disk = { 'target.inc': '.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"' };
    expect(marked(`${line}\n${rdna}`, { target: 'gfx900' }, disk)).toEqual([]);
    expect(marked(rdna, { target: 'gfx900' })).toEqual(['1 s_load_b32']);
  });

  it('may have the features of code object version 3', () => {
    expect(marked('.amdgcn_target "amdgcn-amd-amdhsa--gfx906+xnack"\ns_endpgm', {})).toEqual([]);
  });

  it('takes a wave size from a comment, and from the setting where there is a choice', () => {
    const code = 'v_cmp_eq_u32_e32 vcc, v0, v1\ns_endpgm';
    expect(marked(code, { target: 'gfx1030' })).toHaveLength(1);
    expect(marked(`; gfxisa: target gfx1030 wave64\n${code}`, {})).toEqual([]);
    expect(marked(code, { target: 'gfx1030', wave64: true })).toEqual([]);
    expect(marked(code, { target: 'gfx900', wave64: false })).toEqual([]);
  });

  it('is not guessed: one note offers those that fit', () => {
    const text = 'v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]\nv_bogus\ns_endpgm\n';
    const { view, apply } = edit(text, {});
    expect(diagnostics(view)).toMatchObject([
      { severity: 3, message: expect.stringMatching(/fit gfx1100 to gfx115\d$/) },
    ]);
    expect(marked(apply(quickFixes(view, EVERYWHERE)[0].edit), {})).toEqual(['3 v_bogus']);
    expect(marked('movl %eax, %ebx\nret\n', {})).toEqual([]);
  });

  it('is refused in one message when unknown', () => {
    expect(marked(`; gfxisa: target gfx1100x\n${rdna}`)).toEqual(['1 gfx1100x']);
    expect(fixed(`; gfxisa: target gfx1100x\n${rdna}`)).toBe(`; gfxisa: target gfx1100\n${rdna}`);
    expect(diagnostics(edit(rdna, { target: 'vega' }).view)).toMatchObject([
      { message: expect.stringMatching(/settings/) },
    ]);
  });
});

describe('an error', () => {
  it.each(['\n', '\r\n', '\r'])('is placed in UTF-16 units, with a byte order mark and lines that end in %j', (end) => {
    const text = ['\ufeffv_mvo_b32 v0, 0', '/* é😀 */ v_mov_b32 v0, v999 ; ü', '/* 😀', 'é */ s_nop s0'].join(end);
    expect(marked(text)).toEqual(['1 v_mvo_b32', '2 v999', '4 s0']);
  });

  it('at the end of a line marks the last token', () => {
    expect(marked('v_add_f32 v0, v1  ; more to come\n')).toEqual(['1 v1']);
  });

  it('in a macro is shown in the body and at the use', () => {
    const { view, show } = edit('.macro put r\n  v_mov_b32 \\r, 0\n.endm\nput v0\nput s0\n');
    const [body, use] = diagnostics(view);
    expect([body, use].map(show)).toEqual(['2 v_mov_b32 \\r, 0', '5 put']);
    expect(use.message).toBe(`at line 2: ${body.message}`);
    expect(use.relatedInformation[0].location).toEqual({ uri: MAIN, range: body.range });
  });

  it('in an included file is shown at the include, and an open document goes before the disk', () => {
    const disk = { 'a b.inc': '.include "sub/c.inc"', 'sub/c.inc': '\ufeff\nv_mov_b32 v[BASE], 0\nv_bogus\n' };
    const { workspace, view } = edit('.set BASE, 1\n.include "a b.inc"\ns_endpgm', undefined, disk);
    expect(diagnostics(view)).toMatchObject([
      { range: { start: { line: 1 } }, message: expect.stringMatching(/^at c.inc:3: /) },
    ]);
    const included = 'file:///work/sub/c.inc';
    workspace.set(included, 'v_mov_b32 v[BASE], 0\ns_bogus');
    expect(diagnostics(workspace.view(included))).toMatchObject([{ range: { start: { line: 1 } } }]);
    workspace.set(included, 'v_mov_b32 v[BASE], 0');
    expect(diagnostics(workspace.view(MAIN))).toEqual([]);
    workspace.close(included);
    expect(diagnostics(workspace.view(MAIN))).toHaveLength(1);
  });

  it('comes at once for a file that includes itself, and for an endless repetition', () => {
    expect(marked('.include "main.s"').length).toBeGreaterThan(0);
    expect(marked('.rept 1000000000\ns_nop 0\n.endr')).toHaveLength(1);
  });

  it('is one of a limited number', () => {
    const all = diagnostics(edit('v_bogus\n'.repeat(MAX_DIAGNOSTICS + 7)).view);
    expect(all.slice(MAX_DIAGNOSTICS)).toMatchObject([{ message: '7 more are not shown' }]);
  });

  it('is not sought in a listing', () => {
    expect(
      marked('a.co:\tfile format elf64-amdgpu\n\n0000000000001000 <k>:\n\ts_endpgm // 000000001000: BF810000'),
    ).toEqual([]);
  });
});

describe('a quick fix', () => {
  it('inserts the wait, with the indentation and line ends of the file', () => {
    const text = SAXPY.replaceAll('\n', '\r\n');
    expect(marked(text)).toEqual([]);
    expect(fixed(text.replace('  s_waitcnt vmcnt(0)\r\n', ''))).toBe(text);
  });

  it('inserts the s_nop after a label', () => {
    const text = 'v_readfirstlane_b32 s0, v0\n1: v_readlane_b32 s1, v0, s0\ns_endpgm';
    expect(fixed(text)).toContain('1: s_nop 3\n   v_readlane_b32');
    expect(marked(fixed(text))).toEqual([]);
  });

  it('goes into the macro that holds the fault', () => {
    const text = '.macro m\n\tglobal_load_dword v0, v[2:3], off\n\tv_mov_b32 v1, v0\n.endm\nm\ns_endpgm';
    expect(marked(text)).toEqual(['3 v_mov_b32 v1, v0', '5 m']);
    expect(marked(fixed(text))).toEqual([]);
    expect(marked(text, { target: 'gfx942', check: false })).toEqual([]);
  });

  it.each([
    ['v_fmca_f32 v0, v1, v2', 'v_fmac_f32 v0, v1, v2'],
    ['global_load_b32 v0, v[2:3], off', 'global_load_dword v0, v[2:3], off'],
    ['ds_write_b32 v0, v1 ofset:4', 'ds_write_b32 v0, v1 offset:4'],
    ['s_waitcnt vmnct(0)', 's_waitcnt vmcnt(0)'],
    ['s_getreg_b32 s0, hwreg(HW_REG_MDOE)', 's_getreg_b32 s0, hwreg(HW_REG_MODE)'],
    ['.Lloop: s_cbranch_scc0 .Llop', '.Lloop: s_cbranch_scc0 .Lloop'],
    ['TILE = 4\nv_mov_b32 v0, TIEL', 'TILE = 4\nv_mov_b32 v0, TILE'],
    ['s_mov_b64 s[0:1], exce', 's_mov_b64 s[0:1], exec'],
    ['.macro clear\n.endm\nclaer', '.macro clear\n.endm\nclear'],
    ['.p2algin 2', '.p2align 2'],
  ])('mends %s', (wrong, right) => {
    expect(fixed(`${wrong}\ns_endpgm`)).toBe(`${right}\ns_endpgm`);
  });

  it("offers no look-alike for another target's instruction", () => {
    expect(quickFixes(edit('v_wmma_f32_16x16x16_f16 v0').view, EVERYWHERE)).toEqual([]);
  });
});

it('takes a symbol that is declared, relocated or set in the settings as meant', () => {
  const text = '.globl a\ns_mov_b32 s0, a\ns_mov_b32 s1, b@abs32@lo\ns_mov_b32 s2, c\ns_mov_b32 s3, d\ns_endpgm';
  expect(marked(text, { target: 'gfx942', defines: { c: 1 } })).toEqual(['5 d']);
});

describe('a hint', () => {
  const hints = (text) =>
    waitHints(edit(text).view).map(
      ({ position, label }) => `${position.line + 1} ${label.map(({ value }) => value).join('')}`,
    );

  it('names the loads that a wait covers', () => {
    expect(hints(SAXPY)).toEqual(['17 for s[4:7] (line 14), s[8:9] (line 15)', '24 for v1 (line 22), v2 (line 23)']);
  });

  it('stands where a macro with a wait is used', () => {
    const loads = 'global_load_dword v0, v[2:3], off\nglobal_load_dword v1, v[2:3], off';
    expect(hints(`.macro w n\ns_waitcnt vmcnt(\\n)\n.endm\n${loads}\nw 1\nw 0\ns_endpgm`)).toEqual([
      '6 for v0 (line 4)',
      '7 for v1 (line 5)',
    ]);
  });
});
