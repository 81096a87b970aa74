import { isAbsolute, join } from 'node:path';

/** The variable that names each kind of folder, and the usual one under the home folder on each platform. */
const FOLDERS = {
  cache: { variable: 'XDG_CACHE_HOME', darwin: 'Library/Caches', other: '.cache' },
  data: { variable: 'XDG_DATA_HOME', darwin: 'Library/Application Support', other: '.local/share' },
} as const;

/** Our own folder of a kind. It may not exist yet. */
export function userFolder(kind: keyof typeof FOLDERS): string {
  const { variable, darwin, other } = FOLDERS[kind];
  const { env, platform } = process;
  const given = env[variable];
  if (given && isAbsolute(given)) return join(given, 'gfxisa');
  const { homedir } = process.getBuiltinModule('node:os');
  if (platform === 'win32') return join(env.LOCALAPPDATA || homedir(), 'gfxisa', kind);
  return join(homedir(), platform === 'darwin' ? darwin : other, 'gfxisa');
}
