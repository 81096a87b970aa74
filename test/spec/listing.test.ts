import { describe, expect, it } from 'vitest';
import { IsaDecoder, Spec } from '../../src/api/spec.ts';
import { target } from '../../src/api/target.ts';
import { smallSpec } from './small-spec.ts';

const decoder = new IsaDecoder(target('gfx900').spec);
const decode = (text: string) => decoder.decodeShaderDisassembly(text, { resolveBranches: true });

const LISTINGS = {
  'llvm-objdump': `0000000000000100 <f>:
\ts_nop 0 // 000000000100: BF850002 <L0>
\ts_nop 0 // 000000000104: BE8000FF 00001234
000000000000010c <L0>:
\ts_nop 0 // 00000000010C: BF810000`,
  RGD: `    s_cbranch_scc1  L0   // 000000000000: BF850002
 >  s_mov_b32  s0, 0x1234  // 000000000004: BE8000FF 00001234   <-- ***PAGE FAULT SUSPECT (2 waves)***
L0:
    s_endpgm  // 00000000000C: BF810000`,
  ACO: `BB0:
\ts_cbranch_scc1 L0     ; bf850002
\ts_mov_b32 s0, 0x1234  ; be8000ff 00001234
L0:
\ts_endpgm              ; bf810000
/* constant data */
[000000] 3f800000`,
  umr: `   pgm[7@0x800100000 + 0x0   ] = 0xbf850002\t\ts_cbranch_scc1 2
 * pgm[7@0x800100000 + 0x4   ] = \x1b[34;1m0xbe8000ff\x1b[0m\t\ts_mov_b32 s0, 0x1234
   pgm[7@0x800100000 + 0x8   ] = 0x00001234\t;;
   pgm[7@0x800100000 + 0xc   ] = 0xbf810000\t\ts_endpgm`,
  CLRX: `.text
/*000000000000*/ s_cbranch_scc1  .L12_0
/*000000000004*/ s_mov_b32       s0, 0x1234
.L12_0:
/*00000000000c*/ s_endpgm`,
  'CLRX with words': `/*bf850002         */ s_cbranch_scc1  .L12_0
/*be8000ff 00001234*/ s_mov_b32       s0, 0x1234
/*00000000000c: bf810000         */ s_endpgm`,
  rocgdb: `Dump of assembler code for function f<int>(int*):
   0x00007ffff7e01000 <+0>:\ts_cbranch_scc1 2  # 0x7ffff7e0100c <f+12>
=> 0x00007ffff7e01004 <f<int>(int*)+4>:\ts_mov_b32 s0, 0x1234
   0x00007ffff7e0100c <+12>:\ts_endpgm
End of assembler dump.`,
  'rocgdb with bytes': `   0x7ffff7e01000 <+0>:\t02 00 85 bf\ts_cbranch_scc1 2
   0x7ffff7e01004 <+4>:\tff 00 80 be 34 12 00 00\ts_mov_b32 s0, 0x1234
   0x7ffff7e0100c <+12>:\t00 00 81 bf\ts_endpgm`,
};

describe.each(Object.entries(LISTINGS))('%s', (_, listing) => {
  it.each([listing, `\ufeffMy shader: a title\n\n${listing}\n\n`.replaceAll('\n', '\r\n'), `\ufeff${listing}`])(
    '%# is read',
    (text) => {
      const records = decode(text);
      expect(records.map((record) => record.text)).toEqual(['s_cbranch_scc1 2', 's_mov_b32 s0, 0x1234', 's_endpgm']);
      expect(records[0].branchTarget?.index).toBe(2);
    },
  );
});

it('gives the label and the address of a target', () => {
  expect(decode(LISTINGS['llvm-objdump'])[0]).toMatchObject({
    label: 'f',
    address: 0x100,
    branchTarget: { label: 'L0', address: 0x10c },
  });
});

it('goes by addresses where lines are left out, and keeps to one section', () => {
  const section = 'x // 000000000000: BF820003\n...\nx // 000000000010: BF82FFFB\nx // 000000000014: BF820100\n';
  expect(decode(section + section).map(({ branchTarget }) => branchTarget?.index)).toEqual([1, 0, null, 4, 3, null]);
});

it('writes out repetitions', () => {
  expect(decode('s_nop 0 ; bf800000\n\t(then repeated 3 times)\ns_endpgm ; bf810000')).toHaveLength(5);
});

it('takes joined words', () => {
  expect(decode('BE8000FF_00001234 BE8000FF00001234').map(({ size }) => size)).toEqual([8, 8]);
});

it.each([
  ['a // 000000000000: BF800000\nb // 000000000004: BE8000FF 0001234', 2, "not '0001234'"],
  ['s_nop 0 ; bf800000\ns_nop 0 ; bf80000', 2, "not 'bf80000'"],
  ['s_nop 0 ; bf800000\n(then repeated 99999999999 times)', 2, 'MB of code'],
  ['title\n0x10 <+0>: s_nope', 2, 's_nope'],
  ['/*000000000000*/ s_branch .L8_0', 1, 'no label'],
])('refuses %j', (text, line, message) => {
  expect(() => decode(text)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(message) }));
});

it('cannot assemble for an architecture that is not built in', () => {
  expect(() => new IsaDecoder(Spec.parse(smallSpec())).decodeShaderDisassembly('0x10: t_end')).toThrow('no words');
});
