import { describe, expect, it } from 'vitest';
import { u32 } from '../support/binary.ts';
import { gfxisa } from '../support/command.ts';

const textsIn = (args: string, input?: Uint8Array | string): string[] =>
  JSON.parse(gfxisa(`decode --mcpu gfx900 --json ${args}`, input).stdout).map(({ text }: { text: string }) => text);

const PROGRAM = ['s_mov_b32 s0, 0x1234', 's_endpgm'];

describe('decode', () => {
  it.each([
    'BE8000FF 00001234 bf810000',
    '0xBE8000FF,0x1234,0xBF810000',
    '[0xff,0x00,0x80,0xbe,0x34,0x12,0x00,0x00] 00 00 81 bf',
  ])('takes %s', (words) => {
    expect(textsIn(words)).toEqual(PROGRAM);
  });

  it.each([
    '\ufeffBE8000FF 00001234 # a literal\r\n\r\nBF810000\r\n',
    'a.o:\tfile format elf64-amdgpu\n\n0000000000000000 <f>:\n\tx // 000000000000: BE8000FF 00001234\n\ty // 000000000008: BF810000 <f+0x4>',
    '\tx ; encoding: [0xff,0x00,0x80,0xbe,0x34,0x12,0x00,0x00]\n\ty ; encoding: [0x00,0x00,0x81,0xbf]\n',
  ])('reads the words in %j', (text) => {
    expect(textsIn('--file -', text)).toEqual(PROGRAM);
  });

  it('reads bare code', () => {
    expect(textsIn('--file - --raw', u32(0xbe8000ff, 0x1234, 0xbf810000))).toEqual(PROGRAM);
  });

  it('points at a word that has lost a digit', () => {
    const { status, stderr } = gfxisa('decode --mcpu gfx900 --file -', 'BF800000\nBF800000 BF81000\n');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^<stdin>:2:10: error: .*\nBF800000 BF81000\n {9}\^\n$/);
  });

  it('refuses part of a word', () => {
    expect(gfxisa('decode --mcpu gfx900 00 00 81')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('has 3'),
    });
  });

  it('draws the fields', () => {
    const { stdout } = gfxisa('decode BE801D14 --mcpu gfx900');
    expect(stdout).toMatch(/^s_setpc_b64 s\[20:21\]\n/);
    expect(stdout).toMatch(/BE801D14 \|101111101\|.*\|00010100\|\n/);
    expect(stdout).toMatch(/reads +s20 s21\n/);
  });

  it('shows an invalid word without failing', () => {
    expect(gfxisa('decode FFFFFFFF --mcpu gfx900')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('problem'),
    });
  });
});
