import { defineCommand } from '../command.ts';
import { onlyFile, openInput } from '../input.ts';
import { DISASM, forEachListed, programsIn, writeListed } from '../listing/disasm.ts';
import { handOver } from '../listing/hand-over.ts';
import { EXIT, type ExitStatus } from '../messages.ts';
import { readMode, TARGET_FLAGS } from '../target-flags.ts';

export function run(args: readonly string[]): Promise<ExitStatus> {
  return defineCommand({
    ...DISASM,
    async run(options, operands, output) {
      if (Object.keys(options).some((flag) => !(flag in TARGET_FLAGS))) return handOver('disasm-full', args);
      const input = { mode: readMode(options), source: await openInput(onlyFile(operands)) };
      await forEachListed(input, options, programsIn, (listed) => writeListed(output, listed));
      return EXIT.fine;
    },
  })(args);
}
