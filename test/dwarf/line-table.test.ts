import fc from 'fast-check';
import { assemble } from 'gfxisa';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { LineTable } from '../../src/dwarf/line-table.ts';
import { Scopes } from '../../src/dwarf/scopes.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { sliceOf } from '../support/binary.ts';
import { gfxisa, linesOf, save } from '../support/command.ts';

const HEADERS = {
  4: ['', '.asciz "inc", "", "a.c"\n.byte 0, 0, 0\n.asciz "b.h"\n.byte 1, 0, 0, 0'],
  5: [
    '.byte 8, 0',
    '.byte 1, 1, 8, 2\n.asciz "/src", "inc"\n.byte 2, 1, 8, 2, 11, 3\n.asciz "a.c"\n.byte 0\n.asciz "a.c"\n.byte 0\n.asciz "b.h"\n.byte 1',
  ],
};

/** Two functions in sections of their own: lines 10, 0 and 12 of a.c, and line 1 of b.h. */
function withLines(version: 4 | 5, format: 'relocatable' | 'loadable') {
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
  return assemble(text, { target: 'gfx900', format });
}

describe.each([
  [4, 'relocatable'],
  [4, 'loadable'],
  [5, 'relocatable'],
  [5, 'loadable'],
] as const)('DWARF %i in a %s object', (version, format) => {
  const bytes = withLines(version, format);

  it('gives each address its line', () => {
    const object = new CodeObject(sliceOf(bytes));
    const table = new LineTable(object);
    const [f, g] = object.functions;
    expect([0, 4, 8].map((offset) => table.at(f.section, f.address + offset))).toEqual([
      { file: '/src/a.c', line: 10, column: 7 },
      undefined,
      { file: '/src/a.c', line: 12, column: 7 },
    ]);
    expect(table.at(g.section, g.address)).toEqual({ file: '/src/inc/b.h', line: 1, column: 0 });
    expect(table.at(g.section, g.address + 4)).toBeUndefined();
  });

  it('answers damage with an input error at worst', () => {
    const debug = new CodeObject(sliceOf(bytes)).elf.sections.filter(({ name }) => name.startsWith('.debug'));
    const hits = fc.array(fc.tuple(fc.constantFrom(...debug), fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.property(hits, (changes) => {
      const copy = bytes.slice();
      for (const [{ offset, size }, place, value] of changes) copy[offset + (place % size)] = value;
      try {
        new Scopes(new LineTable(new CodeObject(sliceOf(copy))).units).functionAt(0);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it('shows lines and demangled names in listings', () => {
  save('lines.co', withLines(5, 'loadable'));
  expect(
    linesOf(gfxisa('objdump -lC lines.co').stdout)
      .filter((line) => /^;|>:$/.test(line))
      .map((line) => line.replace(/^\w+ /, '')),
  ).toEqual(['<f()>:', '; f():', '; /src/a.c:10', '; /src/a.c:12', '<g>:', '; g():', '; /src/inc/b.h:1']);
  expect(gfxisa('disasm --lines lines.co --kernel f()').stdout).toMatch(
    /a\.c:10\n\ts_nop 0.*\n\ts_nop 1.*\n\/\/ \/src\/a\.c:12\n\ts_nop 2/,
  );
});
