import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DecodeManager, diffSpecs, findErrata, IsaDecoder, Spec } from '../../src/api/spec.ts';
import { target } from '../../src/api/target.ts';
import { resolved, type SpecData } from '../../src/spec/data.ts';
import { SpecModel } from '../../src/spec/model.ts';
import { sampleOf } from '../support/sweeps.ts';
import { smallSpec } from './small-spec.ts';

describe('an architecture that is not built in', () => {
  const decoder = new IsaDecoder(Spec.parse(smallSpec()));

  it('follows the conditions of the file', () => {
    const records = decoder.decodeInstructionStream([
      0xa1010103, 0xa10002ff, 0x1234, 0xa10000fe, 2, 1, 0xa20000ff, 0xa10000c8, 0xa7000000, 0, 0xa10000ff,
    ]);
    expect(records.slice(0, 4).map(({ text }) => text)).toEqual([
      't_mov s[2:3], s3 fast',
      't_mov s[4:5], 0x1234',
      't_mov s[0:1], 0x100000002',
      't_end',
    ]);
    expect(records[0]).toMatchObject({
      reads: ['s3'],
      writes: ['s2', 's3'],
      group: 'SALU',
      subgroups: ['STATIC'],
      problem: null,
    });
    expect(records[3].flow.kind).toBe('end');
    expect(records.slice(4).map(({ problem }) => problem)).toEqual([
      expect.stringContaining('does not list T_MOV'),
      expect.stringContaining('no opcode 0x7'),
      expect.stringContaining('no encoding'),
      expect.stringContaining('ends after 4'),
    ]);
  });

  it('takes a word, a bigint, bytes or a name', () => {
    expect(decoder.decodeInstruction(0xa2000000).name).toBe('T_END');
    expect(decoder.decodeInstruction(0x1234_a10002ffn).operands[1].text).toBe('0x1234');
    expect(decoder.decodeInstruction(Uint8Array.of(0, 0, 0, 0xa2)).size).toBe(4);
    expect(decoder.decodeInstruction('t_copy')).toMatchObject({ name: 'T_MOV', text: 't_mov dst, src', size: 0 });
    expect(() => decoder.decodeInstruction('t_mvo')).toThrow('T_MOV?');
    expect(() => decoder.decodeInstruction(2 ** 40)).toThrow('32-bit');
  });

  it('sees no literal in a source that the instruction lacks', () => {
    expect(new IsaDecoder(target('gfx1013').spec).decodeInstruction([0xd5810000, 0x0001fe00, 0])).toMatchObject({
      name: 'V_MOV_B32',
      size: 8,
    });
  });

  it('keeps a record when the words change', () => {
    const words = Uint32Array.of(0xa1000103);
    const [record] = decoder.decodeInstructionStream(words);
    words[0] = 0;
    expect(record.operands[1].text).toBe('s3');
  });

  it('is found among others', () => {
    const manager = new DecodeManager([decoder.spec, Spec.parse(smallSpec('short', 'AMD CDNA 3'))]);
    expect(manager.getDecoder('mi300x')?.architecture.name).toBe('AMD CDNA 3');
    expect(manager.getDecoder('tiny1')).toBe(manager.getDecoder(77));
    expect(manager.getDecoder('rdna3')).toBeUndefined();
  });
});

