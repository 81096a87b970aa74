import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import type { BuiltFile } from './publish.ts';

const COMMANDS = 'src/cli/commands';

/** Every command is a bundle of its own, so that Node parses only the code that will run. */
const separateCommands: Plugin = {
  name: 'separate-commands',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/commands\// }, ({ path }) => ({
      path: `./${basename(path, '.ts')}.cjs`,
      external: true,
    }));
  },
};

/** A package that is imported on use stays outside the bundle, where it costs nothing until then. */
const separateLazyPackages: Plugin = {
  name: 'separate-lazy-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z][^:]+$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : null,
    );
  },
};

/** CommonJS throughout: starting Node's ES module loader takes longer than decoding a word. */
export async function bundleCommand(): Promise<BuiltFile[]> {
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
    minifySyntax: true,
    minifyWhitespace: true,
    plugins: [separateCommands, separateLazyPackages],
    write: false,
  });
  return outputFiles;
}
