import { expect, test } from 'vitest';
import { PROCESSORS, processorNamed } from '../../src/model/processors.ts';

test('names, machine numbers and products each belong to one processor', () => {
  const keys = PROCESSORS.flatMap(({ name, machine, aliases, products }) => [name, machine, ...aliases, ...products]);
  expect(new Set(keys).size).toBe(keys.length);
});

test.each(PROCESSORS)('$name has every trait, and refers to processors that exist', (processor) => {
  const first = PROCESSORS[0];
  expect(Object.keys(processor).sort()).toEqual(Object.keys(first ?? {}).sort());
  expect(Object.keys(processor.limits)).toEqual(Object.keys(first?.limits ?? {}));
  expect(processorNamed(processor.architecture.typical)?.architecture).toBe(processor.architecture);
  expect(processor.generic && processorNamed(processor.generic)?.generic).toBe(processor.generic);
});

test('a processor takes what it does not state from its architecture and the ones before', () => {
  expect(processorNamed('gfx950')).toMatchObject({
    isa: 'gfx950',
    generic: 'gfx9-4-generic',
    xnack: true,
    defaultWaveSize: 64,
    limits: { lds: 163840, agprs: 256, vgprFile: 512, sgprs: 102 },
  });
  expect(processorNamed('gfx1151')).toMatchObject({ defaultWaveSize: 32, limits: { vgprFile: 768, agprs: 0 } });
  expect(processorNamed('gfx1152')?.limits.vgprFile).toBe(512);
});
