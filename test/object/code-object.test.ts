import { describe, expect, test } from 'vitest';
import { PF_X, PT_LOAD, SHT_DYNSYM, SHT_RELA, STT_NOTYPE } from '../../src/elf/constants.ts';
import type { Section } from '../../src/elf/elf-file.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { resolveWaveSizes } from '../../src/object/wave-sizes.ts';
import { join, sliceOf, u16, u32, u64 } from '../support/binary.ts';
import {
  type CodeObjectPlan,
  type FunctionPlan,
  openCodeObject,
  TEXT_ADDRESS,
} from '../support/code-object-builder.ts';
import { buildHostElf } from '../support/container-builders.ts';
import { buildNote } from '../support/elf-builder.ts';

const isaNote = (...version: number[]) => [buildNote('AMD', 3, join(u16(4, 7), u32(...version), 'AMD\0AMDGPU\0'))];

test.each<[string, CodeObjectPlan]>([
  ['gfx90a', { processor: 'gfx90a', featureFlags: 0x500 }],
  ['gfx90a:sramecc+:xnack-', { processor: 'gfx90a', featureFlags: 0xe00, version: 4 }],
  ['gfx906:sramecc-:xnack+', { processor: 'gfx906', featureFlags: 0x100, version: 3 }],
  ['gfx803', { processor: 'gfx803', version: 3 }],
  ['gfx900:xnack+', { processor: 'gfx900', featureFlags: 0x100, elf: { osAbi: 65, abiVersion: 0 } }],
  ['gfx11-generic', { processor: 'gfx11-generic', featureFlags: 1 << 24, version: 6 }],
  ['gfx940', { processor: 'gfx940' }],
  ['gfx700', { processor: 'gfx700' }],
  ['gfx803', { version: 2, notes: isaNote(8, 0, 3) }],
  ['gfx900:xnack+', { version: 2, featureFlags: 1, notes: isaNote(9, 0, 1) }],
  ['gfx90c:xnack-', { version: 2, notes: isaNote(9, 0, 12) }],
  ['unknown', {}],
  ['unknown-0xfe', { featureFlags: 0xfe }],
])('the target is %s', (name, plan) => {
  expect(openCodeObject(plan).targetName).toBe(name);
});

test('only HSA objects have a version', () => {
  expect(openCodeObject({ version: 6 })).toMatchObject({ abi: 'hsa', version: 6 });
  expect(openCodeObject({ elf: { osAbi: 66 } })).toMatchObject({ abi: 'mesa', version: undefined });
});

test('an ELF file for another machine is refused', () => {
  expect(() => new CodeObject(sliceOf(buildHostElf({})))).toThrow(/machine 62 is not an AMD GPU/);
});

describe('functions', () => {
  const functions: FunctionPlan[] = [
    { name: 'first', waveSize: 64, words: [1, 2] },
    { name: 'helper', words: [3] },
    { name: 'second', waveSize: 64, words: [4, 5, 6] },
  ];

  test.each<[string, CodeObjectPlan]>([
    ['a linked object', {}],
    ['a relocatable object', { relocatable: true }],
    ['a stripped object', { elf: { symbolTableType: SHT_DYNSYM } }],
    ['version 2', { version: 2 }],
    ['code without sizes', { functions: functions.map((each) => ({ ...each, size: 0 })) }],
    ['version 2 without sizes', { version: 2, functions: functions.map((each) => ({ ...each, size: 0 })) }],
  ])('are found in %s', (_, plan) => {
    const object = openCodeObject({ processor: 'gfx900', functions, ...plan });
    expect(object.functions.map((each) => [each.name, object.codeOf(each)])).toEqual(
      functions.map(({ name, words = [] }) => [name, u32(...words)]),
    );
    expect(object.kernels.map(({ name }) => name)).toEqual(['first', 'second']);
  });

  test.each([true, false])('a kernel needs no symbol type, and ends with its section', (relocatable) => {
    const kernel = { name: 'kernel', waveSize: 64, symbolType: STT_NOTYPE, size: 4000 } as const;
    expect(openCodeObject({ relocatable, functions: [kernel] }).kernels).toMatchObject([{ name: 'kernel', size: 4 }]);
  });
});

describe('wave size', () => {
  const open = (processor: string, ...sizes: (32 | 64 | undefined)[]) =>
    openCodeObject({ processor, functions: sizes.map((waveSize, index) => ({ name: `f${index}`, waveSize })) });

  test.each([
    ['gfx1100', [64, undefined, 64], 64],
    ['gfx1100', [32, undefined], 32],
    ['gfx1100', [undefined], 32],
    ['gfx90a', [32, undefined], 64],
  ] as const)('on %s with %j all code has %d', (processor, sizes, expected) => {
    const object = open(processor, ...sizes);
    expect([object.waveSize, ...object.functions.map(({ waveSize }) => waveSize)]).toEqual(
      Array(sizes.length + 1).fill(expected),
    );
  });

  test('where kernels differ, a function takes that of its callers', () => {
    const object = open('gfx1030', 32, 64, undefined, undefined, undefined, undefined);
    const { functions } = object;
    expect([object.waveSize, functions[2]?.waveSize]).toEqual([undefined, undefined]);

    const calls: Record<string, string[]> = { f0: ['f2'], f1: ['f3'], f3: ['f3', 'f4'] };
    const sizes = resolveWaveSizes(
      functions,
      (caller) => functions.filter(({ name }) => calls[caller.name]?.includes(name)),
      32,
    );
    expect(functions.map((each) => sizes.get(each))).toEqual([32, 64, 32, 64, 64, 32]);
  });
});

test('without section headers, the executable segments hold the code', () => {
  const segments = [
    { type: PT_LOAD, flags: 4, section: 2 },
    { type: PT_LOAD, flags: 4 | PF_X, section: 1 },
  ];
  const { codeSections } = openCodeObject({ elf: { segments, sectionHeaders: 'none' } });
  expect(codeSections).toMatchObject([{ name: 'PT_LOAD#1', address: TEXT_ADDRESS, size: 4 }]);
});

test('the relocations of a section come in order of offset', () => {
  const data = join(u64(4), u32(11, 1), u64(0), u64(0), u32(10, 1), u64(0));
  const sections = [
    { name: '.text', data: u32(0, 0) },
    { name: '.rela.text', type: SHT_RELA, data, entrySize: 24, info: 1, link: 3 },
  ];
  const object = openCodeObject({ elf: { sections } });
  expect(object.relocationsFor(object.elf.sections[1] as Section)).toMatchObject([
    { offset: 0, symbol: { name: 'kernel' } },
    { offset: 4 },
  ]);
});
