import { UNMATCHED } from './align.ts';
import type { CodeTexts } from './texts.ts';

export interface DiffLine {
  readonly change: 'same' | 'removed' | 'added';
  /** The two texts of a line that is the same may differ in registers and labels. */
  readonly before: { readonly address: number; readonly text: string } | null;
  readonly after: { readonly address: number; readonly text: string } | null;
}

/** The changed lines, in runs that have up to `context` unchanged lines around each. */
export function hunksOf(before: CodeTexts, after: CodeTexts, partners: Int32Array, context: number): DiffLine[][] {
  const { olds, nows } = linesOf(partners, after.texts.length);
  const hunks: DiffLine[][] = [];
  let shown = 0;
  for (let line = 0; line < olds.length; line++) {
    if (olds[line] !== UNMATCHED && nows[line] !== UNMATCHED) continue;
    if (hunks.length === 0 || line - context > shown) hunks.push([]);
    const end = Math.min(line + context + 1, olds.length);
    for (shown = Math.max(shown, line - context); shown < end; shown++) {
      const old = olds[shown];
      const now = nows[shown];
      hunks[hunks.length - 1].push({
        change: old === UNMATCHED ? 'added' : now === UNMATCHED ? 'removed' : 'same',
        before: old === UNMATCHED ? null : before.lineAt(old),
        after: now === UNMATCHED ? null : after.lineAt(now),
      });
    }
  }
  return hunks;
}

/** For each line of the whole diff, its instruction on either side. What is removed comes before what is added. */
function linesOf(partners: Int32Array, newCount: number): { olds: Int32Array; nows: Int32Array } {
  const olds = new Int32Array(partners.length + newCount).fill(UNMATCHED);
  const nows = olds.slice();
  let line = 0;
  let now = 0;
  for (let old = 0; old < partners.length; old++) {
    while (now < partners[old]) nows[line++] = now++;
    if (partners[old] !== UNMATCHED) nows[line] = now++;
    olds[line++] = old;
  }
  while (now < newCount) nows[line++] = now++;
  return { olds: olds.subarray(0, line), nows };
}
