// The two tables in which a loader looks a name up.

import { wordBytes } from '../elf/write.ts';

const SYMBOLS_PER_BUCKET = 4;
const BLOOM_BITS_PER_SYMBOL = 12;
const BLOOM_SHIFT = 26;

export function gnuHash(name: Uint8Array): number {
  let hash = 5381;
  for (let at = 0; at < name.length; at++) hash = (Math.imul(hash, 33) + name[at]) | 0;
  return hash >>> 0;
}

function sysvHash(name: Uint8Array): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) {
    hash = (hash << 4) + name[at];
    hash ^= (hash >>> 24) & 0xf0;
  }
  return hash & 0x0fffffff;
}

export function gnuBucketCount(symbols: number): number {
  return Math.max(Math.floor(symbols / SYMBOLS_PER_BUCKET), 1);
}

/** `.gnu.hash` for the symbols from index `first` on, which are sorted by bucket. */
export function gnuHashTable(hashes: readonly number[], first: number): Uint8Array {
  const bucketCount = gnuBucketCount(hashes.length);
  const bloomWords = 2 ** (32 - Math.clz32((hashes.length * BLOOM_BITS_PER_SYMBOL) >>> 6));
  const buckets = 4 + 2 * bloomWords;
  const chains = buckets + bucketCount;
  const words = new Uint32Array(chains + hashes.length);
  words.set([bucketCount, first, bloomWords, BLOOM_SHIFT]);
  hashes.forEach((hash, index) => {
    const bloomWord = 4 + 2 * ((hash >>> 6) & (bloomWords - 1));
    for (const bit of [hash & 63, hash >>> BLOOM_SHIFT]) words[bloomWord + (bit >> 5)] |= 1 << bit;
    const bucket = hash % bucketCount;
    words[buckets + bucket] ||= first + index;
    words[chains + index] = hashes[index + 1] % bucketCount === bucket ? hash & ~1 : hash | 1;
  });
  return wordBytes(words);
}

/** `.hash` for the symbols that follow the null symbol. */
export function sysvHashTable(names: readonly Uint8Array[]): Uint8Array {
  const count = names.length + 1;
  const words = new Uint32Array(2 + 2 * count).fill(count, 0, 2);
  names.forEach((name, index) => {
    const bucket = 2 + (sysvHash(name) % count);
    words[2 + count + index + 1] = words[bucket];
    words[bucket] = index + 1;
  });
  return wordBytes(words);
}
