import { memorySource } from '../../src/base/source.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import type { Entry } from '../../src/object/entry.ts';
import { type FindOptions, findEntries } from '../../src/object/find-entries.ts';
import { decompressors } from './container-builders.ts';

export async function collect(entries: AsyncIterable<Entry>): Promise<Entry[]> {
  const all: Entry[] = [];
  for await (const entry of entries) all.push(entry);
  return all;
}

export function entriesOf(bytes: Uint8Array, mcpu?: string): Promise<Entry[]> {
  const options: FindOptions = { decompressors, choice: mcpu === undefined ? undefined : parseMcpu(mcpu) };
  return collect(findEntries(memorySource(bytes, 'file'), options));
}
