import type { Words } from '../model/bits.ts';
import { WordTable } from '../model/word-table.ts';

/** Keeps a value for each pair of an instruction's words and a tag. Once it has `most`, it starts again. */
export class WordCache<Value> {
  #table = new WordTable();
  #values: Value[] = [];
  #last = 0;
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  find(words: Words, tag: number): Value | undefined {
    if (this.#table.count === this.#most) {
      this.#table = new WordTable();
      this.#values = [];
    }
    this.#last = this.#table.numberOf(words, tag);
    return this.#last < this.#values.length ? this.#values[this.#last] : undefined;
  }

  /** For the pair that was last not found. */
  keep(value: Value): Value {
    this.#values[this.#last] = value;
    return value;
  }
}
