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
  asm: 'Assemble a program to a code object',
  extract: 'Write out the code objects in a file',
  pack: 'Put rebuilt code objects back into a bundle or host binary',
  kernels: 'Show the resources and occupancy of each kernel',
  check: 'Find missing waits, hazards and resource faults',
  diff: 'Compare two builds, kernel by kernel',
  explain: 'Explain an instruction, operand, modifier, register or line',
  syntax: 'Print the syntax reference of a target',
  spec: "Install, show, export and compare AMD's XML specifications",
  targets: 'List the targets, with products and limits',
  lsp: 'Run the language server',
  view: 'Open the explorer in a browser',
  mc: 'Stand in for llvm-mc',
  objdump: 'Stand in for llvm-objdump',
};

function overview(): string {
  return `Usage: gfxisa COMMAND [options]

Disassembles, assembles, explains and checks AMD GPU machine code.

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
