import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { bundleScript } from './bundles.ts';

/** Node loads these itself, and not through `loadBundle`. */
const PROGRAMS = ['gfxisa.cjs', 'precompile.cjs'];

/** The file with the bytecode of all of a bundle's functions, which V8 would otherwise compile as they are called. */
export function bytecodeFor(path: string, source: string): { path: string; contents: Uint8Array } | undefined {
  if (PROGRAMS.includes(basename(path))) return undefined;
  setFlagsFromString('--no-lazy');
  const script = bundleScript(source, path);
  // Bytecode is only accepted under the flags that were set when it was saved.
  setFlagsFromString('--lazy');
  return { path: path.replace(/cjs$/, 'bytecode'), contents: script.createCachedData() };
}
