// The settings as an editor sends them, which may be anything.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Settings } from '../service/workspace.ts';

const objectOf = (value: unknown): Record<string, unknown> => (typeof value === 'object' && value ? { ...value } : {});

/** With or without the section's name around them. */
export function sectionOf(value: unknown): Record<string, unknown> {
  const all = objectOf(value);
  return 'gfxisa' in all ? objectOf(all.gfxisa) : all;
}

/** `folder` is the workspace's, which serves as the working folder does for `asm`. */
export function readSettings(
  { target, waveSize, includePaths, defines, check }: Record<string, unknown>,
  folder: string | undefined,
): Settings {
  const paths = Array.isArray(includePaths) ? includePaths.filter((path) => typeof path === 'string') : [];
  return {
    target: typeof target === 'string' ? target.trim() : undefined,
    wave64: waveSize === 64 || waveSize === 32 ? waveSize === 64 : undefined,
    includePaths: [...(folder ? [folder] : []), ...paths].map(
      (path) => pathToFileURL(resolve(folder ?? '', path)).href,
    ),
    defines: Object.fromEntries(
      Object.entries(objectOf(defines)).flatMap(([name, value]) =>
        Number.isSafeInteger(Number(value)) ? [[name, Number(value)]] : [],
      ),
    ),
    check: check !== false,
  };
}
