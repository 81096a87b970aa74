/** The same three instructions, as each tool lists them. */
export const LISTINGS = {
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
