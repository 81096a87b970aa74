// HSA metadata as compilers lay it out. It has thousands of lines but few that differ, and each of those is read once.
import { Mapping, type Node, scalarOf, TEXT_KEYS } from './tree.ts';

const ROW =
  /^( {0,40})(- )?(?:(\.?[a-z][\w.]*):(?: +|$))?(?:(\w[\w.+*$-]*(?: [\w*]+)*)|'([ -&(-~]*)'|"([ !#-[\]-~]*)"|(\[\]))?$/;

/** `- key: value`, or some of that. */
interface Row {
  readonly indent: number;
  readonly isItem: boolean;
  readonly key: Node | undefined;
  readonly value: Node | undefined;
}

function rowOf(line: string): Row | undefined {
  const [whole, blanks, dash, key, plain, singleQuoted, doubleQuoted, emptyList] = ROW.exec(line) ?? [];
  const text = plain ?? singleQuoted ?? doubleQuoted;
  if (!whole || (!key && !(dash && text !== undefined))) return undefined;
  const value = text === undefined ? emptyList && [] : TEXT_KEYS.includes(key) ? text : scalarOf(text, '');
  return { indent: blanks.length, isItem: dash !== undefined, key: key && scalarOf(key, ''), value };
}

/** What `readYaml` would give, or undefined for any other layout. */
export function readCompilerLayout(yaml: string): Node | undefined {
  const known = new Map<string, Row | undefined>();
  const rows: Row[] = [];
  const starts: number[] = [];
  let start = /^\n*---\n/.exec(yaml)?.[0].length ?? 0;
  const lines = yaml.slice(start).split('\n');
  while (lines.at(-1) === '') lines.pop();
  if (lines.at(-1) === '...') lines.pop();
  for (const line of lines) {
    const row = known.get(line) ?? known.set(line, rowOf(line)).get(line);
    if (!row) return undefined;
    rows.push(row);
    starts.push(start);
    start += line.length + 1;
  }
  let next = 0;

  function readList(indent: number): Node | undefined {
    const list: Node[] = [];
    while (next < rows.length && rows[next].isItem && rows[next].indent === indent) {
      const item = rows[next].key === undefined ? rows[next++].value : readMapping(indent + 2);
      if (item === undefined) return undefined;
      list.push(item);
    }
    return list;
  }

  function readMapping(indent: number): Node | undefined {
    const mapping = new Mapping();
    mapping.position = starts[next] + indent;
    do {
      const row = rows[next++];
      const value = row.value ?? readDeeperThan(indent);
      if (value === undefined || mapping.has(row.key as Node)) return undefined;
      mapping.set(row.key as Node, value);
    } while (next < rows.length && !rows[next].isItem && rows[next].indent === indent);
    return mapping;
  }

  function readDeeperThan(outer: number): Node | undefined {
    if (next === rows.length || rows[next].indent <= outer) return undefined;
    return (rows[next].isItem ? readList : readMapping)(rows[next].indent);
  }

  const root = readDeeperThan(-1);
  return next === rows.length ? root : undefined;
}
