import { InputError, UsageError } from '../../base/errors.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { writeListing } from '../../disasm/listing.ts';
import { instructionsOf } from '../../disasm/records.ts';
import { programsOf, rawProgram } from '../../disasm/routines.ts';
import { machinesOf } from '../../flow/machines.ts';
import type { Entry } from '../../object/entry.ts';
import { selectorFor } from '../../object/select-names.ts';
import { decodeInstructions } from '../../syntax/instruction.ts';
import { colouringSink, wantsColour } from '../colour.ts';
import { defineCommand } from '../command.ts';
import { disassembleToSource } from '../disasm-source.ts';
import { forEachCodeObject } from '../entries.ts';
import { onlyFile, openInput, readInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { EXIT, warn } from '../messages.ts';
import { readMode, requiredMachine, TARGET_FLAGS } from '../target-flags.ts';

export const run = defineCommand({
  name: 'disasm',
  usage: 'FILE [options]',
  about: `Lists the GPU code in a code object, offload bundle, host binary or static library, with a label at every
branch target. Without --mcpu it lists the code for all targets in the file.`,
  flags: {
    ...TARGET_FLAGS,
    kernel: { value: 'PATTERN', help: 'Only these kernels or functions: a name, part of one, or a name with *' },
    raw: { help: 'The file is bare machine code; needs --mcpu' },
    source: { help: 'Print source that asm turns back into the same bytes' },
    json: { help: 'Print an array of instructions' },
  },
  examples: [
    'kernel.hsaco',
    'librocsparse.so --mcpu gfx908 --kernel csrmv',
    'shader.bin --raw --mcpu gfx1100 --wave64 --json',
  ],
  sink: ({ json, source }) => (!json && !source && wantsColour() ? colouringSink() : undefined),

  async run(options, operands, output) {
    const path = onlyFile(operands);
    if (options.source) return disassembleToSource(path, options, output);
    const json = options.json && new JsonArray(output);
    if (options.raw) {
      if (options.kernel !== undefined) throw new UsageError('bare machine code has no kernels for --kernel to select');
      const machine = requiredMachine(options);
      const { bytes } = await readInput(path);
      if (json) json.add(decodeInstructions(machine, bytes)).close();
      else writeListing(output, rawProgram(bytes, machine));
      if (options.json && bytes.length % 4)
        warn(`the last ${bytes.length % 4} bytes are no whole word, and have no record`);
      return EXIT.fine;
    }

    const mode = readMode(options);
    const source = await openInput(path);
    let listedAny = false;
    await forEachCodeObject(source, { mcpu: options.mcpu, decodes: true }, (entry) => {
      const object = entry.open();
      const programs = [
        ...programsOf(
          object,
          machinesOf(object, mode),
          options.kernel === undefined ? undefined : selectorFor(options.kernel),
        ),
      ];
      if (programs.length === 0 && options.kernel !== undefined) return;
      if (json) {
        json.add(instructionsOf(programs, { object: entry.index, target: entry.targetName }));
      } else {
        output.text(`${listedAny ? '\n' : ''}// ${terminalSafe(source.name)}: ${titleOf(entry)}\n`);
        for (const program of programs) writeListing(output, program);
      }
      listedAny = true;
    });
    if (!listedAny) throw new InputError(`${source.name}: no kernel or function matches '${options.kernel}'`);
    json?.close();
    return EXIT.fine;
  },
});

function titleOf({ index, targetName, origin }: Entry): string {
  return `code object ${index}${origin.member ? ` in ${origin.member}` : ''}, ${targetName}`;
}
