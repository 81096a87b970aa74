import { MAX_COMPARISONS_PER_INSTRUCTION } from '../../base/limits.ts';

export const UNMATCHED = -1;

/** For each item of `before`, the index of its partner in `after`, or `UNMATCHED`. Partners keep their order. */
export type Aligner = (before: Int32Array, after: Int32Array) => Int32Array;

type CommonSubsequence = typeof import('@jest/diff-sequences').default;

/** The items of each side that are aligned together, once a search of the whole has proved too long. */
const WINDOW = 1000;
const TOO_LONG = Symbol();

export async function loadAligner(): Promise<Aligner> {
  const loaded: CommonSubsequence | { default: CommonSubsequence } = (await import('@jest/diff-sequences')).default;
  // The package is CommonJS, and bundlers differ in how they present its default export.
  const search = typeof loaded === 'function' ? loaded : (loaded as { default: CommonSubsequence }).default;
  return (before, after) => align(search, before, after);
}

function align(search: CommonSubsequence, a: Int32Array, b: Int32Array): Int32Array {
  const partners = new Int32Array(a.length).fill(UNMATCHED);
  let budget = MAX_COMPARISONS_PER_INSTRUCTION * (a.length + b.length);

  function alignPart(aStart: number, bStart: number, length: number): void {
    const aPart = a.subarray(aStart, aStart + length);
    const bPart = b.subarray(bStart, bStart + length);
    search(
      aPart.length,
      bPart.length,
      (aIndex, bIndex) => {
        if (budget-- < 0) throw TOO_LONG;
        return aPart[aIndex] === bPart[bIndex];
      },
      (count, aIndex, bIndex) => {
        for (let step = 0; step < count; step++) partners[aStart + aIndex + step] = bStart + bIndex + step;
      },
    );
  }

  try {
    alignPart(0, 0, Infinity);
    return partners;
  } catch (error) {
    if (error !== TOO_LONG) throw error;
  }
  // The result is then still a true diff, but perhaps not the shortest.
  budget = Infinity;
  partners.fill(UNMATCHED);
  for (let aStart = 0, bStart = 0; aStart < a.length && bStart < b.length; ) {
    alignPart(aStart, bStart, WINDOW);
    const last = partners.subarray(aStart, aStart + WINDOW).findLastIndex((partner) => partner !== UNMATCHED);
    const [aUsed, bUsed] = last < 0 ? [0, 0] : [last + 1, partners[aStart + last] + 1 - bStart];
    const keepsPace = aUsed + bUsed >= WINDOW / 2;
    aStart += keepsPace ? aUsed : WINDOW;
    bStart += keepsPace ? bUsed : WINDOW;
  }
  return partners;
}
