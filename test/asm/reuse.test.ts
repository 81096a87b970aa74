// What is kept from one reading of a line must never show in the result.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runs } from '../support/sweeps.ts';
import { errorsOf, run, wordsOf } from './support.ts';

const PRELUDE = `a = 1
b = 2
start:
.macro move to, from=3
v_mov_b32 v[\\to], \\from
.endm
.macro numbered
.long \\@, \\+
.endm
.macro bare n
.long n
.endm
n = 77
`;

const STATEMENTS = [
  'a = (a + 1) % 7',
  'b = a * 3 & 15',
  'v_add_f32 v[a], v[b], v[a+b]',
  's_mov_b32 s1, b',
  's_mov_b32 s1, . - start',
  's_nop (. - start) & 7',
  's_mov_b32 s1, .amdgcn.next_free_vgpr',
  'v_mov_b32 v9, v1',
  '.set .amdgcn.next_free_vgpr, 0',
  '1: s_branch 1b',
  'move a',
  'move from=b, to=a',
  'numbered',
  'bare 5',
  '.altmacro\nmove %a, %b\nbare 5\n.noaltmacro',
  '.if a & 1\n.long 1\n.elseif b\n.if 0\n.endif\n.long 2\n.else\n.long 3\n.endif',
  '.rept a\n.long b\nb = b ^ 1\n.endr',
  '.irp x, 1, 2\nmove \\x, b\n.endr',
  '.purgem move\n.macro move to, from=4\n.long \\to, \\from\n.endm',
  '/* two\nlines */ s_nop a',
];

describe('lines that are read again', () => {
  it('give what they give when written out', () => {
    const bodies = fc.array(fc.constantFrom(...STATEMENTS), { minLength: 1, maxLength: 12 });
    const property = fc.property(bodies, (statements) => {
      const body = `${statements.join('\n')}\n`;
      const expected = wordsOf(PRELUDE + body.repeat(6));
      expect(wordsOf(`${PRELUDE}.rept 6\n${body}.endr\n`)).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: runs(800) });
  });

  it('notice a name that becomes a macro or a label', () => {
    const source = 'n = 0\n.rept 5\ns_nop 1\nn = n + 1\n.if n == 3\n.macro s_nop x\n.long \\x\n.endm\n.endif\n.endr';
    expect(wordsOf(source)).toEqual([0xbf800001, 0xbf800001, 0xbf800001, 1, 1]);
    expect(errorsOf('.macro m\ns_nop x\n.endm\nx = 1\nm\nm\nm\nx:\nm')).toHaveLength(1);
  });

  it('keep their places', () => {
    const source = 'n = 253\n.rept 5\n.if 0\n\n.endif\n  v_mov_b32 v[n], 0\nn = n + 1\n.endr';
    expect(errorsOf(source)).toEqual(new Array(2).fill('6:13 the last v register is v255'));
  });

  it('follow a condition out of its macro', () => {
    expect(wordsOf('.macro m\n.if 0\n.endm\n.rept 4\nm\n.long 1\n.else\n.long 2\n.endif\n.endr')).toEqual([2, 2, 2, 2]);
  });

  it('outlast the dropping of all memos', () => {
    const line = `.long ${new Array(2000).fill('n').join()}\n`;
    const words = wordsOf(`n = 0\n.rept 160\n.rept 3 // \\+\n${line}.endr\nn = n + 1\n.endr`);
    expect(words.every((word, index) => word === Math.floor(index / 6000))).toBe(true);
  });

  it('are found after the cache of lines has grown', () => {
    const count = 20_000;
    const lines = Array.from({ length: count }, (_, index) => `s_movk_i32 s0, ${index}\n`).join('');
    expect(wordsOf(lines + lines).every((word, index) => word === 0xb0000000 + (index % count))).toBe(true);
  });
});

describe('many faults in one line', () => {
  it('each get their column', () => {
    const { diagnostics } = run('/* é\r\né */ .long .La, /* é\n*/ .Lb, .Lc');
    expect(diagnostics.map(({ line, column, text }) => [line, column, text])).toEqual([
      [2, 12, 'é */ .long .La, /* é'],
      [3, 4, '*/ .Lb, .Lc'],
      [3, 9, '*/ .Lb, .Lc'],
    ]);
  });
});
