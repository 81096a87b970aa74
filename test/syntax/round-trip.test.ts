import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Target } from '../../src/api/target.ts';
import type { Form } from '../../src/codec/form.ts';
import { Machine, machineFor } from '../../src/codec/machine.ts';
import { MAX_WORDS } from '../../src/model/bits.ts';
import { FORM_STRIDE } from '../../src/model/table.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { MAX_TEXT_BYTES, type Printer, printerFor } from '../../src/syntax/printer.ts';
import { runs, sampleOf } from '../support/sweeps.ts';

const seed = 1;
const PROCESSORS = [
  'gfx600',
  'gfx700',
  'gfx803',
  'gfx900',
  'gfx908',
  'gfx90a',
  'gfx942',
  'gfx950',
  'gfx1010',
  'gfx1030',
  'gfx1100',
  'gfx1150',
  'gfx1200',
  'gfx1250',
];
const MODES = PROCESSORS.flatMap((name) => parseMcpu(name).processor.waveSizes.map((size) => [name, size] as const));

const word = fc.noBias(fc.integer());
const bits = fc.array(word, { minLength: MAX_WORDS, maxLength: MAX_WORDS });

/** A form's template, with random bits in the fields of the parts that `chosen` has a bit for. */
function fill(form: Form, random: readonly number[], chosen: number): number[] {
  const words = Array.from(form.template());
  for (const [index, part] of [...form.operands, ...form.modifiers].entries()) {
    if (!((chosen >> index) & 1)) continue;
    for (const [i, mask] of part.mask().entries()) words[i] ^= (words[i] ^ random[i]) & mask & ~form.match.mask[i];
  }
  return words;
}

/** Some image forms have two spaces after the mnemonic, and their text may encode as a shorter form with one. */
const singleSpaced = (text: string): string => text.replace('  ', ' ');

/** LLVM's texts for these stand for several encodings, of which the usual one may read otherwise. */
const LOSSY = /BITMASK_PERM| compr/;

function print(printer: Printer, words: readonly number[]): string {
  const out = new Uint8Array(MAX_TEXT_BYTES);
  const code = new DataView(Int32Array.from(words).buffer);
  return new TextDecoder().decode(
    out.subarray(0, printer.print(code, 0, code.byteLength, new DataView(out.buffer), 0)),
  );
}

describe.each(MODES)('%s in wave%i', (name, size) => {
  const machine = machineFor(parseMcpu(name).processor, { wave64: size === 64 });
  const target = new Target(machine);
  const forms = sampleOf([...Array(machine.table.forms.length / FORM_STRIDE).keys()]).map((index) =>
    machine.form(index),
  );

  it('decodes any words, and accounts for every byte', () => {
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 12 }), (words) => {
      let end = 0;
      for (const instruction of target.decode(words)) {
        expect(instruction.toJSON()).toMatchObject({ offset: end, text: expect.stringMatching(/^\S/) });
        end += instruction.size;
      }
      expect(end).toBe(4 * words.length);
    });
    fc.assert(property, { seed, numRuns: runs(30) });
  });

  it('encodes the text of a valid instruction to words with the same text', () => {
    const samples = fc.sample(fc.tuple(bits, word), { seed, numRuns: 251 });
    const changed: string[] = [];
    let valid = 0;
    for (const [index, form] of forms.entries()) {
      const [instruction] = target.instructions(fill(form, ...samples[index % samples.length]));
      if (instruction.problem !== null || LOSSY.test(instruction.text)) continue;
      valid++;
      const again = target
        .decode(target.encode(instruction.text))
        .map(({ text }) => text)
        .join('\n');
      if (!again || singleSpaced(again) !== singleSpaced(instruction.text))
        changed.push(`${instruction.words.join(' ')}: ${instruction.text} -> ${again}`);
    }
    expect(changed).toEqual([]);
    expect(valid).toBeGreaterThan(forms.length / 10);
  });

  it('prints the same text whatever it printed before', () => {
    // Words that differ in few parts share most of what the printer keeps.
    const code = fc
      .sample(fc.tuple(fc.noBias(fc.nat(forms.length - 1)), bits, word), { seed, numRuns: runs(300) })
      .flatMap(([index, random, chosen]) =>
        [0, chosen, chosen ^ 1, -1].map((parts) => fill(forms[index], random, parts)),
      );
    const [forwards, backwards] = [0, 1].map(() =>
      printerFor(new Machine(machine.processor, machine.wave64, undefined)),
    );
    const texts = code.map((words) => print(forwards, words));
    expect(code.map((words) => print(forwards, words))).toEqual(texts);
    expect(
      [...code]
        .reverse()
        .map((words) => print(backwards, words))
        .reverse(),
    ).toEqual(texts);
  });
});
