import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { CLI, scratch } from '../support/command.ts';
import { type Example, examplesOf, PAGES, shownPattern } from './pages.ts';
import { withAssertions } from './script.ts';
import { EDITED_FILE, STAND_INS } from './stand-ins.ts';

const NOT_RUN: readonly [RegExp, string][] = [
  [/^npm ci && npm test$/, 'It is this run'],
  [/^gfxisa view\b/, 'It needs the full build, and serves until it is interrupted'],
  [/^gfxisa syntax all\b/, 'It takes long; tools/ci/reference-site.ts follows its links'],
  [/^npm run bench\b/, 'It needs LLVM and a network'],
  [/^npm run vsix\b|^code /, 'It needs a network, or VS Code'],
  [/^npx tsx tools\//, "It needs LLVM, a browser or AMD's files"],
];

const isRun = ({ text }: Example) => !NOT_RUN.some(([pattern]) => pattern.test(text));

/** A folder as in a clone that has been built and linked, with small stand-ins for outside files and programs. */
function prepare(folder: string): void {
  for (const name of ['bin', 'node_modules']) mkdirSync(join(folder, name), { recursive: true });
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  const links = { 'bin/gfxisa': CLI, 'node_modules/gfxisa': '.', dist: 'dist' };
  for (const [name, target] of Object.entries(links)) symlinkSync(resolve(target), join(folder, name));
  for (const [name, contents] of Object.entries(STAND_INS))
    writeFileSync(join(folder, name), contents, { mode: 0o755 });
}

function run(folder: string, program: string, ...args: string[]) {
  const PATH = [join(folder, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, XDG_CACHE_HOME: join(folder, 'cache'), XDG_DATA_HOME: join(folder, 'data') };
  return spawnSync(program, args, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 26 });
}

function edit(path: string, diff: string): void {
  const [removed, added] = ['-', '+'].map((sign) =>
    diff
      .split('\n')
      .flatMap((line) => (line[0] === sign ? line.slice(1).trim() : []))
      .join('\n\t'),
  );
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(removed);
  writeFileSync(path, text.replace(removed, added));
}

function follow(folder: string, example: Example): void {
  if (example.kind === 'command') {
    const command = example.text.replace(/^npm ci && /, '');
    const { status, stdout, stderr } = run(folder, 'bash', '-o', 'pipefail', '-c', command);
    if (example.output === undefined) expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    else expect(stdout + stderr).toMatch(shownPattern(example.output));
  } else if (example.kind === 'script') {
    const { status, stderr } = run(folder, process.execPath, '--input-type=module', '-e', withAssertions(example.text));
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  } else edit(join(folder, EDITED_FILE), example.text);
}

// The examples of a page run in order, in one folder. They are written for a Unix shell.
for (const page of PAGES) {
  const examples = examplesOf(page).filter(isRun);
  if (examples.length === 0) continue;
  describe.skipIf(process.platform === 'win32')(page, () => {
    const folder = join(scratch, basename(page));
    beforeAll(() => prepare(folder));
    for (const example of examples) it(example.text.split('\n')[0], () => follow(folder, example));
  });
}

it('excuses only examples that exist', () => {
  const texts = PAGES.flatMap(examplesOf).map(({ text }) => text);
  expect(NOT_RUN.filter(([pattern]) => !texts.some((text) => pattern.test(text)))).toEqual([]);
});

it.each([
  ['1 + 1; // 3', 'deep-equal'],
  ["'abc'; // 'b…'", 'did not match'],
  ['({ a: 1 }); // { a, b }', 'deep-equal'],
  ['console.log(1); // 2', 'did not match'],
])('notices that %s is wrong', (text, message) => {
  const { stderr } = run(scratch, process.execPath, '--input-type=module', '-e', withAssertions(text));
  expect(stderr).toMatch(new RegExp(`AssertionError.*(${message}|strictly equal)`));
});
