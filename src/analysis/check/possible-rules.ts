// Most rules lack one of their instructions in most code, and need not be followed there.
import type { DecodedCode } from '../../flow/decoded.ts';
import { type Beginnings, bitOf, hazardRulesOf, type Side } from './hazard-rules.ts';

/** For each rule, whether the code may have all of its instructions. `replays` is whether xnack may be on. */
export function possibleRules(
  code: DecodedCode,
  beginnings: readonly (Beginnings | undefined)[],
  replays: boolean,
): boolean[] {
  const models = code.models();
  const { uses, useStarts } = code.operations;
  let begun = 0;
  for (let i = 0; i < models.length; i++) begun |= beginnings[models[i]]?.mask ?? 0;

  const fits = (sides: readonly Side[], model: number): boolean => {
    for (let i = 0; i < sides.length; i++) {
      const { filter } = sides[i];
      if (!filter) return true;
      for (let at = useStarts[model]; at < useStarts[model + 1]; at++) if (filter.takes(uses[at])) return true;
    }
    return false;
  };
  /** The step after those of `via` is the second instruction. */
  const occurs = (rule: number, step: number): boolean => {
    for (let i = 0; i < models.length; i++) {
      const part = beginnings[models[i]]?.roles.part(rule);
      if (part && fits(step < part.via.length ? part.via[step] : part.second, models[i])) return true;
    }
    return false;
  };
  return hazardRulesOf(code.machine).map(({ xnack, via, atCalls }, rule) => {
    if ((begun & bitOf(rule)) === 0 || (xnack && !replays)) return false;
    for (let step = 0; !atCalls && step <= (via?.length ?? 0); step++) if (!occurs(rule, step)) return false;
    return true;
  });
}
