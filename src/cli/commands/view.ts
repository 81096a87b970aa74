import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { UsageError } from '../../base/errors.ts';
import { parseMcpu } from '../../model/target-id.ts';
import { NODE } from '../../node/platform.ts';
import { isTerminal, STDERR, STDOUT, writeText } from '../../node/stdio.ts';
import { findEntries } from '../../object/find-entries.ts';
import { defineCommand } from '../command.ts';
import { onlyFile } from '../input.ts';
import { EXIT } from '../messages.ts';
import { openCode } from '../open-code.ts';
import { serveExplorer } from '../view/server.ts';

const MAX_PORT = 65535;

const OPENERS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

export const run = defineCommand({
  name: 'view',
  usage: '[FILE] [options]',
  about: `Serves the explorer on the loopback address and prints its URL. On a terminal it also opens it in a browser.
The server gives out only the page and FILE, and runs until it is interrupted.`,
  flags: {
    mcpu: { value: 'NAME', help: 'The target to show first, where the file holds several' },
    port: { value: 'NUMBER', help: 'The port to listen on; by default any free one' },
    'no-open': { help: 'Only print the URL' },
  },
  examples: ['', 'librocsparse.so --mcpu gfx908', 'kernel.hsaco --port 8080 --no-open'],

  async run({ mcpu, port = '0', 'no-open': onlyPrints }, operands) {
    if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) {
      throw new UsageError(`--port takes a number up to ${MAX_PORT}, not '${port}'`);
    }
    const choice = mcpu === undefined ? undefined : parseMcpu(mcpu);
    if (choice && operands.length === 0) throw new UsageError('--mcpu selects in a file, and none is given');
    const file = operands.length > 0 ? (await openCode(onlyFile(operands), { mcpu })).source : undefined;
    // A file with nothing to show is refused here, where the user is looking.
    const first = file && (await findEntries(file, { decompressors: NODE.decompressors, choice }).next()).value;
    const place = choice ? `#kernels?target=${encodeURIComponent(first.targetName)}` : '';

    const { server, url } = await serveExplorer(`${import.meta.dirname}/../web`, file, Number(port));
    writeText(STDOUT, `${url}${place}\n`);
    if (isTerminal(STDOUT)) {
      writeText(STDERR, 'The explorer is at the address above. Press Ctrl+C to stop.\n');
      if (!onlyPrints) openBrowser(url + place);
    }
    await once(server, 'close');
    return EXIT.fine;
  },
});

function openBrowser(url: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    // A machine without a desktop has no such program, and the URL has been printed.
    .on('error', () => {})
    .unref();
}
