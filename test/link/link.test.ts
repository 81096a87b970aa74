import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { utf8Bytes } from '../../src/base/output.ts';
import { viewOf } from '../../src/base/source.ts';
import * as C from '../../src/elf/constants.ts';
import { ElfFile } from '../../src/elf/elf-file.ts';
import type { Program, ProgramSection, ProgramSymbol } from '../../src/elf/program.ts';
import { writeObject } from '../../src/elf/write-object.ts';
import { gnuHash } from '../../src/link/hash-tables.ts';
import { LinkError, link } from '../../src/link/link.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { readProgram } from '../../tools/ci/read-program.ts';
import { sliceOf } from '../support/binary.ts';

const CODE = C.SHF_ALLOC | C.SHF_EXECINSTR;
const DATA = C.SHF_ALLOC | C.SHF_WRITE;

function section(name: string, flags: number, size: number, more: Partial<ProgramSection> = {}) {
  return {
    name,
    type: C.SHT_PROGBITS,
    flags,
    alignment: 8,
    bytes: new Uint8Array(size),
    relocations: [],
    ...more,
  } as ProgramSection & { relocations: object[] };
}

function symbol(name: string, home: ProgramSymbol['section'], more: Partial<ProgramSymbol> = {}): ProgramSymbol {
  return {
    name,
    type: C.STT_NOTYPE,
    binding: C.STB_GLOBAL,
    other: C.STV_PROTECTED,
    section: home,
    value: 0,
    size: 0,
    ...more,
  };
}

function program(sections: ProgramSection[], symbols: ProgramSymbol[] = []): Program {
  return { osAbi: 64, abiVersion: 3, flags: 0x54c, sections, symbols };
}

function linked(sections: ProgramSection[], symbols: ProgramSymbol[] = []) {
  const object = new CodeObject(sliceOf(link(program(sections, symbols))));
  const named = (wanted: string) =>
    object.elf.sections.find(({ name }) => name === wanted) ?? expect.unreachable(wanted);
  return { object, named, view: (name: string) => viewOf(object.elf.contents(named(name)).read()) };
}

test('an object reads back as the program that it was written from', () => {
  const text = section('.text.f', CODE, 16);
  const data = section('.data', DATA, 8);
  const f = symbol('f', text, { type: C.STT_FUNC, size: 16 });
  const grouped = Object.assign(text, { group: { signature: f, comdat: true } });
  data.relocations.push({ offset: 0, type: C.R_AMDGPU_ABS64, target: grouped, addend: -4 });
  const symbols = [
    f,
    symbol('löcal', data, { binding: C.STB_LOCAL }),
    symbol('big', C.SHN_ABS, { value: 2n ** 63n + 1n }),
  ];
  const bytes = writeObject(program([grouped, data], symbols));

  const elf = new ElfFile(sliceOf(bytes));
  expect(elf.sections.map(({ name }) => name)).toEqual([
    '',
    '.strtab',
    '.group',
    '.text.f',
    '.data',
    '.rela.data',
    '.symtab',
  ]);
  const read = readProgram(elf);
  expect(read.symbols.map(({ name }) => name)).toEqual(['', 'löcal', 'f', 'big']);
  expect(read.symbols[3].value).toBe(2n ** 63n + 1n);
  expect(read.sections[1].relocations).toMatchObject([{ addend: -4n, target: { type: C.STT_SECTION } }]);
  expect(writeObject(read)).toEqual(bytes);
});

test('sections are joined by name, and ordered by access', () => {
  const { object, named } = linked([
    section('.bss.x', DATA, 0, { type: C.SHT_NOBITS, size: 100 }),
    section('.data.rel.ro', DATA, 8),
    section('.data.x', DATA, 8),
    section('.text.a', CODE, 4),
    section('.text.b', CODE, 4, { alignment: 256 }),
    section('.rodata.x', C.SHF_ALLOC, 8),
    section('.llvm_addrsig', C.SHF_EXCLUDE, 0),
  ]);
  expect(object.elf.sections.map(({ name }) => name).join(' ')).toBe(
    ' .dynsym .gnu.hash .hash .dynstr .rodata .text .data.rel.ro .dynamic .relro_padding .data .bss .symtab .shstrtab .strtab',
  );
  expect(named('.text')).toMatchObject({ size: 260, address: 0x1300, offset: 0x300 });
  const loads = object.elf.segments.filter(({ type }) => type === C.PT_LOAD);
  expect(loads.map(({ flags }) => flags)).toEqual([4, 5, 6, 6]);
  for (const { address, offset } of loads) expect((address - offset) % 0x1000).toBe(0);
  expect(loads[3].memorySize - loads[3].fileSize).toBe(100);
});

