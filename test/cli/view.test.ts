import { mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { memorySource } from '../../src/base/source.ts';
import { serveExplorer } from '../../src/cli/view/server.ts';
import { EXAMPLE, gfxisa, save, scratch } from '../support/command.ts';

const folder = join(scratch, 'web');
mkdirSync(folder);
for (const name of ['index.html', 'explorer.js', 'explorer.css', 'icon.svg', 'other.txt']) {
  writeFileSync(join(folder, name), `text of ${name}`);
}
save('outside.txt', 'text of outside.txt');
const { server, url } = await serveExplorer(folder, memorySource(EXAMPLE, '/home/someone/saxpy.co'), 0);
afterAll(() => server.close());
const { port, search, origin } = new URL(url);
const FILE = `/file${search}`;

function ask(path, headers = {}, method = 'GET') {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, path, headers, method, agent: false };
    request(options, async (response) => {
      const body = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, headers: response.headers, body });
    })
      .on('error', reject)
      .end();
  });
}

test('it listens on the loopback address alone', () => {
  expect(server.address().address).toBe('127.0.0.1');
});

test('the page comes with a policy that forbids eval and other origins', async () => {
  const { body, headers } = await ask(`/${search}`);
  expect(String(body)).toBe('text of index.html');
  expect(headers['content-security-policy']).toContain("default-src 'none'");
  expect(headers['content-security-policy']).not.toMatch(/'unsafe-|\*|https?:/);
});

test('the file is described without its folder, and given out by range', async () => {
  expect(JSON.parse((await ask(FILE)).body)).toEqual({ name: 'saxpy.co', size: EXAMPLE.length });
  const { status, body } = await ask(FILE, { range: `bytes=100-${EXAMPLE.length - 1}`, origin });
  expect([status, body]).toEqual([206, EXAMPLE.subarray(100)]);
});

test.each(['bytes=5-4', `bytes=0-${EXAMPLE.length}`, 'bytes=-5', 'bytes=0-1,4-5', 'lines=1-2'])(
  'the range %s is refused',
  async (range) => expect((await ask(FILE, { range })).status).toBe(416),
);

test.each(['/other.txt', '/../outside.txt', '/%2e%2e/outside.txt', '/file', '/file?key=wrong', '//', '/constructor'])(
  'it does not give out %s',
  async (path) => expect((await ask(path)).status).toBe(404),
);

test.each([
  { host: `example.test:${port}` },
  { host: `localhost.example.test:${port}` },
  { origin: 'http://example.test' },
  { origin: 'http://127.0.0.1' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' },
  { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' },
])('a request with %j is refused', async (headers) => {
  expect([(await ask('/', headers)).status, (await ask(FILE, headers)).status]).toEqual([403, 403]);
});

test('a tunnel may change the port, and a link may lead to the page', async () => {
  expect((await ask(FILE, { host: 'localhost:9000', origin: 'http://localhost:9000' })).status).toBe(200);
  expect((await ask('/', { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).status).toBe(200);
});

test('it takes nothing in', async () => {
  expect((await ask(FILE, {}, 'PUT')).status).toBe(405);
});

test.each([
  ['view missing.co', 1, 'missing.co: no such file'],
  [`view ${save('zeros', new Uint8Array(64))}`, 1, 'not a code object'],
  [`view ${save('typo.s', 's_nopp 0')} --mcpu gfx900`, 1, 'typo.s:1:1: error'],
  [`view ${save('saxpy.co', EXAMPLE)} --mcpu gfx1100`, 1, 'it has gfx942'],
  ['view --port 70000', 2, '--port takes a number'],
  ['view a b', 2, 'one file is taken'],
])('%s ends with a message', (line, status, message) => {
  expect(gfxisa(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
