// The package's install script. Bytecode suits one version of Node and is thrice the size of its source, so none is packed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytecodeFor } from '../node/bytecode.ts';
import { replaceFile } from '../node/replace-file.ts';

for (const name of readdirSync(import.meta.dirname).filter((file) => file.endsWith('.cjs'))) {
  const path = join(import.meta.dirname, name);
  const file = bytecodeFor(path, readFileSync(path, 'utf8'));
  if (!file) continue;
  replaceFile(file.path, (sink) => {
    sink(file.contents);
    return true;
  });
}
