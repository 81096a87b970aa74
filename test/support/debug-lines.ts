import { assemble } from '../../src/api/assemble.ts';

const HEADERS = {
  4: ['', '.asciz "inc", "", "a.c"\n.byte 0, 0, 0\n.asciz "b.h"\n.byte 1, 0, 0, 0'],
  5: [
    '.byte 8, 0',
    '.byte 1, 1, 8, 2\n.asciz "/src", "inc"\n.byte 2, 1, 8, 2, 11, 3\n.asciz "a.c"\n.byte 0\n.asciz "a.c"\n.byte 0\n.asciz "b.h"\n.byte 1',
  ],
};

/** Two functions in sections of their own: lines 10, 0 and 12 of a.c, and line 1 of b.h. */
export function withLines(version: 4 | 5, format: 'relocatable' | 'loadable'): Uint8Array {
  const [sizes, files] = HEADERS[version];
  const text = `
    .section .text.f,"ax"\n.type _Z1fv,@function\n_Z1fv: s_nop 0\ns_nop 1\ns_nop 2\n.size _Z1fv, 12
    .section .text.g,"ax"\n.type g,@function\ng: s_endpgm\n.size g, 4
    .section .debug_abbrev\n.byte 1, 0x11, 0, 0x10, 0x17, 0x1b, 8, 0x11, 1, 0x12, 6, 0, 0, 0
    .section .debug_info\n.long 2f - 1f\n1: .short ${version}\n${version === 5 ? '.byte 1, 8\n.long 0' : '.long 0\n.byte 8'}
    .byte 1\n.long 0\n.asciz "/src"\n.quad _Z1fv\n.long 16\n2:
    .section .debug_line\n.long 6f - 3f\n3: .short ${version}\n${sizes}\n.long 5f - 4f
    4: .byte 4, 1, 1, -5, 14, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1\n${files}
    5: .byte 0, 9, 2\n.quad _Z1fv\n.byte 3, 9, 5, 7, 1, 3, 0x76, 32, 3, 10, 34, 2, 1, 0, 1, 1
    .byte 0, 9, 2\n.quad g\n.byte 4, 2, 1, 2, 1, 0, 1, 1\n6:`;
  return assemble(text, { mcpu: 'gfx900', format });
}
