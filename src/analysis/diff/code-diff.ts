import { type Aligner, UNMATCHED } from './align.ts';
import { type IsPreset, Renaming } from './renaming.ts';
import type { CodeTexts } from './texts.ts';

export interface DiffLine {
  readonly change: 'same' | 'removed' | 'added';
  /** The two texts of a line that is the same may differ in registers and labels. */
  readonly before: { readonly address: number; readonly text: string } | null;
  readonly after: { readonly address: number; readonly text: string } | null;
}

export function countMatched(partners: Int32Array): number {
  return partners.reduce((count, partner) => count + Number(partner !== UNMATCHED), 0);
}

export function hasDifferences(partners: Int32Array, after: CodeTexts): boolean {
  return partners.length !== after.texts.length || partners.includes(UNMATCHED);
}

/** Parts the partners whose labels stand for places that do not correspond. */
function checkGoals(before: CodeTexts, after: CodeTexts, partners: Int32Array): Int32Array {
  // Two places correspond if as many partners come before each.
  const [oldRanks, newRanks] = [new Int32Array(partners.length + 1), new Int32Array(after.texts.length + 1)];
  for (const [index, partner] of partners.entries()) {
    oldRanks[index + 1] = oldRanks[index] + Number(partner !== UNMATCHED);
    if (partner !== UNMATCHED) newRanks[partner + 1] = 1;
  }
  for (let index = 1; index < newRanks.length; index++) newRanks[index] += newRanks[index - 1];
  for (const [index, goal] of before.goals) {
    const other = after.goals.get(partners[index]);
    if (other === undefined) continue;
    const [old, now] = [before.code.indexAt(goal), after.code.indexAt(other)];
    const isAsDeep = goal - before.code.offsets[old] === other - after.code.offsets[now];
    if (oldRanks[old] !== newRanks[now] || !isAsDeep) partners[index] = UNMATCHED;
  }
  return partners;
}

export function matchExactly(align: Aligner, before: CodeTexts, after: CodeTexts): Int32Array {
  return checkGoals(before, after, align(before.texts, after.texts));
}

/** Where few registers were renamed, whole texts tell alike instructions apart better. The shorter diff is taken. */
export function matchRenamed(align: Aligner, before: CodeTexts, after: CodeTexts, isPreset?: IsPreset): Int32Array {
  const exact = matchExactly(align, before, after);
  if (!hasDifferences(exact, after)) return exact;
  const alike = checkGoals(before, after, align(before.shapes, after.shapes));
  const { broken } = new Renaming(before.code, after.code, alike, isPreset);
  const renamed = alike.map((partner, index) =>
    broken.has(index) && before.texts[index] !== after.texts[partner] ? UNMATCHED : partner,
  );
  // A line that has not changed, yet reads another value, is shown only if nothing else explains that.
  if (!hasDifferences(renamed, after)) for (const index of broken) renamed[index] = UNMATCHED;
  return countMatched(renamed) > countMatched(exact) ? renamed : exact;
}

/** The changed lines, in runs that have up to `context` unchanged lines around each. */
export function hunksOf(before: CodeTexts, after: CodeTexts, partners: Int32Array, context: number): DiffLine[][] {
  const pairs: [old: number, now: number][] = [];
  let now = 0;
  for (const [old, partner] of partners.entries()) {
    while (now < partner) pairs.push([UNMATCHED, now++]);
    pairs.push([old, partner]);
    if (partner !== UNMATCHED) now++;
  }
  while (now < after.texts.length) pairs.push([UNMATCHED, now++]);

  const lineOf = ([old, now]: readonly number[]): DiffLine => ({
    change: old === UNMATCHED ? 'added' : now === UNMATCHED ? 'removed' : 'same',
    before: old === UNMATCHED ? null : before.lineAt(old),
    after: now === UNMATCHED ? null : after.lineAt(now),
  });
  const hunks: DiffLine[][] = [];
  let shown = 0;
  for (const [place, pair] of pairs.entries()) {
    if (!pair.includes(UNMATCHED)) continue;
    if (hunks.length === 0 || place - context > shown) hunks.push([]);
    const hunk = hunks[hunks.length - 1];
    for (shown = Math.max(shown, place - context); shown < Math.min(place + context + 1, pairs.length); shown++) {
      hunk.push(lineOf(pairs[shown]));
    }
  }
  return hunks;
}
