import { terminalSafe } from '../base/safe-text.ts';
import { alignedListing, type Block, unmarked } from './document.ts';

export interface TextOptions {
  /** In columns. Listings and code are never broken. */
  readonly width?: number;
  /** Marks headings, as a terminal's bold does. */
  readonly emphasis?: (text: string) => string;
}

const NARROWEST_COLUMN = 40;
const plain = (text: string): string => terminalSafe(unmarked(text));

function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
}

/** Only the last column is broken into lines. Where it is prose, it goes below a first cell that is very long. */
function columns(cells: readonly (readonly string[])[], width: number): string[] {
  const rows = cells.map((row) => row.map(plain));
  const hasProse = rows.some((row) => row[row.length - 1].length > NARROWEST_COLUMN);
  const sticksOut = (row: readonly string[]): boolean => hasProse && row[0].length > width / 3;
  const widths = rows[0]
    .slice(0, -1)
    .map(
      (_, column) =>
        rows.reduce((most, row) => Math.max(most, column === 0 && sticksOut(row) ? 0 : row[column].length), 0) + 2,
    );
  const margin = widths.reduce((sum, one) => sum + one, 2);
  return rows.flatMap((row) => {
    const apart = sticksOut(row);
    const start = `  ${widths.map((one, column) => (column === 0 && apart ? '' : row[column]).padEnd(one)).join('')}`;
    const lines = wrapped(row[widths.length], Math.max(width - margin, NARROWEST_COLUMN));
    return [
      ...(apart ? [`  ${row[0]}`] : []),
      ...lines.map((line, i) => ((i ? ' '.repeat(margin) : start) + line).trimEnd()),
    ];
  });
}

export function renderText(blocks: readonly Block[], { width = 100, emphasis = String }: TextOptions = {}): string {
  const linesOf = (block: Block): string[] => {
    switch (block.kind) {
      case 'heading': {
        const text = plain(block.text);
        return [
          emphasis(text),
          ...(block.level < 3 ? ['=-'[block.level - 1].repeat(Math.min(text.length, width))] : []),
        ];
      }
      case 'paragraph':
        return wrapped(plain(block.text), width);
      case 'code':
        return block.text.split('\n').map((line) => `    ${terminalSafe(line)}`.trimEnd());
      case 'listing':
        return alignedListing(block.rows, ({ text }) => text).map((line) => `  ${line}`);
      default:
        return columns(block.rows, width);
    }
  };
  return `${blocks.map((block) => linesOf(block).join('\n')).join('\n\n')}\n`;
}
