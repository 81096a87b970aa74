import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { loadZstdLibrary } from '../api/zstd.ts';
import type { ByteSource } from '../base/source.ts';
import { findEntries } from '../object/find-entries.ts';
import { type Match, matchEntries, type Replacement } from '../object/match-entries.ts';
import { type Packers, planRepack, type Splice } from '../object/repack.ts';
import { NODE } from './platform.ts';

/** A higher level is tried only where the result of a lower one does not fit. */
const LEVELS = { zlib: [6, 9], zstd: [6, 19, 22] };

const PACKERS: Packers = {
  async *compress(method, content) {
    for (const level of LEVELS[method]) {
      yield method === 'zlib' ? deflateSync(content, { level }) : (await loadZstdLibrary()).compress(content, level);
    }
  },
  md5: (content) => createHash('md5').update(content).digest(),
};

/** Finds the entries that the objects replace, and what changes in the file with them. Nothing is written yet. */
export async function repack(
  file: ByteSource,
  replacements: readonly Replacement[],
): Promise<{ matches: Match[]; splices: Splice[] }> {
  const matches = await matchEntries(file.name, findEntries(file, { decompressors: NODE.decompressors }), replacements);
  return { matches, splices: await planRepack(file, matches, PACKERS) };
}
