import { readFileSync } from 'node:fs';
import { check, open, waitCovers } from 'gfxisa';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, gfxisa, save } from '../../support/command.ts';

const LOAD = 'global_load_dword v1, v[2:3], off';
const USE = 'v_add_f32 v4, v1, v1';
const SAXPY = readFileSync('examples/saxpy.s', 'utf8');

const found = (source: string, options = {}) =>
  check(source, { mcpu: 'gfx942', ...options }).map(({ rule, severity, line }) => `${line} ${rule} ${severity}`);

const kernel = (body: string, vgprs = 8) => `k:\n${body}\n.rodata\n.p2align 6\n.amdhsa_kernel k
.amdhsa_next_free_vgpr ${vgprs}\n.amdhsa_next_free_sgpr 8\n.amdhsa_accum_offset 4\n.end_amdhsa_kernel\n`;

describe('the rules', () => {
  it.each([
    ['v_mov_b32 v7, v0\ns_endpgm', []],
    ['v_mov_b32 v8, v0\ns_endpgm', ['2 registers error']],
    ['v_accvgpr_write_b32 a4, v0\ns_endpgm', ['2 registers error']],
    ['v_mov_b32 v4, v0\nv_accvgpr_write_b32 a0, v0\ns_endpgm', ['2 registers error']],
    ['s_mov_b32 s40, 0\ns_endpgm', ['2 registers error']],
    ['v_mov_b32 v2, v1\nv_mov_b32 v3, v1\ns_endpgm', ['2 unwritten warning']],
    ['l: v_mov_b32 v2, v1\nv_mov_b32 v1, 0\ns_cbranch_scc0 l\ns_endpgm', []],
    ['s_waitcnt lgkmcnt(0)\ns_endpgm', ['2 idle-wait warning']],
    ['s_cbranch_scc0 l\ns_endpgm\nl: v_mov_b32 v1, v0', ['4 end error']],
    ['v_mov_b32 v1, v0\n.p2align 6', ['2 end error']],
    ['s_cbranch_scc0 1\nv_mov_b32 v1, 0x1234\ns_endpgm', ['2 branch error']],
    ['s_cbranch_scc0 100\ns_endpgm', ['2 branch error']],
    ['.long 0xffffffff\ns_endpgm', ['undefined invalid error']],
    ['s_endpgm\n.long 0xffffffff', []],
  ])('%j', (body, expected) => {
    expect(found(kernel(body))).toEqual(expected);
  });
});

describe('source', () => {
  it.each([
    [`${USE} ; gfxisa-ignore`, 0],
    [`${USE} // GFXISA-IGNORE hazard, wait: on purpose`, 0],
    [`; gfxisa-ignore wait\n${USE}`, 0],
    [`${USE} ; gfxisa-ignore hazard: not the wait`, 1],
    [`s_nop 0 ; gfxisa-ignore\n${USE}`, 1],
  ])('is silenced or not by %j', (line, count) => {
    expect(found(`${LOAD}\n${line}\ns_endpgm`)).toHaveLength(count);
  });

  it('places findings in macros, included files and the compiled source', () => {
    const source = `.file 1 "a.cl"\n.include "m.s"\n.loc 1 7\n${LOAD}\n.rept 2\nadd\n${LOAD}\n.endr\ns_endpgm`;
    const findings = check(source, { mcpu: 'gfx942:xnack-', include: () => `.macro add\n  ${USE}\n.endm` });
    expect(findings[0]).toMatchObject({
      file: 'm.s',
      line: 2,
      column: 3,
      source: { file: 'a.cl', line: 7 },
      related: { line: 4 },
    });
  });

  it('says what each wait covers', () => {
    const covers = waitCovers(
      `${LOAD}\n${LOAD.replace('v1', 'v5')}\ns_waitcnt vmcnt(1)\ns_waitcnt vmcnt(0)\ns_endpgm`,
      { mcpu: 'gfx942' },
    );
    expect(covers.map(({ line, covers }) => [line, ...covers.map((each) => each.line)])).toEqual([
      [3, 1],
      [4, 2],
    ]);
  });

  it('finds nothing in the example', async () => {
    expect([check(SAXPY), check(await open(EXAMPLE))]).toEqual([[], []]);
  });
});

describe('the command', () => {
  const faulty = `${LOAD}\n\t${USE}\ns_endpgm\n`;

  it('shows the line, however the file was saved', () => {
    for (const text of [faulty, `\ufeff${faulty.replaceAll('\n', '\r\n')}`]) {
      const { status, stdout, stderr } = gfxisa('check - --mcpu gfx942', text);
      expect([status, stderr]).toEqual([1, '1 error\n']);
      expect(stdout).toMatch(
        /^<stdin>:2:2: error: v1 is read while .* \(line 1\) .*\[wait\]\n {8}v_add_f32 v4, v1, v1\n {8}\^\n$/,
      );
    }
  });

  it('prints the warnings of one hazard once, and ignores a hazard by its name', () => {
    const text = `${'v_cmp_eq_u32 vcc, 0, v0\nv_cndmask_b32 v0, v1, v2, vcc\n'.repeat(3)}s_endpgm`;
    const run = (flags: string) => gfxisa(`check - --mcpu gfx942 ${flags}`, text);
    expect(run('').stdout.match(/warning: .*/g)).toEqual([expect.stringContaining('and 2 more like it')]);
    expect(JSON.parse(run('--json').stdout)).toHaveLength(3);
    expect(run('--strict --ignore valu-to-lane-mask').status).toBe(0);
  });

  it('gives addresses in a binary', () => {
    gfxisa(`asm ${save('k.s', SAXPY.replace(/.*s_waitcnt.*vmcnt.*\n/, ''))} -o k.co`);
    expect(gfxisa('check k.co').stdout).toMatch(/^k\.co: in saxpy .*\nk\.co:0x\w+: error: /);
    expect(JSON.parse(gfxisa('check k.co --json').stdout)[0]).toMatchObject({
      kernel: 'saxpy',
      rule: 'wait',
      object: 0,
    });
  });

  it.each([
    ['', 's_nop 0\nv_nop', 0],
    ['--strict', 'v_nop', 1],
    ['--ignore wait', faulty, 0],
    ['--ignore waits', faulty, 2],
    ['--kernel other', faulty, 3],
    ['', 'v_nonsense', 3],
  ])('exits with the right status for %s %j', (flags, text, status) => {
    expect(gfxisa(`check - --mcpu gfx942 ${flags}`, text).status).toBe(status);
  });
});
