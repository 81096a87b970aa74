import { describe, expect, test } from 'vitest';
import { PROCESSORS, type Processor, processorNamed } from '../../src/model/processors.ts';
import { decodeDescriptor, descriptorFields } from '../../src/object/descriptor-fields.ts';
import { descriptorText } from '../../src/object/descriptor-text.ts';
import { join, patched, u8, u16, u32, u64, zeros } from '../support/binary.ts';

const named = (name: string) => processorNamed(name) as Processor;

function kd({ rsrc3 = 0, rsrc1 = 0, rsrc2 = 0, flags = 0 }): Uint8Array {
  return join(u32(1024, 16, 40, 0), u64(-4096), zeros(20), u32(rsrc3, rsrc1, rsrc2, flags, 0));
}

const textOf = (processor: string, bytes: Uint8Array, version = 5) =>
  descriptorText('scale.kd', bytes, { processor: named(processor), version });

describe('fields', () => {
  test.each(['kd', 'amd_kernel_code_t'] as const)('of %s share no name and no bit on any processor', (format) => {
    for (const processor of PROCESSORS) {
      const taken = descriptorFields(format, processor).flatMap(({ name, bit, width }) => [
        name,
        ...Array.from({ length: width }, (_, index) => bit + index),
      ]);
      expect(new Set(taken).size, processor.name).toBe(taken.length);
    }
  });

  test('follow the generation', () => {
    const descriptor = { format: 'kd', bytes: kd({ rsrc1: 1 << 21 }) } as const;
    const shared = { group_segment_fixed_size: 1024, kernel_code_entry_byte_offset: -4096 };
    expect(decodeDescriptor(descriptor, named('gfx1100'))).toMatchObject({ ...shared, dx10_clamp: 1 });
    expect(decodeDescriptor(descriptor, named('gfx1200'))).toMatchObject({ ...shared, round_robin_scheduling: 1 });
  });

  test('of the old format have their own names', () => {
    const bytes = patched(patched(patched(zeros(256), 48, u8(3)), 86, u16(13)), 104, u32(-1));
    expect(decodeDescriptor({ format: 'amd_kernel_code_t', bytes }, named('gfx803'))).toMatchObject({
      granulated_workitem_vgpr_count: 3,
      workitem_vgpr_count: 13,
      call_convention: -1,
    });
  });
});

describe('text', () => {
  test('is a block of directives', () => {
    const text = textOf('gfx942', kd({ rsrc3: 2, rsrc1: 0x81 }));
    expect(text.split('\n').slice(0, 10)).toEqual([
      '.amdhsa_kernel scale',
      '\t.amdhsa_group_segment_fixed_size 1024',
      '\t.amdhsa_private_segment_fixed_size 16',
      '\t.amdhsa_kernarg_size 40',
      '\t.amdhsa_accum_offset 12',
      '\t.amdhsa_tg_split 0',
      '\t.amdhsa_next_free_vgpr 16',
      '\t.amdhsa_reserve_vcc 0',
      '\t.amdhsa_reserve_xnack_mask 0',
      '\t.amdhsa_next_free_sgpr 24',
    ]);
    expect(text).toMatch(/\t\.amdhsa_uses_dynamic_stack 0\n\.end_amdhsa_kernel\n$/);
  });

  test.each([
    ['gfx1100', { rsrc1: 1 }, '.amdhsa_next_free_vgpr 8'],
    ['gfx1100', { rsrc1: 1, flags: 0x400 }, '.amdhsa_next_free_vgpr 16'],
    ['gfx1030', { rsrc3: 3 }, '.amdhsa_shared_vgpr_count 3'],
    ['gfx1030', { rsrc3: 3, flags: 0x400 }, '; SHARED_VGPR_COUNT 3'],
    ['gfx1200', { rsrc3: 1 << 13 }, '; GLG_EN 1'],
    ['gfx90a', { flags: 2 << 16 }, '.amdhsa_user_sgpr_kernarg_preload_length 2'],
    ['gfx803', {}, '.amdhsa_reserve_flat_scratch 0'],
  ])('on %s with %j has %s', (processor, registers, line) => {
    expect(textOf(processor, kd(registers))).toContain(`\t${line}\n`);
  });

  test('has no dynamic stack before version 5', () => {
    expect(textOf('gfx900', kd({}), 4)).not.toContain('dynamic_stack');
  });

  test('is data where reserved bits are set', () => {
    const lines = textOf('gfx803', kd({ rsrc1: 1 << 26 })).split('\n');
    expect(lines[0]).toMatch(/^; error decoding scale\.kd: .*RSRC1 reserved bit \(26\) set, must be zero pre-gfx9$/);
    expect(lines.slice(2, 4)).toEqual(['\t.byte\t 0x0', '\t.byte\t 0x4']);
    expect(lines).toHaveLength(67);
  });
});
