import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../../src/api/assemble.ts';
import { disassembleToSource } from '../../../src/api/source.ts';
import { InputError } from '../../../src/base/errors.ts';
import { SHF_ALLOC } from '../../../src/elf/constants.ts';
import { noteBytes } from '../../../src/elf/notes.ts';
import { CodeObject } from '../../../src/object/code-object.ts';
import { join, padded, patched, sliceOf, u8 } from '../../support/binary.ts';
import { EXAMPLE, gfxisa, save } from '../../support/command.ts';
import { buildBundle, hipId } from '../../support/container-builders.ts';
import { runs } from '../../support/sweeps.ts';

type Format = 'loadable' | 'relocatable' | 'raw';

function build(source: string, format: Format = 'loadable', mcpu = 'gfx942'): Uint8Array {
  return assemble(source, { format, mcpu });
}

/** The address and bytes of all that is loaded. */
function loaded(bytes: Uint8Array) {
  const { elf } = new CodeObject(sliceOf(bytes));
  const sections = elf.sections.filter(
    ({ flags, name }) => flags & SHF_ALLOC && !/^\.(dyn(sym|str)|hash|gnu\.hash)/.test(name),
  );
  return sections.map((section) => [
    section.name,
    section.address,
    section.size,
    Buffer.from(elf.contents(section).read()).toString('hex'),
  ]);
}

function relocationsOf(bytes: Uint8Array) {
  const object = new CodeObject(sliceOf(bytes));
  return object.elf.sections.flatMap((section) =>
    object
      .relocationsFor(section)
      .map(({ offset, type, symbol, addend }) => [offset, type, symbol?.name || symbol?.section?.name, addend]),
  );
}

/** `EDIT` marks where an instruction is put in. */
const EDIT = 's_sleep 7';
const edited = (source: string): string => source.replaceAll(EDIT, `${EDIT}\n\ts_nop 1`);

/** The source of an object gives it back, and after an edit gives what the same edit of the original gives. */
function expectEditable(original: string, mcpu = 'gfx942', formats: Format[] = ['loadable', 'relocatable']): string {
  let source = '';
  for (const format of formats.toReversed()) {
    const bytes = build(original, format, mcpu);
    source = disassembleToSource(bytes);
    expect(loaded(build(source, format, mcpu))).toEqual(loaded(bytes));
    const [got, wanted] = [build(edited(source), format, mcpu), build(edited(original), format, mcpu)];
    expect(loaded(got)).toEqual(loaded(wanted));
    expect(relocationsOf(got)).toEqual(relocationsOf(wanted));
  }
  return source;
}

function kernel(name: string, body: string, settings = ''): string {
  return `.text
    .globl ${name}
    .p2align 8
    .type ${name},@function
    ${name}:
    ${body}
    s_endpgm
    .size ${name}, .-${name}
    .rodata
    .p2align 6
    .amdhsa_kernel ${name}
    .amdhsa_next_free_vgpr 8
    .amdhsa_next_free_sgpr 20
    .amdhsa_accum_offset 4
    ${settings}
    .end_amdhsa_kernel
    .text\n`;
}

const address = (expression: string, kind = 'rel32'): string => `s_getpc_b64 s[0:1]
  s_add_u32 s0, s0, ${expression}@${kind}@lo+4
  s_addc_u32 s1, s1, ${expression}@${kind}@hi+12\n`;

test('the example comes back with its descriptor and metadata as text', () => {
  const source = disassembleToSource(EXAMPLE);
  expect(source).toMatch(/\.amdhsa_kernel saxpy[\s\S]*\.amdgpu_metadata[\s\S]*\.kernarg_segment_size/);
  const { targetName } = new CodeObject(sliceOf(EXAMPLE));
  expect(loaded(build(source, 'loadable', targetName))).toEqual(loaded(EXAMPLE));
});

