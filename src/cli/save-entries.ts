import type { ByteSource, Slice } from '../base/source.ts';
import { saveFile } from '../node/save-file.ts';
import { holdingSignals } from '../node/signals.ts';
import type { Entry } from '../object/entry.ts';
import { forEachEntry } from './entries.ts';

const CHUNK_BYTES = 1 << 22;

function* piecesOf(bytes: Slice): Generator<Uint8Array> {
  for (let at = 0; at < bytes.size; at += CHUNK_BYTES) yield bytes.peek(at, CHUNK_BYTES);
}

/** Writes each entry that `--mcpu` selects and `pathOf` gives a path, and then tells `report` of those that were written. */
export async function saveEntries(
  source: ByteSource,
  mcpu: string | undefined,
  pathOf: (entry: Entry) => string | undefined,
  report: (path: string) => void,
): Promise<void> {
  const saved: string[] = [];
  async function save(entry: Entry): Promise<void> {
    const path = pathOf(entry);
    if (path === undefined) return;
    await saveFile(path, piecesOf(entry.bytes));
    saved.push(path);
  }
  try {
    await holdingSignals(() => forEachEntry(source, mcpu, save));
  } finally {
    // Not while signals are held, as a reader of the output may keep us waiting.
    for (const path of saved) report(path);
  }
}
