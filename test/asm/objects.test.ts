import { decode } from '@msgpack/msgpack';
import { describe, expect, it } from 'vitest';
import { assemble, tryAssemble } from '../../src/api/common.ts';
import { openSource } from '../../src/api/file.ts';
import { memorySource } from '../../src/base/source.ts';
import { relocationName } from '../../src/elf/relocations.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { NODE } from '../../src/node/platform.ts';
import { decodeDescriptor } from '../../src/object/descriptor-fields.ts';
import { programText, run, sectionOf } from './support.ts';

const open = (bytes: Uint8Array) => openSource(memorySource(bytes), {}, NODE);
const kernel = (fields = '') =>
  `.rodata\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 17\n.amdhsa_next_free_sgpr 11\n${fields}\n.end_amdhsa_kernel\n.text\nk:\n`;

describe('objects', () => {
  it('hold relocations, against sections for local labels', () => {
    const source =
      '.globl g\ng: s_mov_b32 s0, r@rel32@lo+4\ns_branch g\ns_mov_b32 s0, u@gotpcrel32@hi\n.data\n.long 0\nr:';
    const relocations = sectionOf(source, '.text').relocations?.map(
      ({ offset, type, target, addend }) => `${offset} ${relocationName(type)} ${target?.name}+${addend}`,
    );
    expect(relocations).toEqual([
      '4 R_AMDGPU_REL32_LO .data+8',
      '8 R_AMDGPU_REL16 g+0',
      '16 R_AMDGPU_GOTPCREL32_HI u+0',
    ]);
  });

  it.each([
    ['gfx600', '', { granulated_vgpr_count: 4, granulated_sgpr_count: 1, dx10_clamp: 1 }],
    ['gfx802', '', { granulated_sgpr_count: 11 }],
    ['gfx900', '.amdhsa_user_sgpr_dispatch_ptr 1', { granulated_sgpr_count: 2, user_sgpr_count: 2 }],
    ['gfx90a', '.amdhsa_accum_offset 12', { granulated_vgpr_count: 2, granulated_accum_offset: 2 }],
    ['gfx1100', '', { granulated_vgpr_count: 2, wavefront_size32: 1, workgroup_processor_mode: 1 }],
    ['gfx1100', '.amdhsa_wavefront_size32 0', { granulated_vgpr_count: 4 }],
    ['gfx1250', '', { granulated_vgpr_count: 1 }],
  ])('have descriptors on %s with %j', (target, fields, expected) => {
    const { bytes } = sectionOf(kernel(fields), '.rodata', { mcpu: target });
    expect(decodeDescriptor({ format: 'kd', bytes }, parseMcpu(target).processor)).toMatchObject(expected);
  });

  it('take their target and wave size from the source', () => {
    const source = `.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n${kernel('.amdhsa_wavefront_size32 0')}v_cmp_eq_u32 vcc, v0, v1`;
    expect(tryAssemble(source)).toMatchObject({
      failed: false,
      wave64: true,
      target: { processor: { name: 'gfx1100' } },
    });
  });

  it('hold metadata with sorted keys and the types of LLVM', () => {
    const metadata = decode(
      sectionOf(programText('kernel'), '.note').bytes.subarray(20).slice(0, noteSize()),
    ) as object;
    expect(Object.keys(metadata)).toEqual(['amdhsa.kernels', 'amdhsa.version', 'custom']);
    expect(metadata).toMatchObject({
      'amdhsa.kernels': [
        { '.vgpr_count': 10, '.max_flat_workgroup_size': 256, '.args': [{ '.name': 'n', '.is_const': true }] },
      ],
      custom: { 3: 32, b: ['True', -200, 1.5, 5000000000, 'a;b'] },
    });
    function noteSize() {
      return Buffer.from(sectionOf(programText('kernel'), '.note').bytes).readUInt32LE(4);
    }
  });

  it('take metadata that is indented as loosely as LLVM allows', () => {
    const note = (yaml: string) => sectionOf(`.amdgpu_metadata\n${yaml}\n.end_amdgpu_metadata`, '.note').bytes;
    expect(note('---\n\tamdhsa.version: [1,\n2]\n\tamdhsa.kernels: [\n]\n\t...')).toEqual(
      note('amdhsa.version: [1, 2]\namdhsa.kernels: []'),
    );
  });

  it('of version 2 can be opened again', async () => {
    const header = '.hsa_code_object_version 2,1\n.hsa_code_object_isa 8,0,3,"AMD","AMDGPU"\n.p2align 8\n';
    const [object] = (
      await open(assemble(`${header}.amdgpu_hsa_kernel k\nk:\n.amd_kernel_code_t\n.end_amd_kernel_code_t\ns_endpgm`))
    ).codeObjects;
    expect(object.kernels.map((each) => [each.name, [...each.instructions()].map(({ text }) => text)])).toEqual([
      ['k', ['s_endpgm']],
    ]);
  });

  it('say once that they have no debug sections', () => {
    const { diagnostics, program } = run('.file 1 "a.c"\n.cfi_startproc\n.loc 1 2 3\n.section .debug_info\n.long 1');
    expect(diagnostics.map(({ severity }) => severity)).toEqual(['warning']);
    expect(program.sections.map(({ name }) => name)).toEqual(['.text']);
  });

  it('come with a map, symbols and macros', () => {
    const source = '.macro m a=1\n  s_nop \\a\n.endm\n.file 1 "d" "a.c"\n.loc 1 7 2\ns_nop 0\nl: m\nn = 3';
    const result = run(source, { map: true });
    expect(result.map[1]).toMatchObject({
      offset: 4,
      line: 2,
      column: 3,
      call: { line: 7, column: 4 },
      loc: { file: 'd/a.c', line: 7 },
    });
    expect(result.symbols()).toMatchObject([
      { name: 'l', kind: 'label', value: 4, section: '.text', definition: { line: 7 } },
      { name: 'n', kind: 'constant', value: 3 },
    ]);
    expect(result.macros()).toMatchObject([{ name: 'm', parameters: [{ name: 'a', default: '1' }], endLine: 3 }]);
  });
});

describe('weak references and sized data', () => {
  it('make a symbol weak that is named only through an alias', () => {
    const { symbols } = run(programText('weak')).program;
    expect(Object.fromEntries(symbols.map(({ name, binding }) => [name, binding]))).toEqual({
      here: 0,
      w: 1,
      x: 2,
      y: 1,
    });
    expect(run('.weakref a, b\na:').failed).toBe(true);
  });

  it.each(['.weakref a, b\n.weakref c, a', '.weakref c, a\n.weakref a, b'])('follow an alias of an alias', (head) => {
    const { symbols } = run(`${head}\n.long c`).program;
    expect(symbols.map(({ name, binding }) => [name, binding])).toEqual([['b', 2]]);
    expect(run(`${head}\n.weakref b, c\n.long c`).failed).toBe(true);
  });

  it('fill as many values as they count', () => {
    const { bytes } = sectionOf('.data\n.ds 1\n.dcb.b 2, 7\n.dcb.s 1, 1.0\n.dc 5', '.data');
    expect([...bytes]).toEqual([0, 0, 7, 7, 0, 0, 0x80, 0x3f, 5, 0]);
  });
});