describe('references follow an edit', () => {
  test('branches, calls, constants, the GOT, pointers and undefined symbols', () => {
    const body = `.Ltop: ${EDIT}
      s_cbranch_scc0 .Ltop
      s_call_b64 s[2:3], helper
      ${address('.Lunnamed')}${address('outside', 'gotpcrel32')}${address('variable', 'gotpcrel32')}${address('zeros')}${EDIT}`;
    const source = expectEditable(`.globl variable, outside, unused
      ${kernel('first', body)}${kernel('second', address('helper'))}
      .type helper,@function
      helper: s_setpc_b64 s[2:3]
      .rodata
      .quad helper-.
      .Lunnamed: .asciz "text; with // comments"
      .data
      variable: .quad helper, outside+8, .Lunnamed
      .bss
      zeros: .zero 300`);
    expect(source).not.toContain('must_stay_at');
  });

  test('an edit between s_getpc and its additions', () => {
    const source = disassembleToSource(build(`${kernel('k', address('table'))}.rodata\ntable: .long 1`));
    const bytes = build(source.replace('\ts_add_u32', '\ts_nop 0\n\ts_add_u32'));
    expect(disassembleToSource(bytes)).toMatch(/s_nop 0\n\ts_add_u32 s0, s0, table@rel32@lo\+\(\S+\)\n/);
  });

  test.each(['.Lbehind', '.Lahead'])('a long branch to %s that tests the sign of its distance', (label) => {
    const body = `.Lbehind: ${EDIT}
      s_getpc_b64 s[0:1]
      .Lpc: s_add_i32 s2, ${label}-.Lpc-4, 4
      s_cmp_ge_i32 s2, 0
      s_cbranch_scc1 .Lpositive
      s_abs_i32 s2, s2
      s_sub_u32 s0, s0, s2
      s_subb_u32 s1, s1, 0
      s_setpc_b64 s[0:1]
      .Lpositive: s_add_u32 s0, s0, s2
      s_addc_u32 s1, s1, 0
      s_setpc_b64 s[0:1]
      ${EDIT}
      .Lahead:`;
    expectEditable(kernel('k', body));
  });

  test('64-bit literals and prefetches on gfx1250', () => {
    const body = `s_get_pc_i64 s[0:1]
      s_add_nc_u64 s[0:1], s[0:1], table@rel64+4
      s_get_pc_i64 s[2:3]
      s_prefetch_inst s[2:3], 0x1000, m0, 31
      s_add_pc_i64 .Lfar-.Lpc
      .Lpc: ${EDIT}
      .Lfar:`;
    expectEditable(`${kernel('k', body).replace('.amdhsa_accum_offset 4', '')}.rodata\ntable: .long 1`, 'gfx1250');
  });

  test('a branch into an instruction, data among code, and odd names', () => {
    const source =
      expectEditable(`${kernel('k', `s_branch .Linside\n${EDIT}\n.long 0xbe8000ff\n.Linside: .long 0xbf810000\ns_branch "v0"\n${EDIT}\n"v0":`)}
      .type "a table",@object
      "a table": .long 0xbf820001, 0xbf820002
      .size "a table", 8`);
    expect(source).toContain('"a table":\n\t.long 0xBF820001, 0xBF820002');
  });

  test('shaders without descriptors stay aligned', () => {
    const shader = (name: string) => `.p2align 8\n.type ${name},@function\n${name}: ${EDIT}\ns_endpgm\n`;
    expectEditable(`.amdgcn_target "amdgcn-amd-amdpal--gfx1030"\n${shader('vertex')}${shader('pixel')}`, 'gfx1030');
  });

  test('the entries of .eh_frame', () => {
    const frames = '.section .eh_frame,"a"\n.long 4, 0\n.long 12, 12, k-., .Lend-k\n.long 0';
    expectEditable(`${kernel('first', `${EDIT}\n`.repeat(40))}${kernel('k', EDIT)}.Lend:\n${frames}`);
  });

  test('the code that runs after preloading stays 256 bytes after the entry', () => {
    const body = `${EDIT}\ns_branch .Lbody\n.p2align 8\n.Lbody:`;
    const source = expectEditable(kernel('k', body, '.amdhsa_user_sgpr_kernarg_preload_length 2'));
    expect(() => build(source.replace(EDIT, '.fill 64, 4, 0'))).toThrow(/must fit in 256 bytes/);
  });
});

describe('an edit that would break a reference is refused', () => {
  test.each([
    [
      'an inline distance',
      `s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, 16\ns_addc_u32 s1, s1, 0\n${EDIT}\ns_nop 2`,
      /inline constant/,
    ],
    ['a stored counter', `s_getpc_b64 s[0:1]\nv_mov_b32 v0, s0\n${EDIT}`, /program counter at 0x[\da-f]+/],
    [
      'a table of jumps',
      `${address('jumps')}s_add_u32 s0, s0, s4\ns_setpc_b64 s[0:1]\njumps: ${EDIT}\ns_nop 2`,
      /program counter/,
    ],
  ])('%s', (_, body, message) => {
    const bytes = build(kernel('k', body) + kernel('next', ''));
    const source = disassembleToSource(bytes);
    expect(loaded(build(source))).toEqual(loaded(bytes));
    build(source.replace(EDIT, 's_sleep 1'));
    expect(() => build(edited(source))).toThrow(message);
  });

  test('a target that changes sides where the high half is constant', () => {
    const source = expectEditable(
      kernel('k', `s_getpc_b64 s[0:1]\n.Lpc: s_add_u32 s0, s0, there-.Lpc\ns_addc_u32 s1, s1, 0\n${EDIT}\nthere:`),
    );
    expect(() => build(source.replace('there:', '').replace('\ts_getpc', 'there:\ns_getpc'))).toThrow(/same side/);
  });
});

