import { UsageError } from '../../base/errors.ts';
import { loadBundle } from '../../node/bundles.ts';
import { defineCommand } from '../command.ts';
import { COMMANDS, type CommandBundle } from '../command-list.ts';
import { COMPLETE, offer } from '../complete.ts';
import { EXIT, type ExitStatus } from '../messages.ts';
import { SHELL_SCRIPTS } from '../shell-scripts.ts';

const SHELLS = Object.keys(SHELL_SCRIPTS);

export const run = defineCommand({
  name: 'completion',
  usage: SHELLS.join('|'),
  about: `Prints a script that makes a shell complete commands, flags and targets. In its start-up file, bash and zsh take
eval "$(gfxisa completion SHELL)", and fish takes gfxisa completion fish | source.`,
  flags: { line: { value: 'TEXT', help: 'Print what the last word of this line may become; the scripts call this' } },
  examples: ['bash', "--line 'gfxisa disasm --mcpu gfx11'"],

  run({ line }, operands, output) {
    if (line !== undefined) return complete(line.trimStart().split(/\s+/).slice(1));
    if (operands.length !== 1 || !SHELLS.includes(operands[0])) {
      throw new UsageError(`name one of these shells: ${SHELLS.join(', ')}`);
    }
    output.text(SHELL_SCRIPTS[operands[0]]);
    return EXIT.fine;
  },
});

/** `words` are those after `gfxisa`. Each command answers for itself, from its own table of flags. */
function complete(words: readonly string[]): ExitStatus | Promise<ExitStatus> {
  const [name = '', ...rest] = words;
  if (rest.length === 0 || name === 'help') return offer(Object.entries(COMMANDS), [name, ...rest]);
  if (!Object.hasOwn(COMMANDS, name)) return EXIT.fine;
  const { run, ACTIONS } = loadBundle<CommandBundle>(name);
  if (!ACTIONS) return run([COMPLETE + rest.join(' ')]);

  const [action, ...args] = rest;
  if (args.length > 0) return Object.hasOwn(ACTIONS, action) ? run([action, COMPLETE + args.join(' ')]) : EXIT.fine;
  return offer(
    Object.entries(ACTIONS).map(([word, [, help]]) => [word, help]),
    rest,
  );
}
