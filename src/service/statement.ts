// One line of source as tokens. All columns count UTF-16 units, as editors do.

import { MAX_LINE_LENGTH } from '../base/limits.ts';
import { utf8Bytes } from '../base/output.ts';
import { Line } from '../lexer/line.ts';
import { COLON, COMMA, END, EQUALS, INTEGER, STRING, WORD } from '../lexer/tokens.ts';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly kind: number;
  /** A word includes the macro arguments that are pasted into it, as in `.Lloop\@`. */
  readonly text: string;
}

export interface Statement {
  readonly text: string;
  /** In ASCII, one byte to a column, with comments and labels blanked: what a parser of instructions gets. */
  readonly code: string;
  readonly labels: readonly Token[];
  /** Those after the labels. The first is a mnemonic, directive or macro, unless this is an assignment. */
  readonly tokens: readonly Token[];
  /** The first of them in lower case; `=` for an assignment, and empty if it is no word. */
  readonly head: string;
  readonly comments: readonly Span[];
  readonly startsInComment: boolean;
  readonly endsInComment: boolean;
}

const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"?|\/\*.*?(?:\*\/|$)|(?:;|\/\/|^\s*#).*/gs;
export const MACRO_ARGUMENT = /\\(?:[\w$]+|@|\+|\(\))/g;

let lexer: Line | undefined;

/** The code with its comments blanked, and once more with whatever would mislead the lexer made plain. */
function separate(text: string, startsInComment: boolean): { code: string; plain: string; comments: Span[] } {
  // A byte order mark is a space, and any other character that is not ASCII is one that the lexer does not know.
  const ascii = text.replace(/^\ufeff/, ' ').replace(/[^\0-\x7f]/g, '?');
  const comments: Span[] = [];
  const opening = startsInComment ? '/*' : '';
  const code = (opening + ascii)
    .replace(STRING_OR_COMMENT, (found, at: number) => {
      if (found[0] === '"') return found;
      comments.push({ start: Math.max(0, at - opening.length), end: at + found.length - opening.length });
      return ' '.repeat(found.length);
    })
    .slice(opening.length);
  const filler = (found: string): string => '_'.repeat(found.length);
  return {
    code,
    plain: code.includes('\\') ? code.replace(MACRO_ARGUMENT, filler).replace(/\\./g, filler) : code,
    comments,
  };
}

export function readStatement(whole: string, startsInComment = false): Statement {
  const text = whole.slice(0, MAX_LINE_LENGTH);
  const { code, plain, comments } = separate(text, startsInComment);
  lexer ??= new Line();
  lexer.read(utf8Bytes(plain), 0, plain.length);
  const { kinds, starts, ends } = lexer;
  const tokens: Token[] = [];
  for (let i = 0; kinds[i] !== END; i++) {
    tokens.push({ kind: kinds[i], start: starts[i], end: ends[i], text: text.slice(starts[i], ends[i]) });
  }

  const labels: Token[] = [];
  while (tokens[2 * labels.length + 1]?.kind === COLON && [WORD, STRING, INTEGER].includes(kinds[2 * labels.length])) {
    labels.push(tokens[2 * labels.length]);
  }
  const labelsEnd = tokens.splice(0, 2 * labels.length).at(-1)?.end ?? 0;
  const last = comments.at(-1);
  const comment = last ? (startsInComment && comments.length === 1 ? '/*' : '') + text.slice(last.start, last.end) : '';
  return {
    text,
    code: ' '.repeat(labelsEnd) + code.slice(labelsEnd),
    labels,
    tokens,
    head: tokens[1]?.kind === EQUALS ? '=' : tokens[0]?.kind === WORD ? tokens[0].text.toLowerCase() : '',
    comments,
    startsInComment,
    endsInComment: comment.startsWith('/*') && !comment.slice(2).endsWith('*/'),
  };
}

/** Whether it can only be an instruction or the use of a macro. */
export function isOperation({ head }: Statement): boolean {
  return /^[a-z_$]/.test(head);
}

/** How many commas stand outside all brackets, and how many brackets are left open. */
export function nestingOf(tokens: readonly Token[]): { commas: number; depth: number } {
  let [commas, depth] = [0, 0];
  for (const { kind, text } of tokens) {
    if ('([{'.includes(text)) depth++;
    else if (')]}'.includes(text)) depth--;
    else if (kind === COMMA && depth === 0) commas++;
  }
  return { commas, depth };
}

export function endsValue({ text }: Token): boolean {
  return /[\w)\]|]$/.test(text);
}

/** The tokens after the `::` of a dual-issue instruction, or else all. */
export function lastHalf(tokens: readonly Token[]): readonly Token[] {
  return tokens.slice(tokens.findLastIndex(({ kind }, i) => kind === COLON && tokens[i - 1]?.kind === COLON) + 1);
}

/** A name without its quotes, if it has any. */
export function nameIn(token: Token): Token {
  if (token.kind !== STRING) return token;
  return { kind: STRING, text: token.text.slice(1, -1), start: token.start + 1, end: token.end - 1 };
}

/** The span under a cursor, or else the one that ends there. */
export function spanAt<Kind extends Span>(spans: readonly Kind[], column: number): Kind | undefined {
  return spans.find(({ start, end }) => start <= column && column < end) ?? spans.find(({ end }) => end === column);
}
