import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

/** A CommonJS bundle as a script. V8 passes over bytecode from another version of itself, and compiles the source. */
export function bundleScript(source: string, filename: string, cachedData?: Uint8Array): Script {
  return new Script(`(function (module, require, __dirname) {${source}\n})`, { filename, cachedData });
}

/**
 * Runs a bundle beside this one from the bytecode that the build or the installation made: compiling takes as long as a
 * small job. There is none where packages are installed without their scripts.
 */
export function loadBundle<Exports>(name: string): Exports {
  const path = `${import.meta.dirname}/${name}`;
  const bytecode = existsSync(`${path}.bytecode`) ? readFileSync(`${path}.bytecode`) : undefined;
  const script = bundleScript(readFileSync(`${path}.cjs`, 'utf8'), `${path}.cjs`, bytecode);
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require, import.meta.dirname);
  return module.exports;
}
