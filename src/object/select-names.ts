// What `--kernel PATTERN` selects.
import { demangle, demangledName } from '../demangle/demangle.ts';
import type { CodeObject } from './code-object.ts';

/** Keeps the items that are wanted, in their order. */
export type Selector = <Item>(items: readonly Item[], symbolOf: (item: Item) => string) => Item[];

/**
 * Selects by whole names if any fits, and else by part of a name. `*` stands for any text in a whole name. A C++
 * function goes by its symbol, its declaration, and its name with and without template arguments.
 */
export function selectorFor(pattern: string): Selector {
  const parts = pattern.split('*');
  const isMangled = isSymbol(pattern);
  const fits = (name: string): boolean => matchesWildcards(name, parts);
  function isWhole(symbol: string): boolean {
    if (fits(symbol)) return true;
    if (isMangled) return false;
    const name = demangledName(symbol);
    return fits(name) || fits(name.split('<', 1)[0]) || (/[(*]/.test(pattern) && fits(demangle(symbol)));
  }
  const hasPart = (symbol: string): boolean =>
    symbol.includes(pattern) || (!isMangled && demangle(symbol).includes(pattern));
  return (items, symbolOf) => {
    const withPart = (): (typeof items)[number][] => items.filter((item) => hasPart(symbolOf(item)));
    // Without a wildcard a whole name is a part too, so only those with the part need a second look.
    const parted = parts.length === 1 ? withPart() : undefined;
    const whole = (parted ?? items).filter((item) => isWhole(symbolOf(item)));
    return whole.length > 0 ? whole : (parted ?? withPart());
  };
}

/** False if a pattern selects nothing in an object. */
export function maySelect(pattern: string, object: CodeObject): boolean {
  return !isSymbol(pattern) || object.mayName(pattern.split('*', 1));
}

function isSymbol(pattern: string): boolean {
  return pattern.startsWith('_Z');
}

function matchesWildcards(name: string, parts: readonly string[]): boolean {
  const [first] = parts;
  if (parts.length === 1) return name === first;
  let at = first.length;
  for (const part of parts.slice(1, -1)) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.startsWith(first) && name.slice(at).endsWith(parts[parts.length - 1]);
}
