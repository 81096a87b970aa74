import { execFileSync, execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { bundleScript } from '../../src/node/bundles.ts';
import { scratch } from '../support/command.ts';

const install = () => execSync(`${manifest.scripts.postinstall} 2>&1`, { cwd: scratch, encoding: 'utf8' });

it('the install script passes over an unbuilt clone, and gives a package its bytecode, without which it also runs', () => {
  expect(install()).toBe('');

  const at = (name: string) => join(scratch, 'dist/bin', name);
  for (const name of ['gfxisa.cjs', 'precompile.cjs', 'targets.cjs']) cpSync(join('dist/bin', name), at(name));
  const targets = () => execFileSync(process.execPath, [at('gfxisa.cjs'), 'targets'], { encoding: 'utf8' });
  expect(targets()).toContain('gfx942');

  install();
  const bytecode = readFileSync(at('targets.bytecode'));
  expect(bundleScript(readFileSync(at('targets.cjs'), 'utf8'), 'targets', bytecode).cachedDataRejected).toBe(false);
  expect(targets()).toContain('gfx942');
});
