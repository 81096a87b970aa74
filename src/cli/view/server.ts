// Serves the explorer and one file, to this machine's browser alone.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { MAX_READ_BYTES } from '../../base/limits.ts';
import type { ByteSource } from '../../base/source.ts';
import { CONTENT_POLICY } from './policy.ts';

const LOOPBACK = '127.0.0.1';

/** No path is ever made from a request. */
const PAGE_FILES = [
  ['/', 'index.html', 'text/html; charset=utf-8'],
  ['/explorer.js', 'explorer.js', 'text/javascript; charset=utf-8'],
  ['/explorer.css', 'explorer.css', 'text/css; charset=utf-8'],
  ['/icon.svg', 'icon.svg', 'image/svg+xml'],
] as const;

const HEADERS: OutgoingHttpHeaders = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': `${CONTENT_POLICY}; frame-ancestors 'none'`,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: Uint8Array | string;
  readonly headers?: OutgoingHttpHeaders;
}

function refusal(status: number, reason: string): Reply {
  return { status, type: 'text/plain; charset=utf-8', body: `${reason}\n` };
}

/**
 * A name that someone else has pointed at the loopback address shows in Host, and another site's page in the other
 * headers. Any port will do, since a tunnel from another machine may change it.
 */
function isFromOwnOrigin({ headers }: IncomingMessage): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  const isOwnRequest = site === 'none' || site === 'same-origin' || headers['sec-fetch-dest'] === 'document';
  return /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host) && origin === `http://${host}` && isOwnRequest;
}

/** Without a range, what the page needs to know before it asks for one. */
function partOf(file: ByteSource, range: string | undefined): Reply {
  const { name, size } = file;
  if (range === undefined) {
    return { status: 200, type: 'application/json', body: JSON.stringify({ name: basename(name), size }) };
  }
  const [, first, last] = (/^bytes=(\d+)-(\d+)$/.exec(range) ?? []).map(Number);
  if (!(first <= last && last < size && last - first < MAX_READ_BYTES)) {
    return refusal(416, 'A range needs a first and a last byte, both inside the file.');
  }
  const headers = { 'Content-Range': `bytes ${first}-${last}/${size}` };
  return { status: 206, type: 'application/octet-stream', body: file.read(first, last - first + 1), headers };
}

/** `folder` holds the built page. The URL has a key to the file, which keeps it from the machine's other users. */
export async function serveExplorer(
  folder: string,
  file: ByteSource | undefined,
  port: number,
): Promise<{ server: Server; url: string }> {
  const key = randomUUID();
  const page = new Map<string, Reply>(
    PAGE_FILES.map(([path, name, type]) => [path, { status: 200, type, body: readFileSync(join(folder, name)) }]),
  );

  function answer(request: IncomingMessage): Reply {
    const { method, url = '', headers } = request;
    if (!isFromOwnOrigin(request)) return refusal(403, 'This server answers only its own page.');
    if (method !== 'GET' && method !== 'HEAD') return refusal(405, 'This server only gives things out.');
    try {
      if (file && url === `/file?key=${key}`) return partOf(file, headers.range);
    } catch (error) {
      return refusal(500, (error as Error).message);
    }
    return page.get(url.split('?', 1)[0]) ?? refusal(404, 'Not found.');
  }

  const server = createServer((request, response) => {
    const { status, type, body, headers } = answer(request);
    const described = { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) };
    response.writeHead(status, { ...HEADERS, ...described, ...headers }).end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return { server, url: file ? `${origin}/?key=${key}` : `${origin}/` };
}
