/** Lines of cells, aligned: to the left, or to the right in the first `figures` columns. */
export function formatColumns(rows: readonly (readonly string[])[], indent = '', figures = 0): string {
  const last = (rows[0]?.length ?? 0) - 1;
  const widths = (rows[0] ?? []).map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < figures ? cell.padStart(widths[column]) : column < last ? cell.padEnd(widths[column]) : cell;
  return rows.map((row) => `${indent}${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
