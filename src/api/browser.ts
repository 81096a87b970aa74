// `gfxisa` in a browser. A bundler drops `loadTarget` and `open` where they are not used, and all tables with them.
import { importDescriptions, TABLE_IMPORTS } from 'gfxisa:tables';
import { memorySource } from '../base/source.ts';
import type { Mode } from '../codec/machine.ts';
import type { Processor } from '../model/processors.ts';
import { hasTable } from '../model/tables.ts';
import { parseMcpu } from '../model/target-id.ts';
import { type Bytes, toBytes } from './bytes.ts';
import { type GpuFile, type OpenOptions, openSource } from './file.ts';
import { type Target, target } from './target.ts';
import { loadZlib } from './zlib.ts';
import { loadZstd } from './zstd.ts';

export * from './common.ts';

async function loadTable({ isa }: Processor): Promise<void> {
  if (!hasTable(isa)) await TABLE_IMPORTS[isa]();
}

/** As `target`, after loading the table that it needs. */
export async function loadTarget(name: string, mode: Mode = {}): Promise<Target> {
  await loadTable(parseMcpu(name).processor);
  return target(name, mode);
}

/** Loads what `description`, `explain` and the search need. */
export async function loadDescriptions(): Promise<void> {
  await importDescriptions();
}

/** Finds the code objects in a code object, offload bundle or host binary, and loads their tables. */
export async function open(bytes: Bytes, options: OpenOptions = {}): Promise<GpuFile> {
  const decompressors = { zlib: loadZlib, zstd: loadZstd };
  return openSource(memorySource(toBytes(bytes)), options, { decompressors, loadTable });
}
