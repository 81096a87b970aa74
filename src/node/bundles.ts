import { readFileSync, rmSync } from 'node:fs';
import type { Script } from 'node:vm';
import { bundleScript, bytecodeFile, ENGINE, readBytecode } from './bytecode.ts';
import { fromCache, storeInCache } from './cache-folder.ts';

/**
 * Runs a bundle beside this one from bytecode, as compiling takes as long as a small job. A build leaves that beside the
 * bundle. A package has none, as it suits one version of Node, so there the first run puts it into the user's cache.
 */
export function loadBundle<Exports>(name: string): Exports {
  const path = `${import.meta.dirname}/${name}.cjs`;
  const source = readFileSync(path);
  const built = readBytecode(`${import.meta.dirname}/${name}.bytecode`, source);
  const script = built ? bundleScript(source, path, built) : cachedScript(source, path, name);
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require, import.meta.dirname);
  return module.exports;
}

function cachedScript(source: Buffer, path: string, name: string): Script {
  // The length keeps versions of the package from taking turns at one file.
  const key = `${name}-${source.length}-${ENGINE}`;
  // Another user's file is not run, which matters where a cache is shared, or kept by sudo.
  const bytecode = fromCache('bytecode', key, (file) => readBytecode(file, source, process.geteuid?.()));
  if (!bytecode) storeInCache('bytecode', key, () => bytecodeFile(source, path));
  const script = bundleScript(source, path, bytecode);
  // It was made under other flags of V8. The next run makes it anew.
  if (script.cachedDataRejected) fromCache('bytecode', key, rmSync);
  return script;
}
