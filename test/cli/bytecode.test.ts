// A copy of one command, as a package holds it: without the bytecode that the build leaves.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { bundleScript, readBytecode } from '../../src/node/bytecode.ts';
import { save, scratch } from '../support/command.ts';

const bundle = join(scratch, 'bin/targets.cjs');
const folder = join(scratch, 'cache/gfxisa/bytecode');
const cachedFile = () => join(folder, readdirSync(folder)[0]);

function targets(cache = 'cache', ...nodeFlags: string[]) {
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, cache) };
  const args = [...nodeFlags, join(scratch, 'bin/gfxisa.cjs'), 'targets'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

beforeEach(() => {
  for (const name of ['bin', 'cache']) rmSync(join(scratch, name), { recursive: true, force: true });
  for (const name of ['gfxisa.cjs', 'targets.cjs']) cpSync(join('dist/bin', name), join(scratch, 'bin', name));
});

it('needs no install script', () => {
  expect(Object.keys(manifest.scripts).filter((name) => name.endsWith('install'))).toEqual([]);
});

it('is saved by the first run, and kept by the next', () => {
  const first = targets();
  const { ino } = statSync(cachedFile());
  expect(targets()).toBe(first);
  expect(statSync(cachedFile()).ino).toBe(ino);
});

it('is taken from beside the bundle in a build', () => {
  cpSync('dist/bin/targets.bytecode', join(scratch, 'bin/targets.bytecode'));
  expect(targets()).toContain('gfx942');
  expect(existsSync(folder)).toBe(false);
  const source = readFileSync(bundle);
  const bytecode = readBytecode('dist/bin/targets.bytecode', source);
  expect(bundleScript(source, bundle, bytecode).cachedDataRejected).toBe(false);
});

it('is not run for another source of the same length', () => {
  cpSync('dist/bin/targets.bytecode', join(scratch, 'bin/targets.bytecode'));
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replaceAll('MI300X', 'MI300Z'));
  expect(targets()).toContain('MI300Z');
});

it('is refused with a changed bit anywhere, when cut short, and from another user', () => {
  const [source, whole] = [readFileSync(bundle), readFileSync('dist/bin/targets.bytecode')];
  const path = join(scratch, save('damaged', whole));
  expect(readBytecode(path, source, statSync(path).uid)).toBeDefined();
  expect(readBytecode(path, source, statSync(path).uid + 1)).toBeUndefined();
  for (let at = 0; at < whole.length; at += 4099) {
    const flipped = Buffer.from(whole);
    flipped[at] ^= 1;
    for (const damaged of [flipped, whole.subarray(0, at)]) {
      writeFileSync(path, damaged);
      expect(readBytecode(path, source)).toBeUndefined();
    }
  }
});

it('is made anew where it is damaged, and what a killed run left is cleared away', () => {
  const first = targets();
  const path = cachedFile();
  writeFileSync(path, readFileSync(path).fill(0x55, 30_000, 40_000));
  utimesSync(join(scratch, save('cache/gfxisa/bytecode/.gfxisa-0.unfinished', '')), 0, 0);
  expect(targets()).toBe(first);
  expect(readdirSync(folder)).toHaveLength(1);
  expect(readBytecode(path, readFileSync(bundle))).toBeDefined();
});

it('is dropped where V8 does not take it', () => {
  const first = targets('cache', '--no-opt');
  expect(targets()).toBe(first);
  expect(readdirSync(folder)).toEqual([]);
});

it('is done without where the cache cannot be written', () => {
  expect(targets(save('not-a-folder', ''))).toContain('gfx942');
});
