import { describe, expect, it } from 'vitest';
import { STT_NOTYPE } from '../../src/elf/constants.ts';
import { u32 } from '../support/binary.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { gfxisa, linesOf, textsOf } from '../support/command.ts';
import { BITCODE, buildBundle, hipId } from '../support/container-builders.ts';
import { BUNDLE, branch, END, GFX908, NOP } from '../support/programs.ts';

const list = (flags: string, input: Uint8Array): string[] => textsOf(gfxisa(`disasm - ${flags}`, input).stdout);

describe('disasm', () => {
  it('labels the instructions that branches lead to, and no other places', () => {
    const intoLiteral = [branch(1), 0xbe8000ff, 0x1234];
    expect(list('--raw --mcpu gfx900', u32(NOP, branch(-2), ...intoLiteral, branch(99), branch(0), END))).toEqual([
      '.L0:',
      's_nop 0',
      's_branch .L0',
      's_branch 1',
      's_mov_b32 s0, 0x1234',
      's_branch 99',
      's_branch .L1c',
      '.L1c:',
      's_endpgm',
    ]);
  });

  it("uses the author's labels, and the names of functions", () => {
    const functions = [
      { name: 'main', waveSize: 64, words: [branch(0)] },
      { name: 'again', symbolType: STT_NOTYPE, words: [branch(-2)] },
    ] as const;
    const object = buildCodeObject({ processor: 'gfx900', functions });
    expect(list('--kernel main', object)).toEqual(['main:', 's_branch again', 'again:', 's_branch main']);
  });

  it('starts a version 2 kernel behind its header', () => {
    expect(list('', buildCodeObject({ processor: 'gfx803', version: 2 }))).toEqual(['kernel:', 's_endpgm']);
  });

  const named = buildCodeObject({
    processor: 'gfx900',
    functions: ['gemm', 'gemm_wide', 'small_gemv'].map((name) => ({ name, waveSize: 64 })),
  });

  it.each([
    ['gemm', ['gemm:']],
    ['gem', ['gemm:', 'gemm_wide:', 'small_gemv:']],
    ['gem*', ['gemm:', 'gemm_wide:']],
    ['*_*v', ['small_gemv:']],
  ])('--kernel %s selects %j', (pattern, titles) => {
    expect(list(`--kernel ${pattern}`, named).filter((line) => line.endsWith(':'))).toEqual(titles);
  });

  it.each(['_Z4gemmv', '_Z4gem', '_Z4g*v'])('finds the symbol %s in whichever object has it', (pattern) => {
    const objects = ['_Z3fftv', '_Z4gemmv'].map((name) =>
      buildCodeObject({ processor: 'gfx900', functions: [{ name, waveSize: 64 }] }),
    );
    const bundle = buildBundle({ [hipId('gfx900:xnack+')]: objects[0], [hipId('gfx900:xnack-')]: objects[1] });
    expect(list(`--kernel ${pattern}`, bundle)).toEqual(['_Z4gemmv:', 's_endpgm']);
  });

  it('fails where --kernel selects nothing', () => {
    expect(gfxisa('disasm - --kernel fft', named)).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining("'fft'"),
    });
  });

  it('says which object and what kind of code it lists', () => {
    expect(linesOf(gfxisa('disasm - --mcpu gfx1030', BUNDLE).stdout).slice(0, 3)).toEqual([
      '// <stdin>: code object 1, gfx1030',
      '// kernel, wave32',
      'second:',
    ]);
  });

  it('prints one JSON array for all objects', () => {
    expect(JSON.parse(gfxisa('disasm - --json', BUNDLE).stdout)).toMatchObject([
      { text: 's_endpgm', offset: 0, address: 0x1000, symbol: 'first', object: 0, target: 'gfx908' },
      { offset: 0, address: 0x1000, symbol: 'second', object: 1, target: 'gfx1030' },
      { text: 's_endpgm', offset: 4, address: 0x1004, symbol: 'second' },
    ]);
  });

  it('warns of bitcode beside machine code, and fails on bitcode alone', () => {
    const bitcode = { [hipId('gfx90a')]: BITCODE };
    const stderr = expect.stringContaining('gfx90a is LLVM bitcode');
    expect(gfxisa('disasm -', buildBundle({ ...bitcode, [hipId('gfx908')]: GFX908 }))).toMatchObject({
      status: 0,
      stderr,
    });
    expect(gfxisa('disasm -', buildBundle(bitcode))).toMatchObject({ status: 1, stderr });
  });
});
