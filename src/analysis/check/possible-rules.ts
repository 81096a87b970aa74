// Most rules lack one of their instructions in most code, and need not be followed there.
import type { DecodedCode } from '../../flow/decoded.ts';
import type { Operations } from '../../flow/operations.ts';
import { type Beginnings, bitOf, hazardRulesOf, type Side } from './hazard-rules.ts';

type AllBeginnings = readonly (Beginnings | undefined)[];

/** For each rule, whether the code may have all of its instructions. `replays` is whether xnack may be on. */
export function possibleRules(code: DecodedCode, beginnings: AllBeginnings, replays: boolean): boolean[] {
  const models = code.models();
  let begun = 0;
  for (let i = 0; i < models.length; i++) begun |= beginnings[models[i]]?.mask ?? 0;
  return hazardRulesOf(code.machine).map(({ xnack, via = [], atCalls }, rule) => {
    if ((begun & bitOf(rule)) === 0 || (xnack && !replays)) return false;
    return atCalls || hasSteps(code, beginnings, rule, (2 << via.length) - 1);
  });
}

/** The steps of a rule are those of `via`, then the second instruction. */
function hasSteps(code: DecodedCode, beginnings: AllBeginnings, rule: number, wanted: number): boolean {
  const models = code.models();
  let found = 0;
  for (let i = 0; i < models.length && found !== wanted; i++) {
    const own = beginnings[models[i]];
    if (own === undefined) continue;
    if (own.steps[rule] < 0) own.steps[rule] = stepsOf(code.operations, models[i], own, rule);
    found |= own.steps[rule];
  }
  return found === wanted;
}

function stepsOf(operations: Operations, id: number, { roles }: Beginnings, rule: number): number {
  const { via, second } = roles.part(rule);
  let steps = fits(second, operations, id) ? 1 << via.length : 0;
  for (let step = 0; step < via.length; step++) if (fits(via[step], operations, id)) steps |= 1 << step;
  return steps;
}

function fits(sides: readonly Side[], { uses, useStarts }: Operations, id: number): boolean {
  for (let i = 0; i < sides.length; i++) {
    const { filter } = sides[i];
    if (!filter) return true;
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) if (filter.takes(uses[at])) return true;
  }
  return false;
}
