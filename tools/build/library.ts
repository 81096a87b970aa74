import { basename } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { build, type OnLoadResult, type Plugin } from 'esbuild';
import { PROCESSORS } from '../../src/model/processors.ts';
import { toDeltas } from '../../src/model/table-deltas.ts';
import type { Licences } from './licences.ts';
import type { BuiltFile } from './publish.ts';

export const ENTRIES = { browser: 'src/api/browser.ts', index: 'src/node/index.ts', node: 'src/node/node.ts' };

/**
 * What each of these needs becomes a chunk apart from the rest. A bundler drops an unused chunk whole, but keeps every
 * top-level statement of a used one that it cannot prove harmless.
 */
const CHUNK_ROOTS = {
  'root-decode': 'src/api/decode.ts',
  'root-target': 'src/api/target.ts',
  'root-file': 'src/api/file.ts',
  'root-assemble': 'src/api/assemble.ts',
  'root-xml': 'src/spec/xml/tree.ts',
};

/** Imports that only fix the order of chunks. No chunk has side effects, and bundlers warn of each such import. */
const ORDERING_IMPORT = /^import "\.\/chunk-\w+\.js";\n/gm;

/** The modules named `gfxisa:…`, which exist only in the build. */
function generatedModules(tables: ReadonlyMap<string, Uint8Array>, descriptions: string): Plugin {
  const imports = [...tables.keys()].map((name) => `'${name}': () => import('gfxisa:table/${name}')`);
  const modules = new Map<string, OnLoadResult>([
    [
      'gfxisa:tables',
      {
        contents: `
          export const TABLE_IMPORTS = { ${imports.join(', ')} };
          export const importDescriptions = () => import('gfxisa:descriptions');`,
      },
    ],
    [
      'gfxisa:descriptions',
      {
        contents: `
          import { setDescriptionLoader } from './src/model/descriptions.ts';
          setDescriptionLoader(() => ${JSON.stringify(descriptions)});`,
        resolveDir: '.',
      },
    ],
  ]);
  for (const [name, bytes] of tables) {
    modules.set(`gfxisa:bytes/${name}`, {
      contents: deflateRawSync(toDeltas(bytes), { level: 9, memLevel: 9 }),
      loader: 'binary',
    });
    modules.set(`gfxisa:table/${name}`, {
      contents: `
        import { inflateSync } from 'fflate';
        import bytes from 'gfxisa:bytes/${name}';
        import { fromDeltas } from './src/model/table-deltas.ts';
        import { registerTable } from './src/model/tables.ts';
        registerTable('${name}', fromDeltas(inflateSync(bytes)));`,
      resolveDir: '.',
    });
  }
  return {
    name: 'generated-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^gfxisa:/ }, ({ path }) => ({ path, namespace: 'generated' }));
      bundler.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => modules.get(path));
    },
  };
}

/** ES modules that share their code, so that all entry points see one set of loaded tables. */
export async function bundleLibrary(
  tables: ReadonlyMap<string, Uint8Array>,
  descriptions: string,
  licences: Licences,
): Promise<BuiltFile[]> {
  const tableEntries = [...tables.keys()].map((name) => [`table-${name}`, `gfxisa:table/${name}`]);
  const { outputFiles } = await build({
    entryPoints: {
      ...ENTRIES,
      ...Object.fromEntries(tableEntries),
      descriptions: 'gfxisa:descriptions',
      ...CHUNK_ROOTS,
    },
    outdir: 'dist/lib',
    bundle: true,
    splitting: true,
    platform: 'neutral',
    format: 'esm',
    target: 'es2022',
    // Node takes longer to find and load the packages than all of our own code, so the parts in use are bundled.
    mainFields: ['module', 'main'],
    external: ['node:*', '@bokuweb/zstd-wasm'],
    plugins: [generatedModules(tables, descriptions), licences.plugin],
    write: false,
  });
  const modules = outputFiles
    .filter(({ path }) => !(basename(path, '.js') in CHUNK_ROOTS))
    .map(({ path, text }) => ({ path, contents: text.replace(ORDERING_IMPORT, '') }));
  const targets = PROCESSORS.flatMap(({ name, isa }) => [
    { path: `dist/targets/${name}.js`, contents: `import '../lib/table-${isa}.js';\n` },
    { path: `dist/targets/${name}.d.ts`, contents: 'export {};\n' },
  ]);
  return [...modules, ...targets, { path: 'dist/lib/descriptions.d.ts', contents: 'export {};\n' }];
}
