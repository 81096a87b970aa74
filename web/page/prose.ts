// The reference's documents as elements.
import { alignedListing, type Block } from '../../src/reference/document.ts';
import { facts } from './controls.ts';
import { type Child, h } from './dom.ts';

const MOST_ROOMY_COLUMNS = 14;

/** Backticks mark code. */
export function prose(text: string): Child {
  return text.split('`').map((piece, index) => (index % 2 ? h('code', piece) : piece));
}

export function drawBlock(block: Block): HTMLElement {
  switch (block.kind) {
    case 'heading':
      // The page's own name is its first level.
      return h(`h${block.level + 1}`, prose(block.text));
    case 'paragraph':
      return h('p', prose(block.text));
    case 'code':
      return h('pre.formula', block.text);
    case 'facts':
      return facts(block.rows.map(([label, text]) => [prose(label), prose(text)]));
    case 'table': {
      const rows = block.rows.map((cells, row) =>
        h(
          'tr',
          cells.map((cell) => h(row ? 'td' : 'th', prose(cell))),
        ),
      );
      return h(`div.wide-table.${block.rows[0].length > MOST_ROOMY_COLUMNS ? 'dense' : ''}`, h('table', rows));
    }
    case 'listing':
      return h('pre.formula', alignedListing(block.rows, ({ text }) => text).join('\n'));
  }
}
