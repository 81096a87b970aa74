import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { type BuildOptions, build, type OnLoadResult, type Plugin } from 'esbuild';
import { CONTENT_POLICY } from '../../src/cli/view/policy.ts';
import { Licences } from './licences.ts';
import type { BuiltFile } from './publish.ts';

const ZSTD = './node_modules/@bokuweb/zstd-wasm/dist/web';

// Classic scripts with everything inside: a page on file:// can neither import modules nor fetch.
const OPTIONS = {
  bundle: true,
  format: 'iife',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  minify: true,
  legalComments: 'eof',
  loader: { '.hipfb': 'binary', '.wasm': 'binary', '.hip': 'text' },
  write: false,
} satisfies BuildOptions;

/** Modules that exist only in the build, by the names under which they are imported. */
function generated(modules: Readonly<Record<string, OnLoadResult>>): Plugin {
  return {
    name: 'generated',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => (path in modules ? { path, namespace: 'generated' } : null));
      bundler.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => modules[path]);
    },
  };
}

function asComment(licences: Licences): string {
  return `/*!\n${licences.text().replaceAll('*/', '* /')}\n*/\n`;
}

async function bundleWorker(
  tables: ReadonlyMap<string, Uint8Array>,
  descriptions: string,
  licences: Licences,
): Promise<string> {
  const pack = (data: Uint8Array | string): string => deflateRawSync(data).toString('base64');
  const packed = {
    tables: Object.fromEntries([...tables].map(([name, bytes]) => [name, pack(bytes)])),
    descriptions: pack(descriptions),
    zstd: pack(readFileSync(`${ZSTD}/zstd.wasm`)),
  };
  const plugin = generated({
    'explorer:packed': { contents: JSON.stringify(packed), loader: 'json' },
    // The package's own `init` works out a URL for its WebAssembly, which a worker made from a blob does not have.
    '@bokuweb/zstd-wasm': {
      contents: `
        import { Module, waitInitialized } from '${ZSTD}/module.js';
        import { zstdProgram } from './web/worker/packed.ts';
        export { decompress } from '${ZSTD}/simple/decompress.js';
        export { compress } from '${ZSTD}/simple/compress.js';
        export const init = () => (Module.init(zstdProgram()), waitInitialized());`,
      resolveDir: '.',
    },
  });
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: ['web/worker/main.ts'],
    plugins: [plugin, licences.plugin],
  });
  return outputFiles[0].text;
}

/** The explorer's static files. */
export async function bundleExplorer(
  tables: ReadonlyMap<string, Uint8Array>,
  descriptions: string,
): Promise<BuiltFile[]> {
  const licences = new Licences();
  const worker = await bundleWorker(tables, descriptions, licences);
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: ['web/page/main.ts', 'web/styles/main.css'],
    entryNames: 'explorer',
    outdir: 'dist/web',
    plugins: [generated({ 'explorer:worker': { contents: worker, loader: 'text' } }), licences.plugin],
  });
  const page = readFileSync('web/index.html', 'utf8').replace('CONTENT_POLICY', CONTENT_POLICY);
  return [
    ...outputFiles.map(({ path, text }) => ({
      path,
      contents: path.endsWith('.js') ? text + asComment(licences) : text,
    })),
    { path: 'dist/web/index.html', contents: page },
    { path: 'dist/web/icon.svg', contents: readFileSync('web/icon.svg') },
  ];
}
