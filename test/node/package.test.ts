import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

it('depends on just the packages that the build leaves outside its bundles', () => {
  const scripts = ['dist/bin', 'dist/lib'].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith('js') ? readFileSync(`${folder}/${name}`, 'utf8') : [])),
  );
  const loaded = scripts.flatMap((script) => script.match(/(?<=(require|import|\/`\))\(")[@\w][\w/-]*(?="\))/g) ?? []);
  expect([...new Set(loaded.filter((name) => !isBuiltin(name)))].sort()).toEqual(Object.keys(manifest.dependencies));
});
