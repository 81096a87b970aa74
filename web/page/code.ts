// Instructions and names, as coloured text.
import { terminalSafe } from '../../src/base/safe-text.ts';
import { kindOfToken, tokenPattern } from '../../src/syntax/highlight.ts';
import { type Child, h } from './dom.ts';

const TOKENS = tokenPattern();

/** The registers in `marked` stand out. */
export function highlight(text: string, marked?: ReadonlySet<string>): Child[] {
  const parts: Child[] = [];
  let end = 0;
  for (const { 0: token, index, groups } of text.matchAll(TOKENS)) {
    const mark = marked?.has(token.replace(/\.[lh]$/, '')) ? 'marked' : '';
    parts.push(text.slice(end, index), h(`span.${kindOfToken(groups)}.${mark}`, token));
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}

export function highlightOperand(text: string): Child[] {
  // Behind a comma, its first word is not taken for a mnemonic.
  const [start, ...rest] = highlight(`,${text}`);
  return [(start as string).slice(1), ...rest];
}

/** The register that a click fell on. */
export function clickedRegister({ target }: Event): string | undefined {
  return (target as Element).closest('.vector, .scalar')?.textContent ?? undefined;
}

/** A name from a file. Of a C++ function, the name proper stands out from its return type and parameters. */
export function functionName(name: string): HTMLElement {
  const text = terminalSafe(name);
  const [, before = '', proper = text, after = ''] = /^(void )?([^<(]+)([<(].*)$/.exec(text) ?? [];
  return h('span.name', { title: text }, before && h('span.dim', before), proper, after && h('span.dim', after));
}

/** Whether a name holds every word of a search, in any case. */
export function matcherFor(search: string): (name: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (name) => words.length === 0 || words.every((word) => name.toLowerCase().includes(word));
}