test('relocations are applied, or left to the loader', () => {
  const text = section('.text', CODE, 24);
  const data = section('.data', DATA, 16);
  const [table, outside] = [symbol('table', data), symbol('outside', C.SHN_UNDEF, { other: 0 })];
  text.relocations.push(
    { offset: 0, type: C.R_AMDGPU_REL32_LO, target: table, addend: 4 },
    { offset: 4, type: C.R_AMDGPU_GOTPCREL32_LO, target: outside, addend: 0 },
    { offset: 8, type: C.R_AMDGPU_REL16, target: text, addend: 0 },
    { offset: 12, type: C.R_AMDGPU_REL32_HI, target: text, addend: 0 },
  );
  data.relocations.push({ offset: 8, type: C.R_AMDGPU_ABS64, target: text, addend: 8 });
  const { object, named, view } = linked([text, data], [table, outside]);
  const [code, variables, got] = ['.text', '.data', '.got'].map((name) => named(name).address);
  expect([0, 4, 12].map((at) => view('.text').getInt32(at, true))).toEqual([variables + 4 - code, got - code - 4, -1]);
  expect(view('.text').getInt16(8, true)).toBe(-3);
  expect(object.relocationsFor(object.elf.sections[0])).toMatchObject([
    { offset: got, type: C.R_AMDGPU_ABS64, symbol: { name: 'outside' } },
    { offset: variables + 8, type: C.R_AMDGPU_RELATIVE64, addend: BigInt(code + 8) },
  ]);
});

describe('what cannot be loaded is refused', () => {
  test.each([
    [C.R_AMDGPU_REL32_LO, { section: C.SHN_UNDEF, other: 0 }, /'x' is not defined/],
    [C.R_AMDGPU_GOTPCREL32_LO, { section: C.SHN_UNDEF, other: C.STV_HIDDEN }, /visibility/],
    [C.R_AMDGPU_REL32_LO, { other: 0 }, /another object may replace it/],
    [C.R_AMDGPU_ABS32_LO, {}, /only known at load time/],
    [C.R_AMDGPU_ABS64, {}, /writable section/],
    [C.R_AMDGPU_REL16, { value: 1 << 20 }, /too far/],
  ])('type %i to %o', (type, more, message) => {
    const text = section('.text', CODE, 8);
    const target = symbol('x', text, more);
    text.relocations.push({ offset: 0, type, target, addend: 0 });
    expect(() => link(program([text], [target]))).toThrow(LinkError);
    expect(() => link(program([text], [target]))).toThrow(message);
  });
});

test('a loader finds every symbol through the GNU hash table', () => {
  const names = fc.uniqueArray(fc.stringMatching(/^\w{1,12}$/), { minLength: 1, maxLength: 60 });
  const property = fc.property(names, (wanted) => {
    const text = section('.text', CODE, 4);
    const { object, named, view } = linked(
      [text],
      wanted.map((name) => symbol(name, text)),
    );
    const symbols = object.symbolsIn(named('.dynsym'));
    const table = view('.gnu.hash');
    const word = (index: number) => table.getUint32(4 * index, true);
    const [buckets, first, bloomWords, shift] = [0, 1, 2, 3].map(word);
    for (const name of wanted) {
      const hash = gnuHash(utf8Bytes(name));
      const bloom = table.getBigUint64(16 + 8 * ((hash >>> 6) % bloomWords), true);
      expect((bloom >> BigInt(hash % 64)) & (bloom >> BigInt((hash >>> shift) % 64)) & 1n).toBe(1n);
      let index = word(4 + 2 * bloomWords + (hash % buckets));
      while (symbols[index].name !== name && !(word(4 + 2 * bloomWords + buckets + index - first) & 1)) index++;
      expect(symbols[index].name).toBe(name);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
