import { countUpTo } from '../../base/search.ts';
import { viewOf } from '../../base/source.ts';
import { NO_OPERATION } from '../../model/bits.ts';
import { wordLiteral } from './data.ts';
import { PLAIN, type Scan } from './scan.ts';
import { RANK, type Sheet } from './sheet.ts';

/** So many equal words at the end of a section's code are written as one line. */
const SHORTEST_TAIL = 16;

/** Writes an alignment, in place of its padding, wherever the sheet asks for one. Call it once all labels are known. */
export function addAlignments(sheet: Sheet, { starts }: Scan): void {
  const view = viewOf(sheet.bytes);
  const ends = new Set([...sheet.ends, ...[...sheet.patches].map(([offset, { size }]) => offset + size)]);
  const fixed = Float64Array.from([...ends, ...sheet.inserts.map(({ offset, size = 0 }) => offset + size)]).sort();
  const lastFixedBefore = (offset: number): number => fixed[countUpTo(fixed, offset - 1) - 1] ?? 0;

  /** Where the run of equal one-word instructions that ends at `end` begins. */
  function runStart(end: number, limit: number): number {
    let start = end;
    while (
      start - 4 >= limit &&
      starts[(start - 4) / 4] === PLAIN &&
      view.getInt32(start - 4, true) === view.getInt32(end - 4, true)
    )
      start -= 4;
    return start;
  }

  for (const [offset, alignment] of sheet.alignments) {
    if (offset === 0 || offset % alignment !== 0 || (sheet.beforePadding.has(offset) && !starts[offset / 4])) continue;
    const power = Math.log2(alignment);
    const word = starts[offset / 4 - 1] && !ends.has(offset) ? view.getInt32(offset - 4, true) : undefined;
    const pads = word === 0 || word === NO_OPERATION;
    const start = pads ? runStart(offset, Math.max(lastFixedBefore(offset), offset - alignment + 4)) : offset;
    const line = start < offset && word === 0 ? `.p2alignl ${power}, 0` : `.p2align ${power}`;
    sheet.insert(start, RANK.padding, `${sheet.beforePadding.get(offset) ?? ''}\t${line}\n`, offset - start);
  }

  const { length } = sheet.bytes;
  const tail = length % 4 === 0 ? runStart(length, lastFixedBefore(length)) : length;
  if (length - tail >= 4 * SHORTEST_TAIL && !ends.has(length)) {
    sheet.insert(
      tail,
      RANK.block,
      `\t.fill ${(length - tail) / 4}, 4, ${wordLiteral(view.getInt32(tail, true))}\n`,
      length - tail,
    );
  }
}
