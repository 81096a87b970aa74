import { describe, expect, it } from 'vitest';
import {
  ET_REL,
  SHF_ALLOC,
  SHF_EXECINSTR,
  SHT_RELA,
  STT_FUNC,
  STT_NOTYPE,
  STT_OBJECT,
} from '../../src/elf/constants.ts';
import { join, u8, u32, u64 } from '../support/binary.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { EXAMPLE, gfxisa, linesOf, textsOf } from '../support/command.ts';
import type { ElfPlan } from '../support/elf-builder.ts';
import { BUNDLE, branch, END, NOP } from '../support/programs.ts';

type Symbols = readonly (readonly [name: string, type: number, value: number])[];

function objectWith(data: Uint8Array, symbols: Symbols, address = 0, more: ElfPlan = {}): Uint8Array {
  const text = { name: '.text', flags: SHF_ALLOC | SHF_EXECINSTR, address, data };
  const elf = {
    ...more,
    sections: [text, ...(more.sections ?? [])],
    symbols: symbols.map(([name, type, value]) => ({ name, type, value, section: 1 })),
  };
  return buildCodeObject({ processor: 'gfx900', elf });
}

/** What follows the titles of the file and the section. */
const list = (flags: string, object: Uint8Array): string[] =>
  linesOf(gfxisa(`objdump ${flags} -`, object).stdout).slice(2);

describe('objdump -d', () => {
  it("has llvm-objdump's columns", () => {
    expect(gfxisa('objdump -d --start-address=0x1624 --stop-address=0x1630 -', EXAMPLE).stdout).toBe(`
<stdin>:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000001600 <saxpy>:
\ts_cbranch_execz 9                                          // 000000001624: BF880009 <saxpy+0x4c>
\tv_lshlrev_b32_e32 v0, 2, v0                                // 000000001628: 24000082
\tglobal_load_dword v1, v0, s[6:7]                           // 00000000162C: DC508000 01060000
`);
  });

  it('titles code with the last name at its address, and branches with the first label', () => {
    const symbols: Symbols = [
      ['b', STT_FUNC, 4],
      ['a b', STT_NOTYPE, 4],
      ['c', STT_OBJECT, 4],
    ];
    expect(list('-d', objectWith(u32(branch(-1), branch(-1), branch(-9)), symbols))).toEqual([
      '0000000000000000 <.text>:',
      's_branch 65535 // 000000000000: BF82FFFF <.text>',
      '0000000000000004 <b>:',
      's_branch "a b" // 000000000004: BF82FFFF',
      's_branch 65527 // 000000000008: BF82FFF7 <c+0xffffffffffffffe4>',
    ]);
  });

  it('shows data, padding and trailing bytes', () => {
    const symbols: Symbols = [
      ['table', STT_OBJECT, 0],
      ['f', STT_FUNC, 4],
    ];
    expect(list('-d', objectWith(join('hi', u8(0, 255), u32(0, 0, END), u8(1, 171)), symbols))).toEqual([
      '0000000000000000 <table>:',
      '0: 68 69 00 ff hi..',
      '0000000000000004 <f>:',
      '...',
      's_endpgm // 00000000000C: BF810000',
      '.byte 0x01, 0xab // 000000000010: 01 AB',
    ]);
  });

  it('carries addresses past 32 bits', () => {
    expect(list('-d', objectWith(u32(NOP, END), [], 0x7fabfffffffc)).slice(1)).toEqual([
      's_nop 0 // 7FABFFFFFFFC: BF800000',
      's_endpgm // 7FAC00000000: BF810000',
    ]);
  });

  it('numbers the labels of --symbolize-operands by address', () => {
    const object = objectWith(u32(branch(1), branch(-1), END), [['f', STT_FUNC, 0]]);
    const { stdout } = gfxisa('objdump -d --symbolize-operands --no-leading-addr -', object);
    expect(textsOf(stdout).slice(2)).toEqual(['<f>:', 's_branch L1', '<L0>:', 's_branch L0', '<L1>:', 's_endpgm']);
  });

  it('lists only the symbols asked for, and warns of those that are missing', () => {
    const object = buildCodeObject({ processor: 'gfx900', functions: [{ name: 'f', words: [NOP] }, { name: 'g' }] });
    const { stdout, stderr } = gfxisa('objdump --disassemble-symbols=g,h --no-leading-addr -', object);
    expect(textsOf(stdout).slice(2)).toEqual(['<g>:', 's_endpgm']);
    expect(stderr).toContain('no symbol h');
  });

  it('passes over the header of a version 2 kernel', () => {
    const lines = list('-d', buildCodeObject({ processor: 'gfx803', version: 2 }));
    expect(lines[1]).toBe('; error decoding kernel: code object v2 is not supported');
    expect(lines.slice(3 + 256)).toEqual(['s_endpgm // 000000001100: BF810000']);
  });

  it('keeps names from driving the terminal, however long they are', () => {
    const long = 'x'.repeat(300_000);
    const lines = list('-d', objectWith(u32(branch(-1)), [[`\x1b[2J${long}`, STT_FUNC, 0]]));
    expect(lines).toEqual([
      `0000000000000000 <\\x1b[2J${long}>:`,
      `s_branch 65535 // 000000000000: BF82FFFF <\\x1b[2J${long}>`,
    ]);
  });

  it('titles each object of a bundle', () => {
    expect(gfxisa('objdump -d -', BUNDLE).stdout.match(/^<stdin>.*:/gm)).toEqual([
      '<stdin>(0, gfx908):',
      '<stdin>(1, gfx1030):',
    ]);
  });
});

describe('objdump', () => {
  const entries = join(u64(8), u32(3, 1), u64(-4));
  const relocations = { name: '.rela.text', type: SHT_RELA, data: entries, link: 3, info: 1, entrySize: 24 };
  const relocated = objectWith(u32(0, 0, 0, END), [['f', STT_FUNC, 0]], 0, { type: ET_REL, sections: [relocations] });

  it('-dr shows zeros that are relocated', () => {
    expect(list('-dr', relocated).slice(1, 4)).toEqual([
      '...',
      expect.stringContaining('// 000000000008: 00000000'),
      '0000000000000008: R_AMDGPU_ABS64 f-0x4',
    ]);
  });

  it('-r lists relocations', () => {
    expect(list('-r', relocated)).toEqual(['OFFSET TYPE VALUE', '0000000000000008 R_AMDGPU_ABS64 f-0x4']);
  });

  it('-h and -t list sections and symbols', () => {
    const { stdout } = gfxisa('objdump -h -t -', EXAMPLE);
    expect(stdout).toContain('\n  7 .text          00000050 0000000000001600 TEXT\n');
    expect(stdout).toContain('\n0000000000001600 g     F .text\t0000000000000050 .protected saxpy\n');
  });

  it('-j shows a descriptor as directives', () => {
    expect(list('-d -j .rodata', EXAMPLE)).toContain('.amdhsa_kernarg_size 24');
  });
});
