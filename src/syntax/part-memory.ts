import { perMachine } from '../codec/machine.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import { WordTable } from '../model/word-table.ts';
import { maskOfParts, type Part } from '../operands/part.ts';

/** Far more than real code has. With this many, it starts again. */
const MOST_ANSWERS = 1 << 16;

/** Something that follows from the bits of some parts, and from the banks of vector registers. */
export type PartAnswer<T> = (words: Words, banks: number) => T;

/** Whole instructions vary far more than their parts do, so records keep what they learn of each part. */
class PartMemory {
  #table = new WordTable();
  #answers: unknown[] = [];
  #questions = 0;
  readonly #masked = newWords();

  /** Gives a function like `find` that calls it once for each value of the parts' bits. */
  remember<T>(parts: readonly Part[], find: PartAnswer<T>): PartAnswer<T> {
    const mask = maskOfParts(parts);
    const question = this.#questions++ << 8;
    return (words, banks) => {
      const number = this.#numberOf(words, mask, question | banks);
      if (number === this.#answers.length) this.#answers.push(find(words, banks));
      return this.#answers[number] as T;
    };
  }

  #numberOf(words: Words, mask: Words, tag: number): number {
    if (this.#answers.length === MOST_ANSWERS) {
      this.#table = new WordTable();
      this.#answers = [];
    }
    for (let i = 0; i < MAX_WORDS; i++) this.#masked[i] = words[i] & mask[i];
    return this.#table.numberOf(this.#masked, tag);
  }
}

export const partMemoryOf = perMachine(() => new PartMemory());
