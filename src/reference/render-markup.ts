// Markdown, and reStructuredText for Sphinx.
import { alignedListing, type Block, mapProse, type Word } from './document.ts';

const markdownPlain = (text: string): string => text.replace(/[\\*_[\]<>|&#~$]/g, '\\$&');
const markdownProse = (text: string): string => mapProse(text, markdownPlain, (code) => `\`${code}\``);
const markdownCell = (text: string): string =>
  mapProse(text, markdownPlain, (code) => `\`${code.replaceAll('|', '\\|')}\``);
const markdownWord = ({ text, link }: Word): string => (link ? `[${text}](#${link})` : text);

function markdownTable(rows: readonly (readonly string[])[]): string {
  return [rows[0], rows[0].map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function markdownBlock(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${block.id ? `<a id="${block.id}"></a>` : ''}${markdownProse(block.text)}`;
    case 'paragraph':
      return markdownProse(block.text);
    case 'code':
      return `\`\`\`\n${block.text.replaceAll('`', "'")}\n\`\`\``;
    case 'facts':
      return block.rows.map(([label, text]) => `- **${markdownProse(label)}**: ${markdownProse(text)}`).join('\n');
    case 'table':
      return markdownTable(block.rows.map((row) => row.map(markdownCell)));
    case 'listing':
      return markdownTable([
        ['Instruction', 'Operands', 'Modifiers'],
        ...block.rows.map((row) => row.map((cell) => cell.map(markdownWord).join(''))),
      ]);
  }
}

export function renderMarkdown(blocks: readonly Block[]): string {
  return `${blocks.map(markdownBlock).join('\n\n')}\n`;
}

/** Markup only counts between spaces or punctuation; an escaped space, which prints as nothing, stands in for those. */
function rstProse(text: string): string {
  const marked = mapProse(
    text,
    (plain) => plain.replace(/[\\*_|]/g, '\\$&'),
    (code) => `\\ \`\`${code.trim()}\`\`\\ `,
  );
  const tidy = marked.replace(/(^| )\\ /g, '$1').replace(/\\ (?=$|[ ,.;:])/g, '');
  // A cell such as `-`, `1.` or `(a)` would begin a list.
  return /^([^\w`\\]|\w{1,4}[.)]( |$))/.test(tidy) ? `\\${tidy}` : tidy;
}

const rstWord = ({ text, link }: Word): string =>
  link ? `:ref:\`${text}<${link}>\`` : text === ':' ? '\\ :\\ ' : text;
const indented = (lines: readonly string[]): string => lines.map((line) => `    ${line}`).join('\n');

function rstBlock(block: Block): string {
  switch (block.kind) {
    case 'heading': {
      const text = rstProse(block.text);
      return `${block.id ? `.. _${block.id}:\n\n` : ''}${text}\n${'=-~'[block.level - 1].repeat(Math.max(text.length, 4))}`;
    }
    case 'paragraph':
      return rstProse(block.text);
    case 'code':
      return `.. code-block:: text\n\n${indented(block.text.split('\n'))}`;
    case 'facts':
      return block.rows.map(([label, text]) => `:${rstProse(label)}: ${rstProse(text)}`).join('\n');
    case 'table': {
      const cells = block.rows.flatMap((row) => row.map((cell, i) => `${i ? ' ' : '*'} - ${rstProse(cell)}`.trimEnd()));
      return `.. list-table::\n    :header-rows: 1\n\n${indented(cells)}`;
    }
    case 'listing':
      return `.. parsed-literal::\n\n${indented(alignedListing(block.rows, rstWord))}`;
  }
}

export function renderRst(blocks: readonly Block[]): string {
  return `${blocks.map(rstBlock).join('\n\n')}\n`;
}
