import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readCompilerLayout } from '../../src/asm/metadata/compiler-layout.ts';
import { readYaml } from '../../src/asm/metadata/yaml.ts';
import { runs } from '../support/sweeps.ts';

const LINES = `---
amdhsa.kernels:
  - .args:
      - .offset:         0x10
        .type_name:      'float*'
      - .is_const:       true
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .name:           1
amdhsa.printf:   []
amdhsa.target:   "gfx90a:xnack-"
...
`.split('\n');

const PIECES = [
  ' ',
  '  ',
  '- ',
  ':',
  ': ',
  '#',
  ' #',
  "'",
  "''",
  '"',
  '.',
  '-',
  '[]',
  '~',
  '*',
  ' *',
  '\\',
  '1.5',
  'a',
  '\n',
  '\t',
  '\r',
  '...',
  '---',
  '&a ',
  '!str ',
];

describe('the layout that compilers give metadata', () => {
  it('is read without the general parser', () => {
    expect(readCompilerLayout(LINES.join('\n'))).toEqual(readYaml(LINES.join('\n'), true));
  });

  it('is read as the general parser reads it, or not at all', () => {
    const line = fc.nat(LINES.length - 1);
    const edit = fc.tuple(line, line, fc.nat(30), fc.nat(6), fc.constantFrom('', ...PIECES));
    const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const lines = [...LINES];
      for (const [to, from, at, removed, piece] of edits) {
        const text = lines[from % 2 ? to : from];
        lines[to] = text.slice(0, at) + piece + text.slice(at + removed);
      }
      const tree = readCompilerLayout(lines.join('\n'));
      if (tree !== undefined) expect(tree).toEqual(readYaml(lines.join('\n'), true));
    });
    fc.assert(property, { seed: 1, numRuns: runs(16_000) });
  });
});
