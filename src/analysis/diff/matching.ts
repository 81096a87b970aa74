// Which instruction of the new code each one of the old code has become.
import { type Aligner, UNMATCHED } from './align.ts';
import { findMisreads, type IsPreset } from './renaming.ts';
import type { CodeTexts } from './texts.ts';

export function countMatched(partners: Int32Array): number {
  let count = 0;
  for (let index = 0; index < partners.length; index++) if (partners[index] !== UNMATCHED) count++;
  return count;
}

export function hasDifferences(partners: Int32Array, after: CodeTexts): boolean {
  return partners.length !== after.texts.length || partners.includes(UNMATCHED);
}

/** Parts the partners whose labels stand for places that do not correspond. */
function checkGoals(before: CodeTexts, after: CodeTexts, partners: Int32Array): Int32Array {
  if (before.goals.size === 0) return partners;
  // Two places correspond if as many partners come before each.
  const oldRanks = new Int32Array(partners.length + 1);
  const newRanks = new Int32Array(after.texts.length + 1);
  for (let index = 0; index < partners.length; index++) {
    const isMatched = partners[index] !== UNMATCHED;
    oldRanks[index + 1] = oldRanks[index] + (isMatched ? 1 : 0);
    if (isMatched) newRanks[partners[index] + 1] = 1;
  }
  for (let index = 1; index < newRanks.length; index++) newRanks[index] += newRanks[index - 1];
  before.goals.forEach((goal, index) => {
    const other = after.goals.get(partners[index]);
    if (other === undefined) return;
    const old = before.code.indexAt(goal);
    const now = after.code.indexAt(other);
    const isAsDeep = goal - before.code.offsets[old] === other - after.code.offsets[now];
    if (oldRanks[old] !== newRanks[now] || !isAsDeep) partners[index] = UNMATCHED;
  });
  return partners;
}

export function matchExactly(align: Aligner, before: CodeTexts, after: CodeTexts): Int32Array {
  return checkGoals(before, after, align(before.texts, after.texts));
}

/**
 * Matches by whole texts, or by shapes and data flow, whichever gives the shorter diff. Where few registers were
 * renamed, whole texts tell alike instructions apart better. Neither is worked out if it cannot win.
 */
export function matchRenamed(align: Aligner, before: CodeTexts, after: CodeTexts, isPreset?: IsPreset): Int32Array {
  const shared = before.countShared(after);
  const mayBeEqual = shared === before.texts.length && shared === after.texts.length;
  let exact = mayBeEqual ? matchExactly(align, before, after) : undefined;
  if (exact && !hasDifferences(exact, after)) return exact;

  const alike = checkGoals(before, after, align(before.shapes(), after.shapes()));
  const alikeCount = countMatched(alike);
  if (alikeCount <= shared) {
    exact ??= matchExactly(align, before, after);
    if (alikeCount <= countMatched(exact)) return exact;
  }
  const renamed = withoutMisreads(before, after, alike, isPreset);
  const renamedCount = countMatched(renamed);
  if (renamedCount > shared) return renamed;
  exact ??= matchExactly(align, before, after);
  return renamedCount > countMatched(exact) ? renamed : exact;
}

/** Parts the partners that read other values. */
function withoutMisreads(before: CodeTexts, after: CodeTexts, partners: Int32Array, isPreset?: IsPreset): Int32Array {
  const misreads = findMisreads(before.code, after.code, partners, isPreset);
  for (const index of misreads) if (before.texts[index] !== after.texts[partners[index]]) partners[index] = UNMATCHED;
  // A line that has not changed, yet reads another value, is shown only if nothing else explains that.
  if (!hasDifferences(partners, after)) for (const index of misreads) partners[index] = UNMATCHED;
  return partners;
}
