// What differs on Windows and macOS, as far as it can be tried anywhere.
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, posix, win32 } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it, onTestFinished, vi } from 'vitest';
import { fileNameSafe } from '../../src/base/safe-text.ts';
import { windowsDevice } from '../../src/node/devices.ts';
import { loadSpec } from '../../src/node/spec-files.ts';
import { userFolder } from '../../src/node/user-folders.ts';
import { smallSpec } from '../spec/small-spec.ts';
import { save, scratch } from '../support/command.ts';

it.each([
  ['win32', { LOCALAPPDATA: 'C:\\Users\\a\\AppData\\Local' }, 'C:\\Users\\a\\AppData\\Local\\gfxisa\\cache'],
  ['win32', { XDG_CACHE_HOME: 'D:/cache' }, 'D:\\cache\\gfxisa'],
  ['win32', { XDG_CACHE_HOME: 'D:cache', LOCALAPPDATA: '\\\\host\\share' }, '\\\\host\\share\\gfxisa\\cache'],
  ['darwin', {}, posix.join(homedir(), 'Library/Caches/gfxisa')],
  ['linux', { XDG_CACHE_HOME: 'relative' }, posix.join(homedir(), '.cache/gfxisa')],
] as const)('finds the cache on %s with %j', (platform, env, folder) => {
  expect(userFolder('cache', { platform, env })).toBe(folder);
});

it('keeps the cache out of the working folder where HOME is empty', () => {
  vi.stubEnv('HOME', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(userFolder('cache', { platform: 'linux', env: {} })).not.toMatch(/^\.cache/);
});

it.each([
  ['NUL', '\\\\.\\NUL'],
  ['C:\\out\\nul', '\\\\.\\nul'],
  ['con:', '\\\\.\\con'],
  ['\\\\.\\nul', '\\\\.\\nul'],
  ['\\\\.\\pipe\\code', '\\\\.\\pipe\\code'],
  ['null', undefined],
  ['nul\\kernel.co', undefined],
])('knows whether %s is a device on Windows', (path, device) => {
  expect(windowsDevice(path)).toBe(device);
});

it.each(['..\\..\\a', 'C:\\a', 'C:a', '\\\\host\\a', 'gfx90a:xnack+', 'a.', 'a ', '..'])(
  'keeps a file named %j in its folder on Windows',
  (text) => {
    const name = fileNameSafe(text);
    expect(win32.parse(win32.resolve('D:\\out', name))).toMatchObject({ dir: 'D:\\out', base: name });
    expect(name).not.toMatch(/[<>:"|?*]|[. ]$/);
  },
);

it('reads archives with the separators of Windows and the hidden files of macOS', () => {
  const zip = zipSync({
    'isa\\amdgpu_isa_cdna3.xml': Buffer.from(smallSpec('short', 'AMD CDNA 3')),
    'isa\\amdgpu_isa_rdna3.xml': Buffer.from('not read'),
    '__MACOSX\\isa\\._amdgpu_isa_cdna3.xml': Buffer.from('not XML'),
  });
  expect(loadSpec(join(scratch, save('isa.zip', zip)), { architecture: 'mi300x' }).architecture.name).toBe(
    'AMD CDNA 3',
  );
});

it('has only files that every system can check out or install', () => {
  const folders = ['bench', 'dist', 'docs', 'examples', 'isa', 'src', 'test', 'tools', 'web'];
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)));
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  const isAwkward = (name) => /[<>:"|?*]|[. ]$/.test(name) || windowsDevice(name.split('.')[0]);
  expect(paths.filter((path) => isAwkward(basename(path)))).toEqual([]);
});
