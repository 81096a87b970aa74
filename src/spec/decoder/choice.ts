// Which form some words are, by the conditions of the encodings that they may be in.
import { readField, type Words } from '../../model/bits.ts';
import { LITERAL, WIDE_LITERAL } from '../../operands/register-file.ts';
import { evaluate, type FieldReference } from '../conditions.ts';
import type { SpecCondition } from '../data.ts';
import type { InstructionEncoding, SpecEncoding, SpecInstruction, SpecModel } from '../model.ts';
import { type Layout, specificity, testedField } from './layout.ts';

/** What some words are. */
export interface Choice {
  /** Undefined where no encoding begins with these bits. */
  readonly layout: Layout | undefined;
  /** One form, two for a dual-issue instruction, or none where the specification has none for these words. */
  readonly forms: readonly InstructionEncoding[];
  /** Without a form: the instruction that has this opcode in a related encoding. */
  readonly instruction?: SpecInstruction | undefined;
}

/** An encoding that some words may be in, with the forms that have their opcode, for each half. */
export interface Candidate {
  readonly layout: Layout;
  readonly halves: readonly (readonly InstructionEncoding[])[];
}

const isTested = ({ condition }: InstructionEncoding): boolean => typeof condition?.expression === 'object';

/** `candidates` has the closest family first, and in each family the shortest encoding. */
export function choose(spec: SpecModel, candidates: readonly Candidate[], words: Words): Choice {
  const holds = (
    encoding: SpecEncoding,
    condition: SpecCondition | undefined,
    used?: ReadonlySet<string | null>,
  ): boolean => {
    const read = (reference: FieldReference): number => {
      const value = readField(words, testedField(spec, encoding, reference)) >>> 0;
      return used?.has(reference.field) === false && (value === LITERAL || value === WIDE_LITERAL) ? 0 : value;
    };
    return evaluate(condition?.expression ?? 1, read) !== 0;
  };
  const fitting = (half: number): InstructionEncoding | undefined => {
    const all = candidates.flatMap(({ halves }) => halves[half] ?? []);
    let forms = all.filter((form) => holds(form.encoding, form.condition));
    if (forms.length === 0) {
      // Conditions test every source of an encoding, but one that is unused or is a number cannot ask for a literal.
      const used = new Set(
        all.flatMap(({ operands }) => operands.map(({ fieldName, type }) => (type?.isPartitioned ? null : fieldName))),
      );
      forms = all.filter((form) => holds(form.encoding, form.condition, used));
    }
    // Of one instruction's forms, one that tests the words says more than one that always holds.
    return forms.find((form) => form.instruction === forms[0].instruction && isTested(form)) ?? forms[0];
  };
  const first = fitting(0);
  const forms = first?.encoding.field('OPY') ? [first, fitting(1)] : [first];
  if (forms.every((form) => form !== undefined)) {
    const { encoding } = forms.reduce((a, b) => (b.encoding.bits > a.encoding.bits ? b : a));
    return { layout: candidates.find(({ layout }) => layout.encoding === encoding)?.layout, forms };
  }
  // The words still have a length: that of the shortest encoding, in the closest family, whose conditions they meet.
  const family = candidates.filter(({ layout }) => specificity(layout) === specificity(candidates[0].layout));
  const isMet = ({ layout: { encoding } }: Candidate): boolean =>
    encoding.conditions.length === 0 || encoding.conditions.some((condition) => holds(encoding, condition));
  const named = family.find(({ halves }) => halves.length === 1 && halves[0].length > 0);
  return { layout: (family.find(isMet) ?? family[0])?.layout, forms: [], instruction: named?.halves[0][0].instruction };
}
