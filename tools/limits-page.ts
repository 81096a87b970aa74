// Prints docs/limits.md from the limits and their comments: tsx tools/limits-page.ts > docs/limits.md
import { readFileSync } from 'node:fs';
import * as limits from '../src/base/limits.ts';

const INTRODUCTION = `# Limits

Input past one of these limits is refused quickly, with a message, unless its row says otherwise. A file may have any
size, as it is read by offset. A written object has at most 65,278 sections. This page is made from \`src/base/limits.ts\`.
`;

function amount(name: string, value: number): string {
  const isLarge = name.endsWith('_BYTES') && value >= 2 ** 20;
  return isLarge ? `${Math.round(value / 2 ** 20).toLocaleString('en')} MiB` : value.toLocaleString('en');
}

const source = readFileSync(new URL('../src/base/limits.ts', import.meta.url), 'utf8');
const values = new Map(Object.entries(limits));
let page = INTRODUCTION;
for (const [, heading, comment, name] of source.matchAll(/\n\/\/ (.*)\n\n|\/\*\*\s(.*)\s\*\/\s+export const (\w+)/g)) {
  if (heading) page += `\n## ${heading}\n\n| what | limit |\n| - | - |\n`;
  else page += `| ${comment} | ${amount(name, values.get(name) as number)} |\n`;
}
process.stdout.write(page);
