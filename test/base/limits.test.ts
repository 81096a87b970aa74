import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as limits from '../../src/base/limits.ts';

const withoutLayout = (page: string) => page.replace(/[\s-]+/g, ' ');

it('has every limit on its page of the manual', () => {
  const page = execFileSync(process.execPath, ['--import', 'tsx', 'tools/limits-page.ts'], { encoding: 'utf8' });
  expect(page.match(/\| [\d,]+( MiB)? \|$/gm)).toHaveLength(Object.keys(limits).length);
  expect(withoutLayout(readFileSync('docs/limits.md', 'utf8'))).toBe(withoutLayout(page));
});
