import fc from 'fast-check';
import { expect, test } from 'vitest';
import { utf8Bytes } from '../../../src/base/output.ts';
import { machineFor } from '../../../src/codec/machine.ts';
import { Prover } from '../../../src/disasm/source/prover.ts';
import { newWords, writeField } from '../../../src/model/bits.ts';
import { FORM_STRIDE } from '../../../src/model/table.ts';
import { parseMcpu } from '../../../src/model/target-id.ts';
import { Encoder } from '../../../src/syntax/encoder.ts';
import { textOfWords } from '../../../src/syntax/problems.ts';
import { sampleOf } from '../../support/sweeps.ts';

const STEP = 7;
const ROUNDS = 24;

test.each(['gfx803', 'gfx950', 'gfx1030', 'gfx1100', 'gfx1250'])(
  'what is remembered is what the encoder says on %s',
  (name) => {
    const machine = machineFor(parseMcpu(name).processor);
    const prover = new Prover(machine);
    const encoder = new Encoder(machine);
    const noise = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 4999 });
    const words = newWords();
    const view = new DataView(words.buffer);
    const wrong = [];
    let next = 0;
    const count = Math.floor(machine.table.forms.length / FORM_STRIDE / STEP);
    for (const index of sampleOf(Array.from({ length: count }, (_, place) => place * STEP))) {
      const form = machine.form(index);
      for (let round = 0; round < ROUNDS; round++) {
        words.set(form.template());
        for (const part of [...form.operands, ...(round % 4 === 3 ? form.modifiers : [])]) {
          // Mostly vector registers with even numbers, which is what makes many of these valid.
          const value = noise[next++ % noise.length];
          if (value % 5 > 0) writeField(words, part.field, round % 2 ? value >> 3 : ((value >> 3) & 0x7e) | 256);
        }
        const size = machine.matcher.measure(view, 0, view.byteLength);
        const text = utf8Bytes(textOfWords(machine, words, size));
        const expected =
          4 * encoder.encode(text, 0, text.length) === size &&
          words.subarray(0, size / 4).every((word, at) => word === encoder.words[at]);
        if (prover.encodesTo(text, 0, text.length, view, 0, size) !== expected)
          wrong.push(textOfWords(machine, words, size));
      }
    }
    expect(wrong.slice(0, 5)).toEqual([]);
  },
);
