import { describe, expect, test } from 'vitest';
import {
  PT_NOTE,
  SHN_ABS,
  SHN_XINDEX,
  SHT_NOBITS,
  SHT_NOTE,
  SHT_REL,
  SHT_RELA,
  SHT_SYMTAB,
  SHT_SYMTAB_SHNDX,
  STT_FUNC,
} from '../../src/elf/constants.ts';
import { ElfFile, type Section } from '../../src/elf/elf-file.ts';
import { readNotes } from '../../src/elf/notes.ts';
import { readRelocations, relocationName } from '../../src/elf/relocations.ts';
import { readSymbols } from '../../src/elf/symbols.ts';
import { join, patched, sliceOf, u8, u16, u32, u64, zeros } from '../support/binary.ts';
import { buildElf, buildNote, type ElfPlan, type SectionPlan } from '../support/elf-builder.ts';

const text: SectionPlan = { name: '.text', address: 0x100, data: u32(1, 2) };
const open = (plan: ElfPlan) => new ElfFile(sliceOf(buildElf(plan)));
const symbolsOf = (elf: ElfFile) => readSymbols(elf, elf.sections.find(({ type }) => type === SHT_SYMTAB) as Section);

describe('headers', () => {
  test.each(['plain', 'extended'] as const)('%s numbering', (sectionHeaders) => {
    const elf = open({ sections: [text], segments: [{ type: 1, flags: 5, section: 1 }], sectionHeaders });
    expect(elf.sections.map(({ name }) => name)).toEqual(['', '.text', '.shstrtab']);
    expect(elf.contents(elf.sections[1] as Section).read()).toEqual(text.data);
    expect(elf.segments).toMatchObject([{ type: 1, flags: 5, address: 0x100, fileSize: 8 }]);
  });

  test('a section that takes no room has no contents', () => {
    const elf = open({ sections: [{ name: '.bss', type: SHT_NOBITS, data: zeros(8) }] });
    expect(elf.contents(elf.sections[1] as Section).size).toBe(0);
  });

  test.each([
    [4, u8(1), /ELF header at offset 0x0: this is not a 64-bit/],
    [40, u64(2 ** 40), /section header table at offset 0x10000000000/],
    [58, u16(40), /section headers cannot have 40 bytes/],
    [62, u16(9), /section 9, which does not exist/],
  ])('damage at byte %d is named', (offset, patch, message) => {
    const bytes = patched(buildElf({ sections: [text] }), offset, patch);
    expect(() => new ElfFile(sliceOf(bytes)).sections).toThrow(message);
  });
});

describe('symbols', () => {
  const symbol = { name: 'größe', type: STT_FUNC, section: 1, value: 0x104, size: 4 };

  test('have their fields and their section', () => {
    const [, read] = symbolsOf(open({ sections: [text], symbols: [symbol] }));
    expect(read).toMatchObject({ ...symbol, section: { name: '.text' }, index: 1, nameBytes: join('größe') });
  });

  test('an absolute one keeps all 64 bits', () => {
    const [, read] = symbolsOf(open({ symbols: [{ ...symbol, section: SHN_ABS, value: -1n }] }));
    expect([read?.section, read?.exactValue]).toEqual([undefined, 2n ** 64n - 1n]);
  });

  test('a large section index is in a table of its own', () => {
    const indices = { name: '.symtab_shndx', type: SHT_SYMTAB_SHNDX, link: 3, entrySize: 4, data: u32(0, 1) };
    const elf = open({ sections: [text, indices], symbols: [{ ...symbol, section: SHN_XINDEX }] });
    expect(symbolsOf(elf)[1]?.section?.name).toBe('.text');
  });

  test.each([77, SHN_XINDEX])('one in the missing section %d is a fault', (section) => {
    const elf = open({ symbols: [{ ...symbol, section }] });
    expect(() => symbolsOf(elf)).toThrow(/symbol 1 of section \.symtab at offset 0x58/);
  });
});

describe('relocations', () => {
  function relocationsOf(type: number, data: Uint8Array) {
    const table = { name: '.relocations', type, data, entrySize: data.length };
    const elf = open({ sections: [table], symbols: [{ name: 'callee', type: 0, section: 0, value: 0 }] });
    return readRelocations(elf, elf.sections[1] as Section, symbolsOf(elf));
  }

  test('are read with and without addends', () => {
    const entry = join(u64(8), u32(10, 1));
    const expected = { offset: 8, type: 10, symbol: { name: 'callee' } };
    expect(relocationsOf(SHT_RELA, join(entry, u64(-4)))).toMatchObject([{ ...expected, addend: -4n }]);
    expect(relocationsOf(SHT_REL, entry)).toMatchObject([{ ...expected, addend: undefined }]);
  });

  test('one against a missing symbol is a fault', () => {
    expect(() => relocationsOf(SHT_REL, join(u64(8), u32(10, 2)))).toThrow(/relocation 0 .* symbol 2/);
  });

  test('have names', () => {
    expect([10, 12, 13].map(relocationName)).toEqual(['R_AMDGPU_REL32_LO', undefined, 'R_AMDGPU_RELATIVE64']);
  });
});

test.each(['plain', 'none'] as const)('notes are found with %s section headers', (sectionHeaders) => {
  const data = join(buildNote('AMDGPU', 32, 'abcde'), buildNote('AMD', 3, 'f'));
  const sections = [{ name: '.note', type: SHT_NOTE, data }];
  const notes = readNotes(open({ sections, segments: [{ type: PT_NOTE, flags: 4, section: 1 }], sectionHeaders }));
  expect(notes.map(({ owner, type, contents }) => [owner, type, contents.read()])).toEqual([
    ['AMDGPU', 32, join('abcde')],
    ['AMD', 3, join('f')],
  ]);
});
