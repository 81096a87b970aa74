// The lexical layer of `.isa` files: statements of words, each with its indented lines.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ISA_FOLDER = fileURLToPath(new URL('../../isa/', import.meta.url));

export interface Statement {
  /** `isa/targets/gfx9.isa:12`, for messages. */
  readonly place: string;
  readonly head: readonly string[];
  readonly body: string[][];
}

export function readStatements(path: string): Statement[] {
  const statements: Statement[] = [];
  for (const [index, line] of readFileSync(ISA_FOLDER + path, 'utf8')
    .split('\n')
    .entries()) {
    const words = line.replace(/#.*/, '').split(/\s+/).filter(Boolean);
    if (words.length === 0) continue;
    if (/^\s/.test(line)) statements[statements.length - 1].body.push(words);
    else statements.push({ place: `isa/${path}:${index + 1}`, head: words, body: [] });
  }
  return statements;
}

/** `key=value`, or a bare key with the empty string. */
export function keyAndValue(word: string): [string, string] {
  const at = word.indexOf('=');
  return at < 0 ? [word, ''] : [word.slice(0, at), word.slice(at + 1)];
}

/** The words whose `@tag` and `@!tag` conditions all hold, without those conditions. */
export function applicable(words: readonly string[], tags: ReadonlySet<string>): string[] {
  return words.flatMap((word) => {
    const [text, ...conditions] = word.split('@');
    return conditions.every((tag) => (tag[0] === '!' ? !tags.has(tag.slice(1)) : tags.has(tag))) ? text : [];
  });
}

/** Spells out `{a,b}` and `{0..3}`, as a shell does. */
export function expandBraces(word: string): string[] {
  const [, before, inside, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(word) ?? [];
  if (inside === undefined) return [word];
  const [first, last] = inside.split('..').map(Number);
  const choices =
    last === undefined ? inside.split(',') : Array.from({ length: last - first + 1 }, (_, i) => first + i);
  return choices.flatMap((choice) => expandBraces(before + choice + after));
}
