import { Output, type Sink } from '../base/output.ts';
import { descriptorSink, STDOUT, writeText } from '../node/stdio.ts';
import { loadTablesFromDisk } from '../node/tables.ts';
import { formatColumns } from './columns.ts';
import { COMPLETE, candidatesFor, offer } from './complete.ts';
import { describeFlags, type Flags, type Options, parseFlags } from './flags.ts';
import { EXIT, type ExitStatus, reportFailure } from './messages.ts';

export interface Command<Table extends Flags> {
  readonly name: string;
  /** What follows the name in the usage line. */
  readonly usage: string;
  readonly about: string;
  readonly flags: Table;
  /** Where the output goes, if not straight to standard output. */
  sink?(options: Options<Table>): Sink | undefined;
  /** Whether status 1 is a verdict, so that unreadable input gets another. */
  isGate?(options: Options<Table>): boolean;
  /** Each without `gfxisa NAME`. */
  readonly examples: readonly string[];
  /** `output` is standard output. */
  run(options: Options<Table>, operands: string[], output: Output): ExitStatus | Promise<ExitStatus>;
}

const HELP = { help: { help: 'Show this text' } } as const;

/** Gives a command its flags, its --help, its completion and its handling of errors. */
export function defineCommand<const Table extends Flags>(
  command: Command<Table>,
): (args: readonly string[]) => Promise<ExitStatus> {
  const title = `gfxisa ${command.name}`;
  const takesH = Object.values(command.flags).some(({ short }) => short === 'h');
  const flags = { ...command.flags, help: takesH ? HELP.help : { ...HELP.help, short: 'h' } };
  return async (args) => {
    let isGate = false;
    try {
      if (args[0]?.startsWith(COMPLETE)) {
        const words = args[0].slice(COMPLETE.length).split(' ');
        return offer(candidatesFor(flags, command.usage, words), words);
      }
      const { options, operands } = parseFlags(flags, args);
      isGate = command.isGate?.(options as Options<Table>) ?? false;
      loadTablesFromDisk();
      if (!options.help) return await runWithOutput(command, options as Options<Table>, operands);

      const examples = command.examples.map((example) => `  ${`${title} ${example}`.trimEnd()}\n`).join('');
      const table = formatColumns(describeFlags(flags), '  ');
      const usage = `Usage: ${title} ${command.usage}`;
      writeText(STDOUT, `${usage}\n\n${command.about}\n\nOptions:\n${table}\nExamples:\n${examples}`);
      return EXIT.fine;
    } catch (error) {
      return reportFailure(error, title, isGate);
    }
  };
}

/** What was written is flushed also on failure, so that a message follows the output that led up to it. */
async function runWithOutput<Table extends Flags>(
  command: Command<Table>,
  options: Options<Table>,
  operands: string[],
): Promise<ExitStatus> {
  const output = new Output(command.sink?.(options) ?? descriptorSink(STDOUT));
  try {
    return await command.run(options, operands, output);
  } finally {
    output.flush();
  }
}
