import { type Field, newWords, readField, type Words, writeField } from '../../model/bits.ts';
import { VGPR } from '../../operands/register-file.ts';
import { evaluate, testsIn } from '../conditions.ts';
import { bitsOf, halfOf, layoutOf, testedField } from '../decoder/layout.ts';
import type { InstructionEncoding, SpecModel } from '../model.ts';

/** How many settings of the tested fields are tried. */
const MOST_TRIES = 4096;

/** Words that a specification says are this form: its opcode, values that meet its condition, and else the first registers. */
export function exampleOf(spec: SpecModel, form: InstructionEncoding): Words {
  const { encoding, opcode, condition, operands } = form;
  const { families, opcodes } = layoutOf(encoding);
  const words = newWords();
  words.set(families[0]?.value ?? []);
  writeField(words, opcodes[halfOf(form)], opcode);
  for (const { field } of operands)
    if (field?.ranges[0]?.bits === 9) writeField(words, bitsOf(field), /SRC\d|SRC[XY]/.test(field.name) ? VGPR : 0);

  const expression = condition?.expression ?? 1;
  const tests = testsIn(expression).map(({ reference, constants = [] }) => ({
    field: testedField(spec, encoding, reference),
    constants,
  }));
  let tries = MOST_TRIES;
  const solve = (rest: readonly { field: Field; constants: readonly number[] }[]): boolean => {
    if (evaluate(expression, (reference) => readField(words, testedField(spec, encoding, reference)))) return true;
    if (rest.length === 0 || --tries < 0) return false;
    const [{ field, constants }, ...others] = rest;
    const before = readField(words, field);
    return [...constants, before].some((value) => {
      writeField(words, field, value);
      return solve(others);
    });
  };
  solve(tests);
  return words;
}
