import { type DocumentSymbol, SymbolKind } from 'vscode-languageserver-types';
import { countUpTo } from '../base/search.ts';
import { demangle } from '../demangle/demangle.ts';
import { isSymbolKey, type Mention, namesIn } from './names.ts';
import { rangeOf } from './source-file.ts';
import type { View } from './workspace.ts';

/** Kernels and functions with their labels, macros, and the constants and labels that lie outside all of them. */
export function outline({ file, project }: View): DocumentSymbol[] {
  const { definitions, macros, byKey } = namesIn(file);
  const symbolOf = (mention: Mention, kind: SymbolKind, lastLine = mention.line): DocumentSymbol => ({
    name: demangle(mention.name) || '""',
    kind,
    range: {
      start: { line: mention.line, character: 0 },
      end: { line: lastLine, character: file.lines[lastLine].length },
    },
    selectionRange: rangeOf(mention.line, mention),
  });
  const routines = definitions.filter(({ key, defines }) => defines === 'label' && project.routineKind(key));
  const starts = routines.map(({ line }) => line);
  const blocks = new Map<Mention, DocumentSymbol>();
  for (const { name, parameters, lastLine } of macros) {
    blocks.set(name, {
      ...symbolOf(name, SymbolKind.Method, lastLine),
      detail: `macro ${parameters.join(', ')}`.trim(),
    });
  }
  for (const routine of routines) {
    const next = starts[countUpTo(starts, routine.line)] ?? file.lines.length;
    const isSize = ({ line }: Mention): boolean =>
      line > routine.line && line < next && file.statement(line).head === '.size';
    const lastLine = byKey.get(routine.key)?.find(isSize)?.line ?? next - 1;
    blocks.set(routine, {
      ...symbolOf(routine, SymbolKind.Function, lastLine),
      detail: project.routineKind(routine.key),
    });
  }

  const top: DocumentSymbol[] = [];
  const open: DocumentSymbol[] = [];
  const seen = new Set<string>();
  for (const mention of definitions) {
    let symbol = blocks.get(mention);
    const isFirst = !seen.has(mention.key);
    seen.add(mention.key);
    if (!symbol) {
      // A compiler sets a dozen of these for each function.
      const isResource = project.routineKind(mention.name.replace(/^\.L(?=.*\.)|\.\w+$/g, '')) !== undefined;
      if (!isSymbolKey(mention.key) || (mention.defines === 'constant' && (!isFirst || isResource))) continue;
      symbol = symbolOf(mention, mention.defines === 'label' ? SymbolKind.Key : SymbolKind.Constant);
    }
    while (open.length > 0 && open[open.length - 1].range.end.line < symbol.range.end.line) open.pop();
    (open.at(-1)?.children ?? top).push(symbol);
    if (blocks.has(mention)) open.push(Object.assign(symbol, { children: [] }));
  }
  return top;
}