test.each(['gfx700', 'gfx900', 'gfx942', 'gfx1030', 'gfx1200'])('any descriptor comes back on %s', (mcpu) => {
  const plain = kernel('k', '');
  const bytes = build(mcpu === 'gfx942' ? plain : plain.replace('.amdhsa_accum_offset 4', ''), 'loadable', mcpu);
  const start = new CodeObject(sliceOf(bytes)).kernels[0].descriptor.symbol.value;
  const flips = fc.array(fc.oneof(fc.integer({ min: 352, max: 479 }), fc.integer({ min: 0, max: 127 })), {
    maxLength: 4,
  });
  for (const bits of fc.sample(flips, { seed: 1, numRuns: runs(40) })) {
    const changed = bits.reduce(
      (copy, bit) => patched(copy, start + (bit >> 3), u8(copy[start + (bit >> 3)] ^ (1 << (bit & 7)))),
      bytes,
    );
    expect(loaded(build(disassembleToSource(changed), 'loadable', mcpu))).toEqual(loaded(changed));
  }
});

test('any metadata comes back, and as YAML where an assembler could have written it', () => {
  const key = fc.stringMatching(/^\.[a-z_]{5,20}$/);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.maxSafeInteger(),
        fc.integer(),
        fc.integer({ min: -300, max: 70000 }),
        fc.boolean(),
        fc.string({ maxLength: 300, size: 'medium' }),
      ),
      fc.array(tie('value'), { maxLength: 20, size: 'medium' }),
      fc.dictionary(key, tie('value'), { maxKeys: 20 }),
    ),
  }));
  for (const extra of fc.sample(value, { seed: 4, numRuns: runs(60) })) {
    for (const sortKeys of [true, false]) {
      const note = noteBytes(
        'AMDGPU',
        32,
        encode({ 'amdhsa.version': [1, 2], 'amdhsa.kernels': [], extra }, { sortKeys }),
      );
      const bytes = build(`.section .note,"a",@note\n.p2align 2\n.byte ${note.join()}`);
      const source = disassembleToSource(bytes);
      expect(source.includes('.amdgpu_metadata')).toBe(sortKeys);
      expect(loaded(build(source))).toEqual(loaded(bytes));
    }
  }
});

test('metadata that an assembler would refuse stays data', () => {
  const bytes = patched(join(EXAMPLE), EXAMPLE.indexOf('.sgpr_count') + 5, u8(0x5e));
  expect(loaded(assemble(disassembleToSource(bytes)))).toEqual(loaded(bytes));
});

test('labels at the end of one section and the start of the next differ', () => {
  const pinned = build(`${kernel('k', 's_getpc_b64 s[0:1]\nv_mov_b32 v0, s0')}.section a,"a"\n.section b,"a"\n.long 1`);
  expect(loaded(build(disassembleToSource(pinned)))).toEqual(loaded(pinned));
});

test('an unknown address is refused where even an unedited rebuild would move the data', () => {
  const bytes = build(`${kernel('k', 's_getpc_b64 s[0:1]\nv_mov_b32 v0, s0')}.rodata\n.long 1`);
  const { elf } = new CodeObject(sliceOf(bytes));
  const table = elf.sections.find(({ name }) => name === '.hash') ?? expect.unreachable();
  const withoutTable = patched(bytes, elf.headerOffset(table) + 4, u8(0));
  expect(() => disassembleToSource(withoutTable)).toThrow(/instruction at offset 0x.* laid out differently/);
});

test('strings in metadata stay strings', () => {
  const strings = [
    'n',
    '1',
    '0x10',
    'true',
    '',
    'a: b',
    '1:1:4:%d; // "x"\n',
    'größe 😀',
    ' lead',
    'null',
    '1e3',
    '-',
    '.inf',
    'float*',
  ];
  const list = strings.map((text) => `  - !str ${JSON.stringify(text)}\n`).join('');
  const source = expectEditable(
    `.amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels: []\namdhsa.printf:\n${list}.end_amdgpu_metadata`,
  );
  expect(source).toContain('.amdgpu_metadata');
});

test.each(['gfx600', 'gfx942', 'gfx1100', 'gfx1250'])('any bytes come back as bare code on %s', (mcpu) => {
  const [code] = fc.sample(fc.noBias(fc.uint8Array({ minLength: runs(12000) + 1, maxLength: runs(12000) + 3 })), {
    seed: 2,
    numRuns: 1,
  });
  expect(join(build(disassembleToSource(code, { raw: true, mcpu }), 'raw', mcpu))).toEqual(code);
});

test('a damaged object gives source or an InputError', () => {
  const damage = fc.array(fc.tuple(fc.nat(EXAMPLE.length - 1), fc.constantFrom(0, 1, 0x7f, 0xff)), {
    minLength: 4,
    maxLength: 30,
  });
  for (const changes of fc.sample(fc.noBias(damage), { seed: 3, numRuns: runs(300) })) {
    try {
      disassembleToSource(changes.reduce((copy, [at, value]) => patched(copy, at, u8(value)), join(EXAMPLE)));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  }
});

test('the command takes one object from a file with several', () => {
  const bundles = ['a', 'b'].map((name) => padded(buildBundle({ [hipId('gfx942')]: build(kernel(name, '')) }), 4096));
  const file = save('two.hipfb', join(...bundles));
  expect(gfxisa(`disasm ${file} --source`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('has 2: 0 (gfx942), 1 (gfx942)'),
  });
  expect(gfxisa(`disasm ${file} --source --kernel b`).stdout).toContain('.amdhsa_kernel b');
});
