// A document, before it is given a format.

export const FORMATS = ['text', 'markdown', 'rst', 'html'] as const;
export type Format = (typeof FORMATS)[number];

/** A word that may lead to the heading whose `id` is `link`. */
export interface Word {
  readonly text: string;
  readonly link?: string | undefined;
}

/** One row of a listing: mnemonic, operands and modifiers. */
export type ListingRow = readonly (readonly Word[])[];

/** All strings but `code` are prose, in which backticks mark code. */
export type Block =
  | { readonly kind: 'heading'; readonly level: 1 | 2 | 3; readonly text: string; readonly id?: string }
  | { readonly kind: 'paragraph'; readonly text: string }
  | { readonly kind: 'code'; readonly text: string }
  | { readonly kind: 'facts'; readonly rows: readonly (readonly string[])[] }
  | { readonly kind: 'table'; readonly rows: readonly (readonly string[])[] }
  | { readonly kind: 'listing'; readonly rows: readonly ListingRow[] };

export const heading = (level: 1 | 2 | 3, text: string, id?: string): Block => ({
  kind: 'heading',
  level,
  text,
  ...(id && { id }),
});

export const paragraph = (text: string | null | undefined): Block[] => (text ? [{ kind: 'paragraph', text }] : []);

export const codeBlock = (text: string | null | undefined): Block[] => (text ? [{ kind: 'code', text }] : []);

/** Labels with their texts. Those with no text are left out. */
export function facts(all: readonly (readonly [string, string | null | undefined | false])[]): Block[] {
  const rows = all.flatMap(([label, text]) => (text ? [[label, text]] : []));
  return rows.length ? [{ kind: 'facts', rows }] : [];
}

export const table = (header: readonly string[], rows: readonly (readonly string[])[]): Block[] =>
  rows.length ? [{ kind: 'table', rows: [header, ...rows] }] : [];

/** Text as code within prose. A backtick in it would end the code, so it becomes an apostrophe. */
export const code = (text: string): string => (text ? `\`${text.replaceAll('`', "'")}\`` : '');

export const codes = (texts: readonly string[], separator = ', '): string => texts.map(code).join(separator);

/** Prose as plain text. */
export const unmarked = (prose: string): string => prose.replaceAll('`', '');

/** Prose with its plain stretches and its code each put through a function. */
export function mapProse(text: string, plain: (text: string) => string, inCode: (text: string) => string): string {
  return text
    .split('`')
    .map((piece, i) => (i % 2 ? inCode(piece) : plain(piece)))
    .join('');
}

/** The lines of a listing, with its columns aligned by their visible text. */
export function alignedListing(rows: readonly ListingRow[], write: (word: Word) => string): string[] {
  const lengthOf = (cell: readonly Word[]): number => cell.reduce((sum, { text }) => sum + text.length, 0);
  const widths = [0, 1].map((column) => rows.reduce((most, row) => Math.max(most, lengthOf(row[column])), 0));
  return rows.map((row) =>
    row
      .map(
        (cell, column) => cell.map(write).join('') + ' '.repeat(column < 2 ? widths[column] - lengthOf(cell) + 2 : 0),
      )
      .join('')
      .trimEnd(),
  );
}
