import { MAX_OVERLAP } from './limits.ts';
import type { Slice } from './source.ts';

/**
 * Counts the bytes that one kind of part takes from a file. Many parts that claim the same bytes would make time and
 * memory grow with the square of the file's size.
 */
export class OverlapGuard {
  readonly #file: Slice;
  readonly #parts: string;
  #left: number;

  constructor(file: Slice, parts: string) {
    this.#file = file;
    this.#parts = parts;
    this.#left = file.size * MAX_OVERLAP;
  }

  /** A part that is larger than the whole file is not counted: it is refused by name if it is ever read. */
  add(size: number): void {
    if (size <= this.#file.size) this.#left -= size;
    if (this.#left >= 0) return;
    throw this.#file.fault(this.#parts, 0, `they overlap, and cover the file over ${MAX_OVERLAP} times; it is damaged`);
  }
}
