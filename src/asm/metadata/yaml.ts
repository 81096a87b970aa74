import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { Mapping, MetadataFault, type Node, scalarOf, TEXT_KEYS } from './tree.ts';

/** Deeper than any `- ` that can stand before a key. */
const BRACKET_INDENT = ' '.repeat(16);

export function readYaml(yaml: string, isHsa: boolean): Node {
  const events = parseEvents(yaml, {});
  const anchors = new Map<string, Node>();
  let next = 1;
  const positionAt = (index: number): number =>
    Math.max((events[index] as ScalarEvent | undefined)?.valueStart ?? 0, 0);

  function read(role: Node | undefined): Node {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return null;
    const anchor = event.anchorStart < 0 ? '' : yaml.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      if (anchors.has(anchor)) return anchors.get(anchor) as Node;
      throw new MetadataFault(`there is no anchor ${anchor}`, event.anchorStart);
    }
    const node =
      event.type === EVENT_ID.SCALAR
        ? readScalar(event, role)
        : event.type === EVENT_ID.MAPPING
          ? readMapping()
          : readList();
    if (anchor) anchors.set(anchor, node);
    return node;
  }

  function readScalar(event: ScalarEvent, role: Node | undefined): Node {
    const text = getScalarValue(yaml, event);
    if (isHsa && TEXT_KEYS.includes(role ?? null)) return text;
    if (text === '' && event.style === SCALAR_STYLE.PLAIN && event.tagStart < 0) return [];
    // PAL registers are written with their names: `0x2c0a (SPI_SHADER_PGM_RSRC1_PS)`.
    const bare = role === undefined && !isHsa ? text.replace(/^(0x[\da-f]+|\d+) \(\w+\)$/i, '$1') : text;
    return scalarOf(bare, event.tagStart < 0 ? '' : yaml.slice(event.tagStart, event.tagEnd));
  }

  function readList(): Node {
    const list: Node[] = [];
    while (events[next].type !== EVENT_ID.POP) list.push(read(null));
    next++;
    return list;
  }

  function readMapping(): Node {
    const mapping = new Mapping();
    mapping.position = positionAt(next);
    while (events[next].type !== EVENT_ID.POP) {
      const position = positionAt(next);
      const key = read(undefined);
      if (mapping.has(key)) throw new MetadataFault(`${key} is given twice`, position);
      mapping.set(key, read(key));
    }
    next++;
    return mapping;
  }
  return read(null);
}

/** LLVM also takes tabs as indentation, an indented `...`, and any indentation inside brackets. No line is moved. */
export function withStrictIndentation(yaml: string): string {
  let depth = 0;
  let outer = '';
  return yaml.replace(/^([ \t]*)(.*)$/gm, (_, blanks: string, rest: string) => {
    const inBrackets = depth > 0;
    if (!inBrackets) outer = ' '.repeat(blanks.length);
    for (const [token] of rest.matchAll(/"(?:\\.|[^"\\])*"|'[^']*'|#.*|[[\]{}]/g)) {
      if ('[{'.includes(token)) depth++;
      else if (']}'.includes(token)) depth = Math.max(depth - 1, 0);
    }
    return rest.trim() === '...' ? rest : outer + (inBrackets ? BRACKET_INDENT : '') + rest;
  });
}
