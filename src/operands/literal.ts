// The words after an instruction that hold its one constant.
import type { Field } from '../model/bits.ts';
import type { PartSpec } from '../model/specs.ts';
import type { Constants } from './constants.ts';
import type { Draft } from './draft.ts';
import type { SourceText } from './source-text.ts';

/** Stores what `constants` has just encoded, in one word or two. False if the instruction has another literal. */
export function storeLiteral(
  { fields }: PartSpec,
  draft: Draft,
  text: SourceText,
  constants: Constants,
  words: 1 | 2,
): boolean {
  if (draft.literalWords !== 0 && draft.literalWords !== words) return false;
  draft.literalWords = words;
  const lower = fields.literal as Field;
  if (words === 1) return text.pending ? text.defer(draft, lower) : draft.claim(lower, constants.literal as number);
  const upper = fields.upper as Field;
  if (text.pending) return text.defer(draft, [...lower, ...upper]);
  const whole = constants.whole;
  return draft.claim(lower, Number(BigInt.asIntN(32, whole))) && draft.claim(upper, Number(whole >> 32n));
}

export const SECOND_LITERAL = 'needs a second literal, and an instruction has only one';
