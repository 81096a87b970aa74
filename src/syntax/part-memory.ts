import { perMachine } from '../codec/machine.ts';
import { MAX_WORDS, newWords, type Words } from '../model/bits.ts';
import { maskOfParts, type Part } from '../operands/part.ts';
import { WordCache } from './word-cache.ts';

/** Far more than real code has. */
const MOST_ANSWERS = 1 << 16;

/** Something that follows from the bits of some parts, and from the banks of vector registers. */
export type PartAnswer<T> = (words: Words, banks: number) => T;

/** Whole instructions vary far more than their parts do, so records keep what they learn of each part. */
class PartMemory {
  readonly #answers = new WordCache<unknown>(MOST_ANSWERS);
  #questions = 0;
  readonly #masked = newWords();

  /** Gives a function like `find` that calls it once for each value of the parts' bits. */
  remember<T>(parts: readonly Part[], find: PartAnswer<T>): PartAnswer<T> {
    const mask = maskOfParts(parts);
    const question = this.#questions++ << 8;
    const [answers, masked] = [this.#answers, this.#masked];
    return (words, banks) => {
      for (let i = 0; i < MAX_WORDS; i++) masked[i] = words[i] & mask[i];
      return (answers.find(masked, question | banks) ?? answers.keep(find(words, banks))) as T;
    };
  }
}

export const partMemoryOf = perMachine(() => new PartMemory());
