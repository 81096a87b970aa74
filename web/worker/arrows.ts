import { ARROW_LANES, MAX_ARROW_ROWS } from '../../src/base/limits.ts';

/** A branch, between two rows of a listing. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  /** 0 is next to the text. Without one, only its ends are drawn. */
  readonly lane: number | undefined;
}

/** Short arrows get the inner lanes, so that nested branches do not cross. Those to one row share a lane. */
export function layOutArrows(jumps: readonly (readonly [from: number, to: number])[], rows: number): Arrow[] {
  const sources = new Map<number, number[]>();
  const arrows: Arrow[] = [];
  for (const [from, to] of jumps) {
    if (Math.abs(to - from) > MAX_ARROW_ROWS) arrows.push({ from, to, lane: undefined });
    else if (!sources.get(to)?.push(from)) sources.set(to, [from]);
  }
  const spans = [...sources].map(([to, all]) => ({
    to,
    all,
    top: Math.min(to, ...all),
    end: Math.max(to, ...all) + 1,
  }));
  /** For each row, a bit for each lane that is taken. */
  const taken = new Uint16Array(rows);
  for (const { to, all, top, end } of spans.sort((a, b) => a.end - a.top - (b.end - b.top))) {
    let busy = 0;
    for (let row = top; row < end; row++) busy |= taken[row];
    const lane = 31 - Math.clz32(~busy & (busy + 1));
    if (lane < ARROW_LANES) for (let row = top; row < end; row++) taken[row] |= 1 << lane;
    for (const from of all) arrows.push({ from, to, lane: lane < ARROW_LANES ? lane : undefined });
  }
  return arrows;
}
