import { defineCommand } from '../command.ts';
import { handOver } from '../listing/hand-over.ts';
import { dump, OBJDUMP } from '../listing/objdump.ts';
import type { ExitStatus } from '../messages.ts';

export function run(args: readonly string[]): Promise<ExitStatus> {
  return defineCommand({
    ...OBJDUMP,
    run: (flags, paths, output) =>
      flags.demangle || flags['line-numbers'] ? handOver('objdump-full', args) : dump(flags, paths, output),
  })(args);
}
