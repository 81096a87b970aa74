import { countUpTo } from '../base/search.ts';

/** A chunk with more ranges is split, so that adding one moves few others, in whatever order they come. */
const MOST_IN_CHUNK = 512;

interface Range<Item> {
  readonly end: number;
  readonly item: Item;
}

/** Ranges of addresses with a value each. A range that is added inside another takes that part of it over. */
export class RangeMap<Item> {
  readonly #chunks: { starts: number[]; ranges: Range<Item>[] }[] = [{ starts: [], ranges: [] }];
  /** Where each chunk after the first starts. */
  readonly #borders: number[] = [];

  add(start: number, end: number, item: Item): void {
    if (start >= end) return;
    const outer = this.#lastFrom(start);
    if (outer && end < outer.end) this.#put(end, outer);
    this.#put(start, { end, item });
  }

  at(address: number): Item | undefined {
    const range = this.#lastFrom(address);
    return range && address < range.end ? range.item : undefined;
  }

  /** The last range that starts at or before an address. */
  #lastFrom(address: number): Range<Item> | undefined {
    const { starts, ranges } = this.#chunks[countUpTo(this.#borders, address)];
    return ranges[countUpTo(starts, address) - 1];
  }

  #put(start: number, range: Range<Item>): void {
    const chunk = countUpTo(this.#borders, start);
    const { starts, ranges } = this.#chunks[chunk];
    const after = countUpTo(starts, start);
    const replaced = starts[after - 1] === start ? 1 : 0;
    starts.splice(after - replaced, replaced, start);
    ranges.splice(after - replaced, replaced, range);
    if (starts.length <= MOST_IN_CHUNK) return;
    const upper = { starts: starts.splice(MOST_IN_CHUNK / 2), ranges: ranges.splice(MOST_IN_CHUNK / 2) };
    this.#chunks.splice(chunk + 1, 0, upper);
    this.#borders.splice(chunk, 0, upper.starts[0]);
  }
}
