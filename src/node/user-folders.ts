import { posix, win32 } from 'node:path';

/** The variable that names each kind of folder, and the usual one under the home folder on each platform. */
const FOLDERS = {
  cache: { variable: 'XDG_CACHE_HOME', darwin: 'Library/Caches', other: '.cache' },
  data: { variable: 'XDG_DATA_HOME', darwin: 'Library/Application Support', other: '.local/share' },
} as const;

/** Our own folder of a kind. It may not exist yet. */
export function userFolder(
  kind: keyof typeof FOLDERS,
  { env, platform }: Pick<NodeJS.Process, 'env' | 'platform'> = process,
): string {
  const { variable, darwin, other } = FOLDERS[kind];
  const { isAbsolute, join } = platform === 'win32' ? win32 : posix;
  const given = env[variable];
  if (given && isAbsolute(given)) return join(given, 'gfxisa');
  // Loaded here, as most runs need no folder.
  const { homedir, userInfo } = process.getBuiltinModule('node:os');
  if (platform === 'win32') return join(env.LOCALAPPDATA || homedir(), 'gfxisa', kind);
  // An empty `HOME` would put the cache, whose bytecode is run, into the working folder.
  return join(homedir() || userInfo().homedir, platform === 'darwin' ? darwin : other, 'gfxisa');
}