describe.each(sampleOf(['gfx803', 'gfx1013', 'gfx1250']))('the export of %s', (name) => {
  it('gives valid words the length and the name that the built-in decoder gives', () => {
    const builtIn = target(name);
    const decoder = new IsaDecoder(Spec.parse(Spec.stringify(builtIn.spec)));
    const identifiers = builtIn.spec.encodings.flatMap(({ identifiers, identifierMask }) =>
      identifiers.map((words) => ({ words, identifierMask })),
    );
    const bits = fc.array(fc.oneof(fc.constantFrom(0, 0xff, 0xfe, 0xfa, 0xf9, 0xe9, 0xff00, 0x1fe00), fc.integer()), {
      minLength: 5,
      maxLength: 5,
    });
    let valid = 0;
    for (const [index, noise] of fc.sample(fc.tuple(fc.nat(identifiers.length - 1), bits), { seed: 1, numRuns: 600 })) {
      const { words, identifierMask } = identifiers[index];
      const code = noise.map((word, i) => ((word & ~identifierMask[i]) | words[i]) >>> 0);
      const [wanted] = builtIn.instructions(code);
      if (/^\.long|invalid/.test(wanted.text)) continue;
      const { name, size } = decoder.decodeInstruction(code);
      expect([wanted.text, name, size]).toEqual([wanted.text, wanted.name, wanted.size]);
      valid++;
    }
    expect(valid).toBeGreaterThan(200);
  }, 20_000);
});

it.each([
  ['gfx803', 's_load_dwordx2 s[0:1], s[4:5], 0x10'],
  ['gfx900', 'v_add_f32_sdwa v0, -s1, |v2|'],
  ['gfx900', 'global_load_dword v0, v1, s[2:3]'],
  ['gfx900', 'buffer_load_dword v0, off, s[4:7], 1'],
  ['gfx90a', 'v_mfma_f32_4x4x1f32 a[0:3], v1, a2, a[4:7]'],
  ['gfx1030', 'v_add_co_ci_u32_e64 v0, s1, 0x1234, v2, vcc_lo'],
  ['gfx1030', 'image_load v[0:1], [v4, v2, v9], s[0:7]', 'dmask:0x3 dim:SQ_RSRC_IMG_3D'],
  ['gfx1030', 'image_sample_d v0, v[4:9], s[0:7], s[8:11]', 'dmask:0x1 dim:SQ_RSRC_IMG_2D'],
  ['gfx1030', 'image_msaa_load v0, v[4:6], s[0:7]', 'dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA'],
  ['gfx1200', 'image_load v0, [v4, v7], s[0:7]', 'dmask:0x1 dim:SQ_RSRC_IMG_2D'],
  ['gfx1030', 'exp mrt0, v1, v1, v2, v2', 'compr'],
  ['gfx90a', 'global_atomic_add_f32 v[0:1], a2, off'],
  ['gfx1250', 'flat_load_b32 v0, v1, s[2:3]'],
])('reads the operands on %s of %s', (name, text, modifiers = '') => {
  const { operands } = new IsaDecoder(target(name).spec).decodeInstruction(target(name).encode(`${text} ${modifiers}`));
  expect(
    operands
      .filter(({ implicit, written, width }) => !implicit && !(written && width === 0))
      .map((operand) => operand.text)
      .join(', '),
  ).toBe(text.replace(/^\S+ /, ''));
});

it('sees no destination in a load to LDS', () => {
  const gfx908 = target('gfx908');
  const [data] = new IsaDecoder(gfx908.spec).decodeInstruction(
    gfx908.encode('buffer_load_dword off, s[0:3], s4 lds'),
  ).operands;
  expect(data).toMatchObject({ text: 'off', width: 0 });
});

it('reads the first source of DPP from its own field, where a file names the one that selects DPP', () => {
  const gfx1100 = target('gfx1100');
  const { data } = gfx1100.spec;
  const instructions = data.instructions.map((one) => ({
    ...one,
    encodings: one.encodings.map((form) => ({
      ...form,
      operands: resolved(form.operands).map((each) => (each.field === 'VSRC0' ? { ...each, field: 'SRC0' } : each)),
    })),
  }));
  const decoder = new IsaDecoder(new SpecModel({ ...data, instructions }));
  for (const text of ['v_add_f32_dpp v0, v7, v2 row_shr:1', 'v_add_f32_e64_dpp v0, v7, v2 dpp8:[0,1,2,3,4,5,6,7]'])
    expect(decoder.decodeInstruction(gfx1100.encode(text)).operands[1].text).toBe('v7');
});

