// Fills dist/ with all that the extension runs: the client, the server, its tables, and the licences of what they hold.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { Licences } from '../../tools/build/licences.ts';

const ROOT = '../..';

rmSync('dist', { recursive: true, force: true });
const licences = new Licences([ROOT]);
await build({
  entryPoints: { extension: 'extension.ts', 'bin/server': 'server.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  define: { 'import.meta.dirname': '__dirname' },
  minify: true,
  plugins: [licences.plugin],
});
cpSync(`${ROOT}/dist/tables`, 'dist/tables', { recursive: true });

writeFileSync('dist/LICENSES.txt', licences.text());
