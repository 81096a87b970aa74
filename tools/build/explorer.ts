import type { BuiltFile } from './publish.ts';

/** The explorer's static files. */
export async function bundleExplorer(_tables: ReadonlyMap<string, Uint8Array>): Promise<BuiltFile[]> {
  return [];
}
