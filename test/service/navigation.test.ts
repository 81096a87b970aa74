import { describe, expect, it } from 'vitest';
import { colours } from '../../src/service/colours.ts';
import { definition, highlights, references } from '../../src/service/navigation.ts';
import { outline } from '../../src/service/outline.ts';
import { rename } from '../../src/service/rename.ts';
import { edit, MAIN, SAXPY } from './editor.ts';

const found = (feature, text) => {
  const { view, position, show } = edit(text);
  return feature(view, position).map(show);
};
const renamed = (text, name) => {
  const { view, position, apply } = edit(text);
  return apply(rename(view, position, name));
};

it.each([
  ['s_branch .L‸a\n/* 😀 */ .La:', '2 .La'],
  ['1:\n1:\ns_branch 1‸b\n1:', '2 1'],
  ['1:\ns_branch 1‸f\n1:', '3 1'],
  ['n = 1\n.set n, 2\ns_nop ‸n\nn = 3', '2 n'],
  ['m:\n.macro m\n.endm\n‸m', '2 m'],
  ['.macro m a\n.irp a, 1\n.endr\ns_nop \\‸a\n.endm', '1 a'],
  ['.macro m\n.La\\@:\n.endm\n.macro n\n.La\\@:\ns_branch .L‸a\\@\n.endm', '5 .La\\@'],
  ['"a b":\ns_branch "a‸ b"', '1 a b'],
  ['.macro make name\n\\name:\n.endm\nmake k\ns_branch ‸k', '2 '],
])('the definition at %j is %j', (text, expected) => expect(found(definition, text)).toEqual([expected]));

it('leads into included files', () => {
  const disk = { 'a.inc': '\ufeff.set N, 1' };
  const [symbol, file] = ['.include "a.inc"\ns_nop ‸N', '.include "a‸.inc"'].map((text) => {
    const { view, position } = edit(text, undefined, disk);
    return definition(view, position);
  });
  expect(symbol).toMatchObject([{ uri: 'file:///work/a.inc', range: { start: { line: 0, character: 5 } } }]);
  expect(file).toMatchObject([{ uri: 'file:///work/a.inc' }]);
});

it('finds references, but not in comments, strings or modifiers', () => {
  const text = 'off‸set = 4 ; offset\n.ascii "offset"\nds_read_b32 v[offset:offset], v0 offset:offset\n/*\noffset */';
  expect(found(references, text)).toEqual(['1 offset', '3 offset', '3 offset', '3 offset']);
});

describe('rename', () => {
  it("reaches a kernel's descriptor and metadata", () => {
    const text = renamed(SAXPY.replace('\nsaxpy:', '\n‸saxpy:'), 'axpy');
    expect(text.replace(/\/\/.*/g, '')).toBe(SAXPY.replace(/\/\/.*/g, '').replaceAll('saxpy', 'axpy'));
  });

  it("leaves a kernel's argument of the same name", () => {
    const metadata = (name) =>
      `.amdgpu_metadata\n  - .args:\n      - .name: k\n    .name: ${name}\n    .symbol: ${name}.kd\n`;
    expect(renamed(`‸k:\n${metadata('k')}`, 'j')).toBe(`j:\n${metadata('j')}`);
  });

  it('reaches the uses of a parameter', () => {
    expect(renamed('.macro m ‸a, ab\nv_mov_b32 v\\a\\(), \\ab\n.endm\nm a=1, ab=2', 'x')).toBe(
      '.macro m x, ab\nv_mov_b32 v\\x\\(), \\ab\n.endm\nm x=1, ab=2',
    );
  });

  it('reaches every open file that shares an include', () => {
    const { workspace } = edit('.include "a.inc"\nm');
    const [shared, other] = ['file:///work/a.inc', 'file:///work/other.s'];
    workspace.set(shared, '.macro m\n.endm');
    workspace.set(other, '.include "a.inc"\nm\nm');
    const { changes } = rename(workspace.view(MAIN), { line: 1, character: 0 }, 'n', workspace);
    expect([MAIN, shared, other].map((uri) => changes[uri].length)).toEqual([1, 1, 2]);
  });

  it.each([
    ['‸a:\nb:', 'b', /already defined/],
    ['‸a:', 'v1', /register/],
    ['‸a:', 'vcc', /register/],
    ['‸a:', 'a b', /no name/],
    ['.macro ‸m\n.endm', 's_nop', /instruction/],
    ['‸s_nop 0', 'a', /no label/],
    ['‸x_1 = 1\n.irp i, 1\ns_mov_b32 s0, x_\\i\n.endr', 'y', /change the program/],
    ['‸x_1 = 1\n.irp i, 1\n.long x_\\i\n.endr', 'y', /change the program/],
  ])('at %j to %s is refused', (text, name, message) => expect(() => renamed(text, name)).toThrow(message));
});