describe("a file with AMD's errors", () => {
  const gfx1100 = target('gfx1100');
  const { data } = gfx1100.spec;
  // As in AMD's file: a pair's conditions say nothing of literals, and an instruction is missing.
  const isPair = (encoding: string) => encoding.startsWith('VOPDXY');
  const faulty: SpecData = {
    ...data,
    architecture: { name: 'AMD RDNA 3', id: 8 },
    encodings: data.encodings.map((one) =>
      isPair(one.name) ? { ...one, conditions: [{ name: 'default', expression: 1 }] } : one,
    ),
    instructions: data.instructions
      .filter(({ name }) => name !== 'S_ATC_PROBE' && name !== 'S_ABS_I32')
      .map((one) => ({
        ...one,
        encodings: one.encodings
          .filter(({ encoding, condition }) => !isPair(encoding) || condition.startsWith('default'))
          .map((form) => (isPair(form.encoding) ? { ...form, condition: 'default' } : form)),
      })),
  };
  const decoder = new IsaDecoder(new SpecModel(faulty));

  it.each([
    'v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, v2',
    'v_dual_mov_b32 v0, 0x1234 :: v_dual_mov_b32 v3, v2',
    'v_dual_mov_b32 v1, v1 :: v_dual_mov_b32 v2, 0x1234',
    'v_dual_mov_b32 v0, v1 :: v_dual_fmaak_f32 v3, v2, v4, 0x1234',
  ])('decodes %s', (text) => {
    const words = gfx1100.encode(text);
    const { size, pair } = decoder.decodeInstruction([...words, 0]);
    expect(size).toBe(words.byteLength);
    const operands = pair?.operands.filter(({ implicit }) => !implicit).map((operand) => operand.text);
    expect(`${pair?.name?.toLowerCase()} ${operands?.join(', ')}`).toBe(text.split(' :: ')[1]);
  });

  it('supplies only the instructions that the list names', () => {
    expect(decoder.decodeInstruction(gfx1100.encode('s_atc_probe 1, s[0:1], 0'))).toMatchObject({
      name: 'S_ATC_PROBE',
      problem: null,
    });
    expect(decoder.decodeInstruction('s_atc_probe').encoding).toBe('ENC_SMEM');
    expect(decoder.decodeInstruction(gfx1100.encode('s_abs_i32 s0, 0x1234'))).toMatchObject({ name: null, size: 8 });
  });

  it('has errata with examples', () => {
    expect(findErrata(decoder.spec).filter(({ kind }) => kind === 'missing')).toMatchObject([
      { subject: 'S_ATC_PROBE', known: 'probes' },
      { subject: 'S_ABS_I32', known: null, text: 's_abs_i32 s0, s0', example: ['BE801500'] },
    ]);
  });
});

describe('diff', () => {
  it('tells the kinds of change apart', () => {
    const changes = diffSpecs(target('gfx1030').spec, target('gfx1100').spec);
    const kindsOf = (name: string) => changes.filter((change) => change.name === name).map(({ kind }) => kind);
    expect(
      ['V_WMMA_F32_16X16X16_F16', 'S_MEMTIME', 'S_LOAD_B32', 'S_ENDPGM', 'V_MOV_B32', 'S_ADD_U32'].map(kindsOf),
    ).toEqual([['added'], ['removed'], ['renamed'], ['renumbered'], ['changed'], []]);
  });

  it('finds a new description in a new release', () => {
    const changes = diffSpecs(
      Spec.parse(smallSpec()),
      Spec.parse(smallSpec().replace('Copies', 'Moves').replace('T_END', 'T_STOP')),
    );
    expect(changes).toMatchObject([
      { kind: 'renamed', before: 'T_END', after: 'T_STOP' },
      { name: 'T_MOV', what: 'description' },
    ]);
  });
});

it("tells a number from a register in the offset of GFX6's scalar loads", () => {
  const records = new IsaDecoder(target('gfx600').spec).decodeInstructionStream([0xc0008310, 0xc0008210]);
  expect(records.map(({ operands }) => operands[2].text)).toEqual(['0x10', 's16']);
});
