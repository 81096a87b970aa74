import { describe, expect, it } from 'vitest';
import { IsaDecoder, Spec } from '../../src/api/spec.ts';
import { target } from '../../src/api/target.ts';
import { readLine } from '../../src/spec/dialects.ts';
import { readHex } from '../../src/spec/pasted-words.ts';
import { LISTINGS } from '../support/listings.ts';
import { smallSpec } from './small-spec.ts';

const decoder = new IsaDecoder(target('gfx900').spec);
const decode = (text: string) => decoder.decodeShaderDisassembly(text, { resolveBranches: true });

describe.each(Object.entries(LISTINGS))('%s', (_, listing) => {
  it.each([
    listing,
    `\ufeffMy shader: a title\n\n${listing}\n\n`.replaceAll('\n', '\r\n'),
    `\ufeff${listing}`,
    listing.replaceAll(' ', '\u00a0'),
  ])('%# is read', (text) => {
    const records = decode(text);
    expect(records.map((record) => record.text)).toEqual(['s_cbranch_scc1 2', 's_mov_b32 s0, 0x1234', 's_endpgm']);
    expect(records[0].branchTarget?.index).toBe(2);
  });
});

it('gives the label and the address of a target', () => {
  expect(decode(LISTINGS['llvm-objdump'])[0]).toMatchObject({
    label: 'f',
    address: 0x100,
    branchTarget: { label: 'L0', address: 0x10c },
  });
});

it('goes by addresses where lines are left out, and keeps to one section', () => {
  const section = 'x // 000000000000: BF820003\n...\nx // 000000000010: BF82FFFB\nx // 000000000014: BF820100\n';
  expect(decode(section + section).map(({ branchTarget }) => branchTarget?.index)).toEqual([1, 0, null, 4, 3, null]);
});

it('writes out repetitions', () => {
  expect(decode('s_nop 0 ; bf800000\n\t(then repeated 3 times)\ns_endpgm ; bf810000')).toHaveLength(5);
});

it('takes joined words', () => {
  expect(decode('BE8000FF_00001234 BE8000FF00001234').map(({ size }) => size)).toEqual([8, 8]);
});

it.each([
  ['a // 000000000000: BF800000\nb // 000000000004: BE8000FF 0001234', 2, "not '0001234'"],
  ['s_nop 0 ; bf800000\ns_nop 0 ; bf80000', 2, "not 'bf80000'"],
  ['s_nop 0 ; bf800000\n(then repeated 300000 times)', 2, 'MB of code'],
  ['title\n0x10 <+0>: s_nope', 2, 's_nope'],
  ['/*000000000000*/ s_branch .L8_0', 1, 'no label'],
  ['/*000000000000*/ s_branch .L1\n.L1:\n/*000000040000*/ s_endpgm', 1, 'cannot reach'],
])('refuses %j', (text, line, message) => {
  expect(() => decode(text)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(message) }));
});

it('cannot assemble for an architecture that is not built in', () => {
  expect(() => new IsaDecoder(Spec.parse(smallSpec())).decodeShaderDisassembly('0x10: t_end')).toThrow('no words');
});

it.each([
  ['s_nop 0 // 000000000000:', ' bf800000'],
  ['s_nop 0 ;', ' bf800000'],
  ['/*bf800000', ' bf800000'],
  ['0x100:', ' bf800000'],
  ['', 'bf800000'],
])('the patterns take a line of %j and a million words without overflowing the stack', (start, word) => {
  const line = start + word.repeat(1_000_000);
  expect(() => (start ? readLine(line) : readHex(line, 0, expect.fail))).not.toThrow();
});
