import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import { ENTRIES } from './library.ts';
import type { BuiltFile } from './publish.ts';

export function emitDeclarations(): BuiltFile[] {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram(Object.values(ENTRIES), {
    ...ts.parseJsonConfigFileContent(config, ts.sys, '.').options,
    noEmit: false,
    // `npm run typecheck` does the checking.
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '.',
    outDir: 'dist/types',
  });
  const texts = new Map<string, string>();
  const { diagnostics } = program.emit(undefined, (path, contents) => texts.set(resolve(path), contents));
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  return reachable(texts);
}

/** Only the declarations that the entry points lead to. */
function reachable(texts: ReadonlyMap<string, string>): BuiltFile[] {
  const declarationOf = (path: string): string => resolve(path).replace(/\.ts$/, '.d.ts');
  const paths = new Set(Object.values(ENTRIES).map((entry) => declarationOf(`dist/types/${entry}`)));
  const files: BuiltFile[] = [];
  for (const path of paths) {
    const contents = texts.get(path);
    if (contents === undefined) throw new Error(`the declarations need ${path}, which is not in the package`);
    files.push({ path, contents });
    for (const { fileName } of ts.preProcessFile(contents).importedFiles) {
      if (fileName.startsWith('.')) paths.add(declarationOf(resolve(dirname(path), fileName)));
    }
  }
  return files;
}
