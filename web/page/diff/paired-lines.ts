import type { DiffLine } from '../../../src/analysis/diff/hunks.ts';

/** What stands side by side. A row with neither side is the gap between two hunks. */
export interface PairedLine extends Pick<DiffLine, 'before' | 'after'> {
  readonly isChanged: boolean;
}

/** Puts each run of removed instructions beside the added ones at the same place. */
export function pairLines(hunks: readonly (readonly DiffLine[])[]): PairedLine[] {
  const rows: PairedLine[] = [];
  for (const hunk of hunks) {
    if (rows.length > 0) rows.push({ before: null, after: null, isChanged: false });
    const next = { before: rows.length, after: rows.length };
    for (const { change, before, after } of hunk) {
      if (change === 'same') {
        next.before = next.after = rows.push({ before, after, isChanged: false });
      } else {
        const at = change === 'removed' ? next.before++ : next.after++;
        rows[at] = {
          before: before ?? rows[at]?.before ?? null,
          after: after ?? rows[at]?.after ?? null,
          isChanged: true,
        };
      }
    }
  }
  return rows;
}
