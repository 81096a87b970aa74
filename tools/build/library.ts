import { build, type OnLoadResult, type Plugin } from 'esbuild';
import { PROCESSORS } from '../../src/model/processors.ts';
import type { BuiltFile } from './publish.ts';

export const ENTRIES = { browser: 'src/api/browser.ts', index: 'src/node/index.ts', node: 'src/node/node.ts' };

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
    modules.set(`gfxisa:bytes/${name}`, { contents: bytes, loader: 'binary' });
    modules.set(`gfxisa:table/${name}`, {
      contents: `
        import bytes from 'gfxisa:bytes/${name}';
        import { registerTable } from './src/model/tables.ts';
        registerTable('${name}', bytes);`,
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
): Promise<BuiltFile[]> {
  const tableEntries = [...tables.keys()].map((name) => [`table-${name}`, `gfxisa:table/${name}`]);
  const { outputFiles } = await build({
    entryPoints: {
      ...ENTRIES,
      ...Object.fromEntries(tableEntries),
      descriptions: 'gfxisa:descriptions',
      // A chunk of its own, which bundlers drop with its parser where no XML is read.
      xml: 'src/spec/xml/tree.ts',
    },
    outdir: 'dist/lib',
    bundle: true,
    splitting: true,
    platform: 'neutral',
    format: 'esm',
    target: 'es2022',
    packages: 'external',
    external: ['node:*'],
    plugins: [generatedModules(tables, descriptions)],
    write: false,
  });
  const targets = PROCESSORS.flatMap(({ name, isa }) => [
    { path: `dist/targets/${name}.js`, contents: `import '../lib/table-${isa}.js';\n` },
    { path: `dist/targets/${name}.d.ts`, contents: 'export {};\n' },
  ]);
  return [...outputFiles, ...targets, { path: 'dist/lib/descriptions.d.ts', contents: 'export {};\n' }];
}
