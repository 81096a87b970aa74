#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../base/errors.ts';
import { nearest } from '../base/nearest.ts';
import { loadBundle } from '../node/bundles.ts';
import { STDOUT, writeText } from '../node/stdio.ts';
import { formatColumns } from './columns.ts';
import { COMMANDS, type CommandBundle } from './command-list.ts';
import { EXIT, type ExitStatus, reportFailure } from './messages.ts';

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

/** The command that a word is a slip for, or a longer or shorter form of: `disassemble`, `kern`. */
function suggestionFor(word: string, names: readonly string[]): string | undefined {
  const sameStart = names.filter((name) => word.length > 2 && name.startsWith(word.slice(0, 4)));
  return nearest(word, names) ?? (sameStart.length === 1 ? sameStart[0] : undefined);
}

async function main([name, ...args]: readonly string[]): Promise<ExitStatus> {
  if (name === 'help' && args.length > 0) return main([args[0], '--help']);
  if (Object.hasOwn(COMMANDS, name)) return loadBundle<CommandBundle>(name).run(args);
  if (name === '--version') writeText(STDOUT, `${manifest.version}\n`);
  else if (['help', '--help', '-h'].includes(name)) writeText(STDOUT, overview());
  else {
    const problem = name === undefined ? 'a command is needed' : `'${name}' is not supported`;
    const names = Object.keys(COMMANDS);
    const suggestion = name && suggestionFor(name.toLowerCase(), names);
    const advice = suggestion ? `did you mean ${suggestion}?` : `the commands are ${names.join(', ')}`;
    throw new UsageError(`${problem}; ${advice}`);
  }
  return EXIT.fine;
}

main(process.argv.slice(2))
  .catch((error: unknown) => reportFailure(error, 'gfxisa'))
  // All output has been written by now, and a natural end would wait for background compilations.
  .then((status) => process.exit(status));
