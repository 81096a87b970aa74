// What may still be under way at a point of a program, and how that spreads along its paths.
import { type Blocks, NO_BLOCK } from '../../flow/blocks.ts';
import { Worklist } from '../../flow/worklist.ts';

// An entry is four numbers: what kind of thing it is, its registers, its instruction, and how much has happened since.
export const KIND = 0;
export const USE = 1;
export const INDEX = 2;
export const AGE = 3;
export const STRIDE = 4;

export class Pending {
  /** Only the first `length` numbers count. No two entries have the same kind and registers. */
  readonly entries: number[];
  length: number;
  /** Further facts, whose meaning is up to the analysis. */
  readonly marks: number[];

  constructor(marks: number[], entries: number[] = []) {
    this.marks = marks;
    this.entries = entries;
    this.length = entries.length;
  }

  copy(): Pending {
    return new Pending(this.marks.slice(), this.entries.slice(0, this.length));
  }

  /**
   * Adds an entry, or takes the place of an older one like it. Returns whether anything changed.
   * None like it lies before `from`.
   */
  add(kind: number, use: number, index: number, age: number, from = 0): boolean {
    const { entries } = this;
    let at = from;
    while (at < this.length && (entries[at + USE] !== use || entries[at + KIND] !== kind)) at += STRIDE;
    if (at === this.length) this.length += STRIDE;
    else if (entries[at + AGE] <= age) return false;
    entries[at + KIND] = kind;
    entries[at + USE] = use;
    entries[at + INDEX] = index;
    entries[at + AGE] = age;
    return true;
  }

  /** The last entry moves into its place, so a loop that removes runs backwards. */
  remove(at: number): void {
    const { entries } = this;
    const last = this.length - STRIDE;
    entries[at + KIND] = entries[last + KIND];
    entries[at + USE] = entries[last + USE];
    entries[at + INDEX] = entries[last + INDEX];
    entries[at + AGE] = entries[last + AGE];
    this.length = last;
  }
}

export interface Analysis {
  /** The state at the entry, or at the start of a block that no known path reaches. */
  start(isEntry: boolean): Pending;
  /** Takes a state through a block. The last call for each block has all that can reach it. */
  run(block: number, state: Pending): void;
  joinMarks(known: number, arriving: number, roundLoop: boolean): number;
}

/** Runs the blocks in order, and a loop again for as long as its back edge brings something new. */
export function solve(blocks: Blocks, analysis: Analysis): void {
  const { count, order, ranks, next, taken } = blocks;
  const before = new Array<Pending | undefined>(count);
  const work = new Worklist(count);
  const send = (state: Pending, rank: number, block: number): void => {
    if (block === NO_BLOCK) return;
    const known = before[block];
    if (!known) before[block] = state.copy();
    else if (!join(analysis, known, state, ranks[block] <= rank)) return;
    work.add(ranks[block]);
  };
  for (let rank = work.next(); rank >= 0; rank = work.next()) {
    const block = order[rank];
    before[block] ??= analysis.start(block === 0);
    const state = before[block].copy();
    analysis.run(block, state);
    send(state, rank, next[block]);
    send(state, rank, taken[block]);
  }
}

/** From this many numbers in a state, a table finds its entries faster than a search. */
const LONG = 32 * STRIDE;

const keyOf = (entries: readonly number[], at: number): number =>
  Math.imul(entries[at + KIND], 0x9e3779b1) ^ entries[at + USE];

function join(analysis: Analysis, known: Pending, { marks, entries, length }: Pending, roundLoop: boolean): boolean {
  let changed = false;
  for (let i = 0; i < marks.length; i++) {
    const joined = analysis.joinMarks(known.marks[i], marks[i], roundLoop);
    if (joined !== known.marks[i]) changed = true;
    known.marks[i] = joined;
  }
  const end = known.length;
  const places = end > LONG && length > LONG ? new Map<number, number>() : undefined;
  for (let at = end - STRIDE; places && at >= 0; at -= STRIDE) places.set(keyOf(known.entries, at), at);
  for (let at = 0; at < length; at += STRIDE) {
    const from = places ? (places.get(keyOf(entries, at)) ?? end) : 0;
    if (known.add(entries[at + KIND], entries[at + USE], entries[at + INDEX], entries[at + AGE], from)) changed = true;
  }
  return changed;
}
