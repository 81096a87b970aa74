import { type Block, mapProse, type Word } from './document.ts';

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const htmlProse = (text: string): string =>
  mapProse(text, escapeHtml, (code) => `<code>${escapeHtml(code)}</code>`);

const word = ({ text, link }: Word): string =>
  link ? `<a href="#${escapeHtml(link)}">${escapeHtml(text)}</a>` : escapeHtml(text);
const row = (cells: readonly string[], tag: string): string =>
  `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;

export function htmlBlock(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `<h${block.level}${block.id ? ` id="${escapeHtml(block.id)}"` : ''}>${htmlProse(block.text)}</h${block.level}>`;
    case 'paragraph':
      return `<p>${htmlProse(block.text)}</p>`;
    case 'code':
      return `<pre>${escapeHtml(block.text)}</pre>`;
    case 'facts':
      return `<dl>${block.rows.map(([label, text]) => `<dt>${htmlProse(label)}</dt><dd>${htmlProse(text)}</dd>`).join('')}</dl>`;
    case 'table':
      return `<table>${block.rows.map((cells, i) => row(cells.map(htmlProse), i ? 'td' : 'th')).join('')}</table>`;
    case 'listing': {
      const rows = block.rows.map((cells) =>
        row(
          cells.map((cell) => cell.map(word).join('')),
          'td',
        ),
      );
      return `<table class="listing">\n${rows.join('\n')}\n</table>`;
    }
  }
}

export function renderHtml(blocks: readonly Block[]): string {
  return `${blocks.map(htmlBlock).join('\n')}\n`;
}
