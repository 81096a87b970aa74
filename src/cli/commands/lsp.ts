import { createConnection } from 'vscode-languageserver/node';
import { UsageError } from '../../base/errors.ts';
import { serve } from '../../lsp/server.ts';
import { parseMcpu } from '../../model/target-id.ts';
import { defineCommand } from '../command.ts';

export const run = defineCommand({
  name: 'lsp',
  usage: '--stdio [options]',
  about: `Runs the language server for AMD GPU assembly. An editor starts it, and talks to it over standard input and output.
The editor's settings go before these options.`,
  flags: {
    stdio: { help: 'Talk over standard input and output, which is also the default' },
    mcpu: { value: 'NAME', help: 'The target of files that name none' },
    I: { short: 'I', value: 'DIR', repeats: true, help: 'Look here for included files' },
    clientProcessId: { value: 'NUMBER', help: 'End when this process does' },
  },
  examples: ['--stdio', '--stdio --mcpu gfx942 -I include'],

  run({ mcpu, I: includePaths }, operands) {
    if (operands.length > 0) throw new UsageError('the language server takes no files; the editor opens them');
    if (mcpu !== undefined) parseMcpu(mcpu);
    serve(createConnection(process.stdin, process.stdout), { target: mcpu, includePaths });
    // The connection ends the process, with the status that the protocol asks for.
    return new Promise(() => {});
  },
});
