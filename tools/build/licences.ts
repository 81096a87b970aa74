import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** The licences of the packages whose code goes into some bundles, as they must travel with that code. */
export class Licences {
  readonly #folders: Set<string>;

  constructor(folders: readonly string[] = []) {
    this.#folders = new Set(folders);
  }

  /** Notes each package that a build reads. */
  readonly plugin: Plugin = {
    name: 'licences',
    setup: (bundler) =>
      bundler.onLoad({ filter: /node_modules/, namespace: 'file' }, ({ path }) => {
        const folder = PACKAGE_FOLDER.exec(path)?.[0];
        if (folder) this.#folders.add(folder);
        return undefined;
      }),
  };

  text(): string {
    const notices = Array.from(this.#folders, (folder) => {
      const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
      return [`${name} (${license})\n`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join('\n');
    });
    return [...new Set(notices)].sort().join('\n\n');
  }
}
