import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { errorsOf, programText, run, wordsOf } from './support.ts';

describe('macros and conditions', () => {
  it.each([
    ['defaults and keywords', '.macro m a=1, b=2\n.long \\a, \\b\n.endm\nm\nm b=5\nm ,7', [1, 2, 1, 5, 1, 7]],
    ['blanks next to operators', '.macro m a b\n.long \\a, \\b\n.endm\nm 1 + 2 3\nm (1 + 1) (2)', [3, 3, 2, 2]],
    ['vararg', '.macro .m a, r:vararg\n.long \\r, \\a\n.endm\n.m 1, 2, 3 ; no', [2, 3, 1]],
    ['counters', '.macro m\n.long \\@, 1\\()\\+\n.endm\nm\nm', [0, 10, 1, 11]],
    ['.exitm in a condition', '.macro m n\n.if \\n\n.exitm\n.endif\n.long 9\n.endm\nm 1\nm 0', [9]],
    ['recursion', '.macro m n\n.if \\n\n.long \\n\nm (\\n-1)\n.endif\n.endm\nm 3', [3, 2, 1]],
    ['.altmacro', '.altmacro\n.macro m n, t\n.long n&0, t\n.endm\nm %2*2, <1, 2>', [40, 1, 2]],
    ['.irp and .irpc', '.irp x, 1 2\n.irpc y, 34\n.long \\x\\y\n.endr\n.endr', [13, 14, 23, 24]],
    ['dead branches', '.if 0\n"(\n.if ?\n.else\n.endif\n/*\n.endif\n*/\n.elseif 1\n.long 1\n.else\n?\n.endif', [1]],
    ['.end', '.if 1\n.long 1\n.end\n?', [1]],
    ['a size from a later line', 'a: .fill n, 4, 7\n.long . - a\nn = 2', [7, 7, 8]],
    ['the value that a symbol had', 'x = a - b\n.long x\nx = 1\n.long x\nb: .long 0\na:', [4, 1, 0]],
    ['counts of registers', 'v_mov_b32 v9, s3\n.long .amdgcn.next_free_vgpr', [0x7e120203, 10]],
  ])('%s', (_, source, words) => expect(wordsOf(source)).toEqual(words));

  it('reads source from before bare parameters under .altmacro', () => {
    const source = '.altmacro\n.macro w vmcnt\ns_waitcnt vmcnt(\\vmcnt)\n.endm\nw %1+1';
    expect(wordsOf(source)).toEqual(wordsOf('s_waitcnt vmcnt(2)'));
  });

  it('lets source define the old version symbols, or use them', () => {
    const name = '.option.machine_version_major';
    expect(wordsOf(`.ifdef ${name}\n.err\n.endif\n.long ${name}`)).toEqual([9]);
    expect(wordsOf(`.hsa_code_object_version 2,1\n.ifdef ${name}\n.long 1\n.endif`)).toEqual([1]);
  });

  it('takes includes from the callback', () => {
    const include = (name: string) => ({ a: '\ufeffn = 2\r\n.incbin "b"', b: 'abcd' })[name];
    expect(wordsOf('.include "a"\n.long n, d', { include, defines: { d: 3 } })).toEqual([0x64636261, 2, 3]);
  });

  it.each(['\r\n', '\r'])('gives the same with line ends %j', (end) => {
    for (const name of ['macros', 'kernel']) {
      const source = programText(name);
      expect(run(`\ufeff${source.replaceAll('\n', end)}`).bytes).toEqual(run(source).bytes ?? 'no output');
    }
  });
});

describe('operands', () => {
  it('finds labels', () => {
    expect(wordsOf('1: s_branch 1f\ns_branch 1b\n1: s_branch 1b')).toEqual([0xbf820001, 0xbf82fffe, 0xbf82ffff]);
  });

  it('gives a literal to what is not known, and to distances', () => {
    expect(wordsOf('a: s_mov_b32 s0, n\nb: s_mov_b32 s0, b-a\nn = 1')).toEqual([0xbe8000ff, 1, 0xbe8000ff, 8]);
  });

  it('takes symbols wherever numbers stand', () => {
    const source = 's_getreg_b32 s[n], hwreg(n)\ns_endpgm n\nds_read_b32 v[n+1], v0, offset:n\nv_mov_b32 v0, -n';
    expect(wordsOf(`n = 1\n${source}`)).toEqual(wordsOf(source.replace(/\bn\b/g, '1')));
  });
});

describe('lines that recur', () => {
  const warm = `${'s_nop 1\n'.repeat(600)}`;
  const whenWarm = (source: string) => wordsOf(`${warm}${source}\n;${'-'.repeat(300)}`).slice(600);

  it('follow their symbols, later macros and reset counts', () => {
    expect(whenWarm('n = 2\ns_nop n\nn = 3\ns_nop n')).toEqual([0xbf800002, 0xbf800003]);
    expect(whenWarm('.macro s_nop n\n.long \\n\n.endm\ns_nop 1')).toEqual([1]);
    const counter = '.amdgcn.next_free_vgpr';
    expect(whenWarm(`v_mov_b32 v3, 0\n.set ${counter}, 0\nv_mov_b32 v3, 0\n.long ${counter}`).at(-1)).toBe(4);
  });

  it('give what they give alone', () => {
    const lines = [
      's_nop 1',
      's_nop 12',
      's_nop 123\r',
      ' s_nop 1 ; é',
      'v_mov_b32 v1, 0x1234',
      '',
      '1: s_nop 2',
      's_nop /*\n*/ 3',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 60 }), (chosen) => {
      expect(whenWarm(chosen.join('\n'))).toEqual(chosen.flatMap((line) => wordsOf(line)));
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('keep the numbers of lines', () => {
    expect(errorsOf(`${warm}${warm}.err`)).toEqual(['1201:1 .err was reached']);
  });
});
