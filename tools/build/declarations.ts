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
  const files: BuiltFile[] = [];
  const { diagnostics } = program.emit(undefined, (path, contents) => files.push({ path, contents }));
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  return files;
}
