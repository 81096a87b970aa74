// Unpacks the extension away from the repository, and talks to the server in it: tsx tools/ci/vsix.ts FILE.vsix
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { PROCESSORS } from '../../src/model/processors.ts';
import { publish } from '../build/publish.ts';
import { Client } from '../lsp/client.ts';

const folder = mkdtempSync(join(tmpdir(), 'gfxisa-vsix-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
publish(
  Object.entries(unzipSync(readFileSync(process.argv[2]))).map(([name, contents]) => ({
    path: join(folder, name),
    contents,
  })),
);

const extension = join(folder, 'extension');
const { main, contributes } = JSON.parse(readFileSync(join(extension, 'package.json'), 'utf8'));
for (const path of [main, contributes.grammars[0].path, contributes.languages[0].configuration]) {
  assert.ok(existsSync(join(extension, path)), `${path} is missing`);
}

const client = await new Client([join(extension, 'dist/bin/server.cjs'), '--stdio'], folder).start();
assert.deepEqual(await client.open('untitled:saxpy', readFileSync('examples/saxpy.s', 'utf8')), []);
const processors = PROCESSORS.filter(({ isa }) => isa !== null);
for (const { name } of processors) {
  const uri = `untitled:${name}`;
  const [error] = await client.open(uri, `; gfxisa: target ${name}\nv_mul_f32 v0, v1, v2\ns_endpgn\n`);
  assert.match(String(error.message), /did you mean s_endpgm/);
  assert.match(JSON.stringify(await client.ask('hover', uri, { position: { line: 1, character: 2 } })), /Multiplies/);
}
assert.equal(await client.stop(), 0);
console.log(`the server in the extension answers for ${processors.length} targets`);