it('highlights a register inside ranges and behind symbols, as read or written', () => {
  const { view, position, show } = edit(
    'n = 5\nv_mov_b32 v‸5, s5\nglobal_load_dwordx4 v[4:7], v[50:51], off\nv_add_f32 v0, -|v[n]|, a5\nn = 6\nv_mov_b32 v[n], 0\nuse v5',
  );
  expect(highlights(view, position).map((one) => `${show(one)} ${one.kind}`)).toEqual([
    '2 v5 3',
    '3 v[4:7] 3',
    '4 v[n] 1',
    '7 v5 1',
  ]);
  expect(found(highlights, 's_mov_b64 v‸cc, 0\ns_mov_b32 s0, vcc_hi')).toEqual(['1 vcc', '2 vcc_hi']);
});

it('outlines kernels with their labels, macros and constants', () => {
  const flat = ({ name, detail, range, children }) => [
    name,
    detail,
    range.end.line + 1,
    children?.map((one) => one.name),
  ];
  expect(outline(edit(`N = 1\nN = 2\n.macro m a\n.endm\n${SAXPY}.set saxpy.num_vgpr, 3`).view).map(flat)).toEqual([
    ['N', undefined, 1, undefined],
    ['m', 'macro a', 4, []],
    ['saxpy', 'kernel', 33, ['.Ldone']],
  ]);
});

it('colours by meaning', () => {
  const { view } = edit('N = 1\nl: ds_read_b32 v[N], v0 offset:N ; é\ns_mov_b64 exec, s[0:1]\nv_bogus');
  expect(
    colours(view, 1)
      .map(({ line, start, end, type }) => `${view.file.lines[line].slice(start, end)}=${type}`)
      .join(' '),
  ).toBe(
    'l=label ds_read_b32=keyword v=variable N=enumMember v0=variable offset=property N=enumMember ; é=comment s_mov_b64=keyword exec=type s=type 0=number 1=number',
  );
});

it("takes the name of an entry of metadata for a kernel's only if that entry has a symbol", () => {
  const entries = '  - .name: k\n  - .symbol: j.kd\n    .name: j\n  - .name: k\n    .size: 1\n    .symbol: k.kd';
  const text = `‸k:\n.amdgpu_metadata\namdhsa.kernels:\n${entries}\n.end_amdgpu_metadata`;
  expect(found(references, text)).toEqual(['1 k', '7 k', '9 k']);
});

it('gives a symbol in an included file the value that it last got above the line', () => {
  const { view } = edit('.set n, 9\n.include "a.inc"\n.set n, 8', undefined, {
    'a.inc': '\n.set n, 1\n\n.set n, 2\n\n',
  });
  const valueAt = (line) => view.project.assembly?.valueAt('n', view.project.files[1], line);
  expect([0, 2, 3, 4].map(valueAt)).toEqual([undefined, 1, 1, 2]);
});

it('lists a constant once, however often it is used and set', () => {
  expect(outline(edit('s_nop n\n.set n, 1\n.set n, 2').view).map(({ name }) => name)).toEqual(['n']);
});
