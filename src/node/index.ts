// `gfxisa` on Node.
import { type Bytes, toBytes } from '../api/bytes.ts';
import { type GpuFile, type OpenOptions, openSource } from '../api/file.ts';
import { type Target, target } from '../api/target.ts';
import { memorySource } from '../base/source.ts';
import type { Mode } from '../codec/machine.ts';
import { NODE } from './platform.ts';
import { loadTablesFromDisk } from './tables.ts';

export * from '../api/common.ts';

loadTablesFromDisk();

/** As `target`, for code that also runs in browsers. */
export async function loadTarget(name: string, mode: Mode = {}): Promise<Target> {
  return target(name, mode);
}

/** Does nothing here, where descriptions load on first use. It serves code that also runs in browsers. */
export async function loadDescriptions(): Promise<void> {}

/** Finds the code objects in a code object, offload bundle or host binary. */
export async function open(bytes: Bytes, options: OpenOptions = {}): Promise<GpuFile> {
  return openSource(memorySource(toBytes(bytes)), options, NODE);
}
