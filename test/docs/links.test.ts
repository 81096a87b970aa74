import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { COMMANDS } from '../../src/cli/command-list.ts';
import { PAGES, tokensOf } from './pages.ts';

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function linksOf(page: string) {
  return tokensOf(page).flatMap((token) => {
    if ((token.type !== 'link' && token.type !== 'image') || /^https?:/.test(token.href)) return [];
    const [path, anchor] = token.href.split('#');
    return { text: token.text, file: path ? posix.join(posix.dirname(page), path) : page, anchor };
  });
}

it.each(PAGES)('the links of %s lead somewhere', (page) => {
  const hasAnchor = (file: string, anchor: string) =>
    tokensOf(file).some((token) => token.type === 'heading' && anchorOf(token.text) === anchor);
  expect(linksOf(page).filter(({ file, anchor }) => !existsSync(file) || (anchor && !hasAnchor(file, anchor)))).toEqual(
    [],
  );
});

it('the README lists every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

it('the manual leads to every command', () => {
  const linked = linksOf('docs/manual.md').map(({ text }) => text);
  expect(Object.keys(COMMANDS).filter((name) => !linked.includes(`\`${name}\``))).toEqual([]);
});
