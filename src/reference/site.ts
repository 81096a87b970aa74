// The reference as web pages. Each works from a file, with no server, and without scripts apart from its search.
import { groupsOf } from '../base/group.ts';
import type { Processor } from '../model/processors.ts';
import type { Block } from './document.ts';
import { escapeHtml, htmlBlock, htmlProse } from './render-html.ts';
import { SCRIPT, STYLE } from './site-assets.ts';

function page(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
</head>
<body>
${body}
</body>
</html>
`;
}

/** Each heading with the blocks up to the next of its level or a higher one. */
function split(blocks: readonly Block[], level: number): Block[][] {
  const groups: Block[][] = [];
  for (const block of blocks) {
    if (groups.length === 0 || (block.kind === 'heading' && block.level <= level)) groups.push([]);
    groups[groups.length - 1].push(block);
  }
  return groups;
}

export function sitePage(blocks: readonly Block[], home: string | undefined): string {
  const headings = blocks.filter((block) => block.kind === 'heading');
  const links = headings
    .filter(({ level }) => level === 2)
    .map(({ id, text }) => `<a href="#${id}">${htmlProse(text)}</a>`);
  const sections = split(blocks, 2).map((section) => {
    const [start, ...entries] = split(section, 3).map((group) => group.map(htmlBlock).join(''));
    return `<section>${start}\n${entries.map((entry) => `<article>${entry}</article>\n`).join('')}</section>`;
  });
  return page(
    headings[0].text,
    `<nav aria-label="Sections">
${home ? `<a class="home" href="${escapeHtml(home)}">All targets</a>` : ''}
<input type="search" id="search" placeholder="Search ( / )" aria-label="Search names and descriptions" autocomplete="off">
<output id="found"></output>
${links.join('\n')}
</nav>
<main>
${sections.join('\n')}
</main>
<aside id="panel" hidden><button type="button" aria-label="Close">×</button><div></div></aside>
<script>${SCRIPT}</script>`,
  );
}

/** Each page is named after its processor. */
export function siteIndex(processors: readonly Processor[]): string {
  const rows = groupsOf(processors, ({ architecture }) => architecture.name).map((same) => {
    const links = same.map(({ name }) => `<a href="${name}.html"><code>${name}</code></a>`).join(' ');
    const products = escapeHtml(same.flatMap((one) => one.products).join(', '));
    return `<tr><td>${escapeHtml(same[0].architecture.title)}</td><td>${links}</td><td>${products}</td></tr>`;
  });
  const title = 'Syntax of AMD GPU instructions';
  return page(
    title,
    `<main class="index"><h1>${title}</h1>
<p>Every instruction of each target, with its operands, its modifiers and what it does.</p>
<table><tr><th>Architecture</th><th>Targets</th><th>Products</th></tr>
${rows.join('\n')}
</table></main>`,
  );
}
