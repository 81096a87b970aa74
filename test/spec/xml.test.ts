import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expressionText, IsaDecoder, Spec } from '../../src/api/spec.ts';
import { InputError, SourceError } from '../../src/base/errors.ts';
import { architectureKey } from '../../src/spec/architectures.ts';
import { compile, readCompiled } from '../../src/spec/compiled.ts';
import { SpecModel } from '../../src/spec/model.ts';
import { runs } from '../support/sweeps.ts';
import { smallSpec } from './small-spec.ts';

const XML = smallSpec();
const plain = (spec: Spec) => JSON.parse(JSON.stringify(spec));

describe('reading', () => {
  it('links the parts', () => {
    const spec = Spec.parse(XML);
    const move = spec.instruction('t_copy');
    expect(move?.description).toBe('Copies a & b.');
    expect([...spec].map(({ name }) => name)).toEqual(['T_MOV', 'T_END']);
    expect(move?.encodings[0].operands[0].type).toBe(spec.operandType('reg'));
    expect(move?.encodings[0].operands[0].field?.ranges).toEqual([
      { offset: 8, bits: 4, padding: { bits: 1, value: 0 } },
    ]);
    expect(spec.encoding('ALU_LITERAL')?.instructions).toEqual([move]);
    expect(move?.group?.subgroups[0].instructions[0]).toBe(move);
    expect(expressionText(move?.encodings[0].condition?.expression ?? 0)).toBe('SRC not in [254, 255] && (SRC < 200)');
  });

  it.each([
    ['the other spelling', smallSpec('long')],
    ['CRLF and a BOM', Buffer.from(`\ufeff<?xml version="1.0"?>\n${XML}`.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\ufeff${XML}`, 'utf16le')],
    ['what it wrote', Spec.stringify(Spec.parse(XML))],
  ])('reads %s alike', (_, xml) => {
    expect(plain(Spec.parse(xml))).toEqual(plain(Spec.parse(XML)));
  });

  it('loses nothing in the compiled form', () => {
    const spec = Spec.parse(XML);
    expect(plain(new SpecModel(readCompiled(compile(spec.data))))).toEqual(plain(spec));
  });

  it.each([
    ['amdgpu_isa_mi100.xml', 'cdna1'],
    ['AMD Instinct MI-300', 'cdna3'],
    ['AMD RDNA 3.5', 'rdna3_5'],
    ['AMD gfx10-3-generic', 'gfx10-3-generic'],
  ])('knows %s as %s', (name, key) => {
    expect(architectureKey(name)).toBe(key);
  });
});

describe('refusing', () => {
  it.each([
    [XML.replace('.notwithin', '.parity'), "operator '.parity'"],
    [XML.replace('<id val="SRC"/>', '<id val="MODE"/>'), 'INST.ALU.MODE'],
    [XML.replace('1.2.0', '2.0.0'), 'schema 2.0.0'],
    [XML.replace('<BitOffset>28', '<BitOffset>999'), "not '999'"],
    [
      XML.replace('<InstructionEncoding><EncodingName>ENC_ALU', '<InstructionEncoding><EncodingName>X'),
      'no encoding X',
    ],
    [XML.slice(0, 900), 'malformed XML'],
    ['<svg></svg>', 'begins with <svg>'],
    ['{"a":1}', 'not XML'],
    ['<!DOCTYPE a [<!ENTITY b "cc"><!ENTITY d "&b;&b;">]><Spec>&d;</Spec>', 'DOCTYPE'],
    [`<Spec>${'<a>'.repeat(1000)}`, 'nest'],
  ])('%#: says why and where', (xml, message) => {
    expect(() => Spec.parse(xml)).toThrow(SourceError);
    expect(() => Spec.parse(xml)).toThrow(message);
  });

  it('gives the line of an unknown operator', () => {
    const line = XML.slice(0, XML.indexOf('.notwithin')).split('\n').length;
    expect(() => Spec.parse(XML.replace('.notwithin', '.parity'))).toThrow(expect.objectContaining({ line }));
  });

  it('decodes or refuses a file with any number changed or any line left out', () => {
    const numbers = [...XML.matchAll(/\d+/g)];
    const changed = fc
      .tuple(fc.constantFrom(...numbers), fc.constantFrom(0, 1, 7, 31, 32, 33, 64, 128, 159, 160, 2 ** 32 - 1))
      .map(([{ 0: old, index }, number]) => XML.slice(0, index) + number + XML.slice(index + old.length));
    const cut = fc.nat(XML.split('\n').length).map((line) => XML.split('\n').toSpliced(line, 1).join('\n'));
    const property = fc.property(fc.oneof(changed, cut), (xml) => {
      try {
        const records = new IsaDecoder(Spec.parse(xml)).decodeInstructionStream([
          0xa1000102, 0xa10000fe, 1, 2, 0xa2000000, 5,
        ]);
        expect(JSON.parse(JSON.stringify(records)).flatMap(({ words }: { words: string[] }) => words)).toHaveLength(6);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 4, numRuns: runs(150) });
  });
});
