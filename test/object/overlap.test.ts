// Parts that claim the same bytes again and again would cost time and memory out of step with the file.
import { expect, test } from 'vitest';
import { viewOf } from '../../src/base/source.ts';
import { PF_X, PT_LOAD, SHF_EXECINSTR, SHT_NULL, STT_FUNC } from '../../src/elf/constants.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { join, sliceOf, zeros } from '../support/binary.ts';
import { buildBundle, buildCoff, compressBundle, hipId } from '../support/container-builders.ts';
import { buildElf } from '../support/elf-builder.ts';
import { entriesOf } from '../support/entries.ts';
import { BUNDLE } from '../support/programs.ts';

const COUNT = 100;
const LONG = 'x'.repeat(20_000);
const many = <T>(make: (index: number) => T) => Array.from({ length: COUNT }, (_, index) => make(index));

/** Copies `length` bytes of the record at `start` over those of the records after it. */
function repeated(bytes: Uint8Array, start: number, stride: number, length: number) {
  for (let index = 1; index < COUNT; index++) bytes.copyWithin(start + index * stride, start, start + length);
  return bytes;
}

const open = (bytes: Uint8Array) => new CodeObject(sliceOf(bytes));
const firstSectionHeader = (elf: Uint8Array) => viewOf(elf).getUint32(40, true) + 64;

test.each([
  ['contents', { name: '', data: join(LONG) }],
  ['name', { name: LONG, data: zeros(0) }],
])('sections with the same %s are refused', (_, first) => {
  const elf = buildElf({ sections: many((index) => (index ? { name: '', data: zeros(0) } : first)) });
  expect(open(elf).elf.sections).toHaveLength(COUNT + 2);
  expect(() => open(repeated(elf, firstSectionHeader(elf), 64, 64)).elf.sections).toThrow(
    /sections and their names.*overlap/,
  );
});

test('segments with the same contents are refused', () => {
  const segments = many(() => ({ type: PT_LOAD, flags: PF_X, section: 1 }));
  const elf = buildElf({ sections: [{ name: '', data: join(LONG) }], segments, sectionHeaders: 'none' });
  expect(() => open(elf).codeSections).toThrow(/segments.*overlap/);
});

test('symbols with the same long name are refused, and a name may be read again', () => {
  const elf = buildElf({
    symbols: many((index) => ({ name: index ? '' : LONG, type: STT_FUNC, section: 0, value: 0 })),
  });
  const {
    symbols,
    elf: { sections },
  } = open(elf);
  expect(many(() => symbols[1].nameBytes.length).at(-1)).toBe(LONG.length);
  const { symbols: same } = open(repeated(elf, sections[1].offset + 24, 24, 4));
  expect(() => same.map(({ name }) => name)).toThrow(/symbol names.*overlap/);
});

test('bundle entries and COFF sections with the same contents are refused', async () => {
  const id = (index: number) => `${String(index).padStart(2)}${hipId('gfx900')}`;
  const bundle = buildBundle(Object.fromEntries(many((index) => [id(index), join(index ? '' : LONG)])));
  const first = Buffer.from(bundle).indexOf(id(0)) - 24;
  await expect(entriesOf(repeated(bundle, first, 24 + id(0).length, 16))).rejects.toThrow(/bundle entries.*overlap/);
  const coff = buildCoff(
    'object',
    Object.fromEntries(many((index) => (index ? [`s${index}`, zeros(0)] : ['.hip_fat', zeros(LONG.length)]))),
  );
  await expect(entriesOf(repeated(coff, 20, 40, 40))).rejects.toThrow(/COFF sections.*overlap/);
});

test('a compressed bundle inside another is refused', async () => {
  const twice = compressBundle(compressBundle(BUNDLE, 3, 'zstd'), 3, 'zstd');
  await expect(entriesOf(twice)).rejects.toThrow(/compressed bundle at offset 0x0: it lies inside another/);
});

test('a null section holds no code, whatever its flags and size', () => {
  const elf = buildElf({ sections: [{ name: '', type: SHT_NULL, flags: SHF_EXECINSTR, data: zeros(8) }] });
  expect(open(elf).codeSections).toEqual([]);
});
