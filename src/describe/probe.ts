// What an operand or modifier takes is found by asking its own parser, so the reference cannot drift from it.
import { utf8Bytes } from '../base/output.ts';
import { Line } from '../lexer/line.ts';
import { END } from '../lexer/tokens.ts';
import { fieldWidth, newWords } from '../model/bits.ts';
import { Draft } from '../operands/draft.ts';
import type { Part } from '../operands/part.ts';
import { Source } from '../operands/source.ts';

let scratch: { line: Line; draft: Draft } | undefined;

/** Whether a part reads all of a text. Its bits go into `draft`, if one is given. */
export function parses(part: Part, text: string, draft?: Draft): boolean {
  scratch ??= { line: new Line(), draft: new Draft() };
  const { line } = scratch;
  const bytes = utf8Bytes(text);
  line.read(bytes, 0, bytes.length);
  if (!draft) scratch.draft.start(newWords());
  return part.parse(line, draft ?? scratch.draft) && line.kind() === END;
}

export function perPart<Kind extends Part, T>(find: (part: Kind) => T): (part: Kind) => T {
  let found: WeakMap<Kind, T> | undefined;
  return (part) => {
    found ??= new WeakMap();
    if (!found.has(part)) found.set(part, find(part));
    return found.get(part) as T;
  };
}

const answers = /* @__PURE__ */ perPart(() => new Map<string, unknown>());

/** The one answer to a question about a part. Thousands of forms share a few hundred parts. */
export function answerFor<T>(part: Part, question: string, find: () => T): T {
  const known = answers(part);
  if (!known.has(question)) known.set(question, find());
  return known.get(question) as T;
}

/** For what follows from a part's description alone, and so is the same in all tables that have the part. */
function perSpec<Kind extends Part, T>(find: (part: Kind) => T): (part: Kind) => T {
  const found = new Map<string, T>();
  return perPart((part: Kind) => {
    const key = JSON.stringify(part.spec);
    if (!found.has(key)) found.set(key, find(part));
    return found.get(key) as T;
  });
}

/** The least and greatest number that can follow `prefix`. */
export function rangeOf(part: Part, prefix = ''): [number, number] {
  const furthest = (sign: number): number => {
    let [taken, refused] = [0, 2 ** fieldWidth(part.field)];
    while (refused - taken > 1) {
      // Most ranges end at an end of the field, so those are tried first.
      const middle = taken === 0 ? 1 : Math.floor((taken + refused) / 2);
      if (taken === 1 && parses(part, prefix + sign * (refused - 1))) return sign * (refused - 1);
      if (parses(part, prefix + sign * middle)) taken = middle;
      else refused = middle;
    }
    return sign * taken || 0;
  };
  return [furthest(-1), furthest(1)];
}

export function registerText(source: Source, bank: string, first: number, count = widthOf(source)): string {
  if (count > 1) return `${bank}[${first}:${first + count - 1}]`;
  return `${bank}${first}${source.halves && bank === 'v' ? '.l' : ''}`;
}

/** In registers, where no other part changes it. */
export function widthOf(source: Source): number {
  return Math.ceil(source.type.bits / 32);
}

/** Of `v`, `a` and `s`, the numbered registers that an operand can be. */
export const banksOf = /* @__PURE__ */ perSpec((source: Source): string[] =>
  ['v', 'a', 's'].filter((bank) => parses(source, registerText(source, bank, 0))),
);

/** How a source's value can be changed on its way in, with `x` for the source. */
export const inputModifiersOf = /* @__PURE__ */ perSpec((part: Part): string[] => {
  if (!(part instanceof Source) || !(part.spec.fields.neg ?? part.spec.fields.sext)) return [];
  const register = registerText(part, banksOf(part)[0], 0);
  return ['-x', '|x|', 'sext(x)'].filter((form) => parses(part, form.replace(/\bx\b/, register)));
});
