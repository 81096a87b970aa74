import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { compileTables, TABLE_NAMES } from '../isa/compile.ts';
import type { BuiltFile } from './publish.ts';

const STAMP = 'dist/tables/inputs.sha256';
const pathOf = (name: string): string => `dist/tables/${name}.bin`;

/** A hash of all that the tables depend on: the files of `isa/`, and the compiler with all that it imports. */
async function hashInputs(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: ['tools/isa/compile.ts'],
    bundle: true,
    platform: 'node',
    format: 'esm',
    write: false,
  });
  const paths = readdirSync('isa', { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .sort();
  const hash = createHash('sha256').update(outputFiles[0].contents);
  for (const path of paths) hash.update(`\0${path}\0`).update(readFileSync(path));
  return hash.digest('hex');
}

/** Compiling takes most of a quick build, so that may reuse the tables of the last one if their inputs are unchanged. */
export async function buildTables(mayReuse: boolean): Promise<{ tables: Map<string, Uint8Array>; files: BuiltFile[] }> {
  const stamp = await hashInputs();
  const isCurrent = [STAMP, ...TABLE_NAMES.map(pathOf)].every(existsSync) && readFileSync(STAMP, 'utf8') === stamp;
  const tables =
    mayReuse && isCurrent ? new Map(TABLE_NAMES.map((name) => [name, readFileSync(pathOf(name))])) : compileTables();
  const files = Array.from(tables, ([name, contents]) => ({ path: pathOf(name), contents }));
  // A build that is stopped among the tables leaves an empty stamp.
  return { tables, files: [{ path: STAMP, contents: '' }, ...files, { path: STAMP, contents: stamp }] };
}
