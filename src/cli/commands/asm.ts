import { UsageError } from '../../base/errors.ts';
import { assembleOnce, programOptions, protectSource, SOURCE_FLAGS, saveAssembly } from '../assembly.ts';
import { defineCommand } from '../command.ts';
import { onlyFile, readTextInput } from '../input.ts';
import { TARGET_FLAGS } from '../target-flags.ts';

export const run = defineCommand({
  name: 'asm',
  usage: 'FILE -o OUT [options]',
  about: `Assembles source in LLVM's syntax to a code object that is ready to load. No linker is needed.
The target is the one that the source names, unless --mcpu gives it.`,
  flags: {
    output: { short: 'o', value: 'OUT', help: 'Write to this file, if there is no error' },
    c: { short: 'c', help: 'Write a relocatable object' },
    raw: { help: 'Write only the bytes of the code' },
    ...SOURCE_FLAGS,
    ...TARGET_FLAGS,
    wave64: { help: 'Assemble for wave64' },
  },
  examples: ['examples/saxpy.s -o saxpy.co', 'conv.s --mcpu gfx90a -I include -D batch=16 -c -o conv.o'],

  async run(options, operands) {
    const file = onlyFile(operands);
    if (options.output === undefined)
      throw new UsageError('an output file is needed: -o OUT, or -o - for standard output');
    if (options.c && options.raw) throw new UsageError('give either -c or --raw');
    protectSource(file, options.output);
    const format = options.raw ? 'raw' : options.c ? 'relocatable' : 'loadable';
    const settings = { ...programOptions(options), format } as const;
    const source = await readTextInput(file, "; 'gfxisa disasm --source' makes source of a code object");
    return saveAssembly(assembleOnce(source, settings), options.output);
  },
});
