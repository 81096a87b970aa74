import { terminalSafe } from '../../base/safe-text.ts';
import { formatColumns } from '../columns.ts';

export type Cell = string | number | null | undefined;

/** Text from a specification on one line, with nothing that could steer a terminal. */
export function plain(cell: Cell): string {
  const text = String(cell ?? '');
  return /[^ -~]| {2}/.test(text) ? terminalSafe(text.replace(/\s+/g, ' ')) : text;
}

export function table(rows: readonly (readonly Cell[])[], indent = ''): string {
  return formatColumns(
    rows.map((row) => row.map(plain)),
    indent,
  );
}
