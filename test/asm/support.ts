import { readFileSync } from 'node:fs';
import { type AssembleOptions, assemble, tryAssemble } from '../../src/api/common.ts';

const GFX900 = { mcpu: 'gfx900', name: 'a.s' };

export const run = (source: string, options: AssembleOptions = {}) =>
  tryAssemble(source, { ...GFX900, format: 'relocatable', ...options });

export function wordsOf(source: string, options: AssembleOptions = {}) {
  return [...new Uint32Array(assemble(source, { ...GFX900, format: 'raw', ...options }).slice().buffer)];
}

export const errorsOf = (source: string, options: AssembleOptions = {}) =>
  run(source, options).diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`);

export const programText = (name: string) => readFileSync(new URL(`programs/${name}.s`, import.meta.url), 'utf8');

export function sectionOf(source: string, name: string, options: AssembleOptions = {}) {
  const { program, diagnostics } = run(source, options);
  const section = program.sections.find((each) => each.name === name);
  if (!section || diagnostics.length) throw new Error(`no ${name}: ${diagnostics[0]?.message}`);
  return section;
}
