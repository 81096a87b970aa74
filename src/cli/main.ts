#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../base/errors.ts';
import { loadBundle } from '../node/bundles.ts';
import { STDOUT, writeText } from '../node/stdio.ts';
import { formatColumns } from './columns.ts';
import { EXIT, type ExitStatus, reportFailure } from './messages.ts';

interface Command {
  run(args: readonly string[]): Promise<ExitStatus>;
}

/** What each file in `commands/` does. */
const COMMANDS: Readonly<Record<string, string>> = {
  disasm: 'List the code in a code object, bundle or host binary',
  decode: 'Show the fields and operands of instruction words',
  extract: 'Write out the code objects in a file',
  targets: 'List the targets, with products and limits',
  mc: 'Stand in for llvm-mc on single instructions',
  objdump: 'Stand in for llvm-objdump',
};

function overview(): string {
  return `Usage: gfxisa COMMAND [options]

Disassembles, decodes and encodes AMD GPU machine code.

Commands:
${formatColumns(Object.entries(COMMANDS), '  ')}
Examples:
  gfxisa disasm librocsparse.so --mcpu gfx908
  gfxisa decode BF810000 --mcpu mi300x
  gfxisa disasm --help
`;
}

async function main([name, ...args]: readonly string[]): Promise<ExitStatus> {
  if (name === 'help' && args.length > 0) return main([args[0], '--help']);
  if (Object.hasOwn(COMMANDS, name)) return loadBundle<Command>(name).run(args);
  if (name === '--version') writeText(STDOUT, `${manifest.version}\n`);
  else if (['help', '--help', '-h'].includes(name)) writeText(STDOUT, overview());
  else {
    const problem = name === undefined ? 'a command is needed' : `'${name}' is not supported`;
    throw new UsageError(`${problem}; the commands are ${Object.keys(COMMANDS).join(', ')}`);
  }
  return EXIT.fine;
}

main(process.argv.slice(2))
  .catch((error: unknown) => reportFailure(error, 'gfxisa'))
  // All output has been written by now, and a natural end would wait for background compilations.
  .then((status) => process.exit(status));
