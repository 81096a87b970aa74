// Fills dist/ with all that the extension runs: the client, the server, its tables, and the licences of what they hold.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const ROOT = '../..';

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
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
  metafile: true,
});
cpSync(`${ROOT}/dist/tables`, 'dist/tables', { recursive: true });

const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const packages = bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const licences = [ROOT, ...new Set(packages)].flatMap((folder) => {
  const { name } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return files.map((file) => `${name}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`);
});
writeFileSync('dist/LICENSES.txt', [...new Set(licences)].join('\n\n'));
