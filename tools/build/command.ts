import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { build, type Plugin } from 'esbuild';
import { bundleScript } from '../../src/node/bundles.ts';
import type { Licences } from './licences.ts';
import type { BuiltFile } from './publish.ts';

const COMMANDS = 'src/cli/commands';

/** A package that is imported on use stays outside the bundle, where it costs nothing until then. */
const separateLazyPackages: Plugin = {
  name: 'separate-lazy-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z][^:]+$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    );
  },
};

/** The bytecode of all of a bundle's functions, which V8 would otherwise compile one by one as they are called. */
function bytecodeOf(source: string, path: string): Uint8Array {
  setFlagsFromString('--no-lazy');
  const script = bundleScript(source, path);
  // Bytecode is only accepted under the flags that were set when it was saved.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/**
 * Every command is a bundle of its own, so that Node loads only the code that will run. They are CommonJS, as starting
 * Node's ES module loader takes longer than decoding a word.
 */
export async function bundleCommand(licences: Licences): Promise<BuiltFile[]> {
  const commands = readdirSync(COMMANDS).map((file) => ({ in: `${COMMANDS}/${file}`, out: basename(file, '.ts') }));
  const { outputFiles } = await build({
    entryPoints: [...commands, { in: 'src/cli/main.ts', out: 'gfxisa' }],
    outdir: 'dist/bin',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname' },
    minify: true,
    plugins: [separateLazyPackages, licences.plugin],
    write: false,
  });
  const bytecode = outputFiles
    .filter(({ path }) => basename(path) !== 'gfxisa.cjs')
    .map(({ path, text }) => ({ path: path.replace(/cjs$/, 'bytecode'), contents: bytecodeOf(text, path) }));
  return [...outputFiles, ...bytecode];
}
