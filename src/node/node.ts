// `gfxisa/node`.
import { type GpuFile, type OpenOptions, openSource } from '../api/file.ts';
import { openFileSource } from './file-source.ts';
import { NODE } from './platform.ts';
import { loadTablesFromDisk } from './tables.ts';

export { installedSpec } from './installed-specs.ts';
export * from './pack.ts';
export { type LoadSpecOptions, loadSpec, loadSpecs } from './spec-files.ts';

loadTablesFromDisk();

export interface OpenedFile extends GpuFile {
  /** Releases the file. Records that were already made stay valid. */
  close(): void;
}

/** As `open`, reading only the parts of the file that are asked for. */
export async function openFile(path: string, options: OpenOptions = {}): Promise<OpenedFile> {
  const source = openFileSource(path);
  try {
    return { ...(await openSource(source, options, NODE)), close: source.close };
  } catch (error) {
    source.close();
    throw error;
  }
}
