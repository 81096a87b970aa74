import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gfxisa, save, scratch } from '../support/command.ts';

describe('mc', () => {
  it('prints instructions and their bytes as llvm-mc does', () => {
    const source = '\ufeffs_nop 0 ; idle\r\n\r\n// only a comment\r\n# another\r  v_mov_b32 v0, 1.0';
    expect(gfxisa('mc -triple=amdgcn-amd-amdhsa -mcpu gfx900 -mattr=+xnack -show-encoding', source)).toEqual({
      status: 0,
      stderr: '',
      stdout: `\t.amdgcn_target "amdgcn-amd-amdhsa--gfx900:xnack+"
\ts_nop 0                                 ; encoding: [0x00,0x00,0x80,0xbf]

\tv_mov_b32_e32 v0, 1.0                   ; encoding: [0xf2,0x02,0x00,0x7e]
`,
    });
  });

  it('reports every error, with its line and a caret', () => {
    const { status, stdout, stderr } = gfxisa('mc -mcpu=gfx900', '\tnonsense\ns_endpgm\nloop: .err\n');
    expect({ status, stdout }).toEqual({ status: 1, stdout: '\ts_endpgm\nloop:\n' });
    expect(stderr).toMatch(
      /^<stdin>:1:2: error: .*\n {8}nonsense\n {8}\^\n<stdin>:3:7: error: .*\nloop: .err\n {6}\^\n$/,
    );
  });

  it('expands a program, and shows the bytes that are not known yet', () => {
    const source = '.rept 1\nl: s_branch l\n.endr\ns_mov_b32 s0, l@abs32@lo\n.long 1\n';
    expect(gfxisa('mc -mcpu=gfx900 -show-encoding', source).stdout.replace(/ +/g, ' ').split('\n')).toEqual([
      'l:',
      '\ts_branch l ; encoding: [A,A,0x82,0xbf]',
      ' ; fixup A - offset: 0, value: l, kind: fixup_si_sopp_br',
      '\ts_mov_b32 s0, l@abs32@lo ; encoding: [0xff,0x00,0x80,0xbe,A,A,A,A]',
      ' ; fixup A - offset: 4, value: l@abs32@lo, kind: FK_Data_4',
      '\t.long\t1',
      '',
    ]);
  });

  it('replaces its output only on success', () => {
    const kept = () => readFileSync(join(scratch, 'out.s'), 'utf8');
    save('out.s', 'before');
    expect(gfxisa('mc -mcpu=gfx900 -o out.s', 's_endpgm\nnonsense').status).toBe(1);
    expect(kept()).toBe('before');
    expect(gfxisa('mc -mcpu=gfx900 -o out.s', 's_endpgm').status).toBe(0);
    expect(kept()).toBe('\ts_endpgm\n');
    expect(readdirSync(scratch)).toEqual(['out.s']);
  });

  it.each([
    ['0x00,0x00\n0x81,0xbf # across lines', '', 0, /^$/],
    ['[0 0 0201 0b10111111]', '', 0, /^$/],
    ['000081bf', '-hex', 0, /^$/],
    ['255 255 255 255 0 0 129 191', '', 0, /^<stdin>:1:1: warning: invalid instruction encoding/],
    ['0 0 129 191 1 2', '', 0, /^<stdin>:1:13: warning: /],
    ['[255 255 255 255 0 0 128 191] 0 0 129 191', '', 1, /^<stdin>:1:2: warning: /],
    ['0x100 0 0 128 191\n0 0 129 191', '', 1, /^<stdin>:1:1: error: /],
    ['[0 0 129 191', '', 1, /never closed/],
  ])('disassembles %j', (input, flag, status, message) => {
    expect(gfxisa(`mc -mcpu=gfx900 -disassemble ${flag}`, input)).toEqual({
      status,
      stdout: '\ts_endpgm\n',
      stderr: expect.stringMatching(message),
    });
  });

  it('disassembles a long block whole, or in brackets up to its first fault', () => {
    const pairs = '0x00 0x00 0x80 0xbf\n0xff,0x02,0x00,0x7e,0x34,0x12,0,0 \n'.repeat(1000);
    const { status, stdout } = gfxisa('mc -mcpu=gfx900 -disassemble', `[${pairs}255 255 255 255 ${pairs}] ${pairs}`);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '\ts_nop 0\n\tv_mov_b32_e32 v0, 0x1234\n'.repeat(2000) });
  });

  it.each([
    ['-mcpu=gfx1100', 'v0.l, v1.l, v2.l'],
    ['-mcpu=gfx1100 -mattr=-real-true16', 'v0, v1, v2'],
    ['-mcpu=gfx1200', 'v0, v1, v2'],
    ['-mcpu=gfx1200 -mattr +real-true16', 'v0.l, v1.l, v2.l'],
  ])("follows LLVM's choice of 16-bit registers for %s", (flags, operands) => {
    expect(gfxisa(`mc -disassemble -hex ${flags}`, '01050064').stdout).toBe(`\tv_add_f16_e32 ${operands}\n`);
  });
});

describe('an output that is the source', () => {
  it.each(['mc -mcpu=gfx900', 'asm --mcpu gfx900'])('%s does not write over its source', (command) => {
    const path = save('own.s', 's_endpgm\n');
    const { status, stderr } = gfxisa(`${command} ${path} -o ${path}`);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('is the source file') });
    expect(readFileSync(join(scratch, path), 'utf8')).toBe('s_endpgm\n');
  });
});
