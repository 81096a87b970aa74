import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { bytecodeFile } from '../../src/node/bytecode.ts';
import type { Licences } from './licences.ts';
import type { BuiltFile } from './publish.ts';

const COMMANDS = 'src/cli/commands';
/** Node loads this one itself, so it has no bytecode. */
const LAUNCHER = 'gfxisa';

/** A package that is imported on use stays outside the bundle, where it costs nothing until then. */
const separateLazyPackages: Plugin = {
  name: 'separate-lazy-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z][^:]+$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    );
  },
};

/**
 * Every command is a bundle of its own, so that Node loads only the code that will run. They are CommonJS, as starting
 * Node's ES module loader takes longer than decoding a word.
 */
export async function bundleCommand(licences: Licences): Promise<BuiltFile[]> {
  const commands = readdirSync(COMMANDS)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => ({ in: `${COMMANDS}/${file}`, out: basename(file, '.ts') }));
  const { outputFiles } = await build({
    entryPoints: [...commands, { in: 'src/cli/main.ts', out: LAUNCHER }],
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
  const bytecodes = outputFiles
    .filter(({ path }) => basename(path, '.cjs') !== LAUNCHER)
    .map(({ path, contents }) => ({
      path: path.replace(/cjs$/, 'bytecode'),
      contents: bytecodeFile(Buffer.from(contents), path),
    }));
  return [...outputFiles, ...bytecodes];
}
