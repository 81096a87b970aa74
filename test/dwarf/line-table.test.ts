import fc from 'fast-check';
import { open } from 'gfxisa';
import { describe, expect, it } from 'vitest';
import { assemble } from '../../src/api/assemble.ts';
import { loadZstdLibrary } from '../../src/api/zstd.ts';
import { InputError } from '../../src/base/errors.ts';
import { LineTable } from '../../src/dwarf/line-table.ts';
import { Scopes } from '../../src/dwarf/scopes.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { sliceOf } from '../support/binary.ts';
import { gfxisa, linesOf, save } from '../support/command.ts';
import { withLines } from '../support/debug-lines.ts';
import { runs } from '../support/sweeps.ts';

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
    fc.assert(property, { seed: 1, numRuns: runs(500) });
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

it('reads a section that is compressed with zstd, in several frames', async () => {
  const { compress } = await loadZstdLibrary();
  const plain = new CodeObject(sliceOf(withLines(4, 'loadable')));
  const sectionText = (section) => {
    const bytes = plain.elf.contents(section).read();
    const frames = [bytes.subarray(0, 9), bytes.subarray(9)].map((part) => `.byte ${compress(part, 1).join()}`);
    return `.section ${section.name},"0x800"\n.quad 2, ${bytes.length}, 1\n${frames.join('\n')}`;
  };
  const debug = plain.elf.sections.filter(({ name }) => name.startsWith('.debug')).map(sectionText);
  const text = `.type f,@function\nf: s_endpgm\n.size f, 4\n${debug.join('\n')}`;
  const file = await open(assemble(text, { mcpu: 'gfx900', format: 'loadable' }));
  const line = file.codeObjects[0].functions[0].sourceLine(plain.functions[0].address);
  expect(line).toEqual({ file: '/src/a.c', line: 10, column: 7 });
});

describe('work in step with the file', () => {
  const tableOf = (text: string) => new LineTable(new CodeObject(sliceOf(assemble(text, { mcpu: 'gfx900' }))));

  /** A table of 1,000 files, whose names start `step` bytes apart in one long string. */
  const manyFiles = (step: number) => `.section .debug_line_str\n.fill 10000, 1, 97\n.byte 0
    .section .debug_line\n.long 2f - 1f\n1: .short 5\n.byte 8, 0\n.long 2f - 3f\n3: .byte 4, 1, 1, -5, 14, 1, 0, 0
    .byte 1, 1, 0x1f\n.uleb128 1000\n.rept 1000\n.long ${step} * \\+\n.endr\n2:`;

  it('takes a string that many entries share', () => expect(tableOf(manyFiles(0)).isEmpty).toBe(true));

  it('refuses strings that overlap', () => expect(() => tableOf(manyFiles(1))).toThrow(/overlap too often/));

  it('refuses a size that a compressed section cannot have', () => {
    const text = '.section .debug_info,"0x800"\n.quad 1, 1 << 28, 1, 0';
    expect(() => tableOf(text)).toThrow(/8 bytes cannot unpack to 268435456/);
  });
});
