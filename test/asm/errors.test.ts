import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatDiagnostic, tryAssemble } from '../../src/api/common.ts';
import { runs } from '../support/sweeps.ts';
import { errorsOf, programText, run } from './support.ts';

describe('errors', () => {
  it.each([
    ['a:\na:', "2:1 'a' is already defined, at a.s:1"],
    ['s_branch nowhere', "1:10 the label 'nowhere' is not defined"],
    ['s_branch a\n.zero 200000\na:', '1:10 the target is 50000 words away'],
    ['s_nop n\nn = 1', "1:7 'n' has no value here"],
    ['v_add_f32 v0, v1, clamp', "1:19 'clamp' is neither a register nor a number"],
    ['.altmacro\n.macro m a\n.long a\n.endm\nm <!', '3:7 expected an integer'],
    ['s_nop\u00a00', '1:6 expected an integer; this character is not ASCII'],
    ['v_add_f16_e32 v1, later, v2', '1:19 src0 is f16, and needs a value that is known here'],
    ['v_ceil_f64_e32 v[0:1], later', '1:24 src0 is f64, and needs a value that is known here'],
    ['.byte 256', '1:7 256 does not fit in 8 bits'],
    ['.long a-b\na:\n.data\nb:', "1:7 'a' and 'b' are in different sections"],
    ['.bss\n.long 1', '2:1 .bss can hold only zeros'],
    ['.p2algin 4', '1:1 unknown directive .p2algin; did you mean .p2align?'],
    ['.macro m a:req\n.endm\nm', '3:1 m needs a value for a'],
    ['.macro m\n', '1:1 this has no .endm'],
    ['.if x\n?\n.else\n?\n.endif', "1:5 'x' has no value here"],
    ['.if 1\n', '1:1 this has no .endif'],
    ['s_nop 0\n /* open\n', '2:2 this comment is never closed'],
    ['/* é\n é */ .err', '2:7 .err was reached'],
    ['.include "x"', "1:10 cannot find the file 'x'"],
    ['a: .zero b - a + 1\nb:', '1:10 this size depends on itself'],
    ['.amdgcn_target "amdgcn-amd-amdhsa--gfx942"', '1:16 the source is for gfx942, but the target is gfx900'],
    ['k:\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 1\n.end_amdhsa_kernel', '2:16 .amdhsa_next_free_sgpr is missing'],
    [
      '.amdgpu_metadata\namdhsa.version: [1, 2]\n.end_amdgpu_metadata',
      '2:1 in the metadata: this lacks amdhsa.kernels',
    ],
    ['.amdgpu_metadata\na: 1\na: 2\n.end_amdgpu_metadata', '3:1 in the metadata: a is given twice'],
  ])('%j', (source, error) => expect(errorsOf(source)).toEqual([expect.stringContaining(error)]));

  it.each([
    ['.macro m\nm\nm\n.endm\nm', 'nest more than'],
    ['.rept 100000000\ns_nop 0\n.endr', 'give more than'],
    ['.rept 1000000\n.err\n.endr', 'stopping after'],
    ['.macro m a\nm \\a\\a\n.endm\nm x', 'arguments add more than'],
    ['.rept 19999000\n.print "x"\n.endr', 'give more than'],
    ['.fill 1 << 40, 4, 0', 'larger than'],
    ['.set a, b\n.set b, a', 'defined by itself'],
    ['x = later\n.rept 5000\nx = x * 2\n.endr\n.long x', 'no value'],
  ])('refuses the runaway %j', (source, error) => expect(errorsOf(source).at(-1)).toContain(error));

  it('refuses a macro with parameters without end', () => {
    const names = Array.from({ length: 1001 }, (_, index) => `p${index}`);
    expect(errorsOf(`.macro m ${names}\n.endm`)).toEqual([expect.stringContaining('may have 1000 parameters')]);
  });

  it('come all at once, with their calls, and leave the rest of the code', () => {
    const { diagnostics, program, bytes } = run(
      '.macro clear n\n v_mov_b32 v[\\n], 0\n.endm\nclear 300\nclear 1\n.err',
    );
    expect(diagnostics.map(({ line }) => line)).toEqual([2, 6]);
    expect(formatDiagnostic(diagnostics[0])).toBe(
      'a.s:2:12: error: the last v register is v255\n v_mov_b32 v[300], 0\n           ^\na.s:4:1: note: in the macro clear\nclear 300\n^\n',
    );
    expect([bytes, program.sections[0].bytes.length]).toEqual([undefined, 4]);
  });

  it('name the line of a reference that cannot be linked', () => {
    expect(errorsOf('s_nop 0\nv_mov_b32 v0, vv1', { format: 'loadable' })).toEqual([
      expect.stringMatching(/^2:15 .*vv1/),
    ]);
  });

  it('ask for a target', () => {
    expect(tryAssemble('s_nop 0').diagnostics[0].message).toContain('names no target');
  });

  it('are never thrown, however a program is damaged', () => {
    const sources = ['macros', 'kernel', 'data', 'relocations', 'kernel-code', 'pal'].map((name) =>
      programText(name).split(/\b/),
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 6 });
    const format = fc.constantFrom('loadable', 'relocatable', 'raw' as const);
    const property = fc.property(fc.constantFrom(...sources), edits, format, (source, swaps, format) => {
      const pieces = [...source];
      for (const [to, from] of swaps) pieces[to % pieces.length] = source[from % source.length];
      const { failed, bytes } = run(pieces.join('').replace(/0x\w{6,}/g, '1'), { format });
      expect(failed).toBe(bytes === undefined);
    });
    fc.assert(property, { seed: 1, numRuns: runs(150) });
  });
});
