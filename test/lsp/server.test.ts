import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { Client } from '../../tools/lsp/client.ts';
import { CLI, gfxisa, save, scratch } from '../support/command.ts';

const uriOf = (name) => pathToFileURL(join(scratch, name)).href;
const start = (params, ...flags) => new Client([CLI, 'lsp', '--stdio', ...flags]).start(params);

it('serves each feature, follows edits, and ends as the protocol asks', async () => {
  const client = await start({ capabilities: { textDocument: { hover: { contentFormat: ['markdown'] } } } });
  const uri = uriOf('saxpy.s');
  expect(await client.open(uri, readFileSync('examples/saxpy.s', 'utf8'))).toEqual([]);
  const position = { line: 19, character: 20 };
  const range = { start: { line: 23, character: 0 }, end: { line: 24, character: 0 } };
  const context = { includeDeclaration: true };
  for (const method of [
    'hover',
    'completion',
    'signatureHelp',
    'definition',
    'references',
    'documentHighlight',
    'rename',
  ]) {
    expect(JSON.stringify(await client.ask(method, uri, { position, context, newName: '.Lend' }))).toMatch(
      /label|range/,
    );
  }
  expect(await client.ask('documentSymbol', uri)).toMatchObject([{ name: 'saxpy' }]);
  expect(await client.ask('inlayHint', uri, { range })).toHaveLength(1);
  expect((await client.ask('semanticTokens/full', uri)).data.length).toBeGreaterThan(500);
  await expect(client.ask('rename', uri, { position, newName: 'v0' })).rejects.toThrow(/^v0 is a register/);
  expect(await client.ask('hover', uriOf('unopened.s'), { position })).toBeNull();

  const change = { textDocument: { uri, version: 2 }, contentChanges: [{ range, text: '' }] };
  expect(await client.tell('textDocument/didChange', change, uri)).toMatchObject([{ code: 'wait', severity: 1 }]);
  expect(await client.ask('codeAction', uri, { range })).toMatchObject([{ title: 'Insert s_waitcnt vmcnt(0)' }]);
  expect(await client.tell('textDocument/didClose', { textDocument: { uri } }, uri)).toEqual([]);
  expect(await client.stop()).toBe(0);
});

it('takes settings from its flags and the editor, and includes from documents and the disk', async () => {
  mkdirSync(join(scratch, 'my include'));
  const included = save('my include/é.inc', 's_nop N\r\n');
  const client = await start(
    { rootUri: uriOf(''), initializationOptions: { includePaths: ['my include'] } },
    '--mcpu',
    'gfx900',
  );
  const uri = uriOf('main.s');
  const configure = (gfxisa) => client.tell('workspace/didChangeConfiguration', { settings: { gfxisa } }, uri);
  expect(await client.open(uri, '.include "é.inc"\ns_endpgm')).toMatchObject([
    { message: expect.stringMatching(/^at é.inc:1/) },
  ]);
  expect(await configure({ target: '', defines: { N: 1 }, includePaths: null })).toEqual([]);

  save(included, 's_clause N');
  expect(await client.tell('workspace/didChangeWatchedFiles', { changes: [] }, uri)).toHaveLength(1);
  expect(await configure({ target: 'rdna2', defines: { N: 1 }, waveSize: 'wide' })).toEqual([]);
  expect(await client.open(uriOf(included), 'v_bogus', uri)).toHaveLength(1);
  await client.stop();
});

it('refuses a file and an unknown target', () => {
  expect([gfxisa('lsp a.s').status, gfxisa('lsp --mcpu gfx1').status]).toEqual([2, 2]);
});
