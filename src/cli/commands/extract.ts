import { join } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { fileNameSafe, terminalSafe } from '../../base/safe-text.ts';
import { makeFolder } from '../../node/save-file.ts';
import { noticeSink } from '../../node/stdio.ts';
import { ENTRY_KINDS, type Entry } from '../../object/entry.ts';
import { defineCommand } from '../command.ts';
import { onlyFile, openInput } from '../input.ts';
import { EXIT } from '../messages.ts';
import { saveEntries } from '../save-entries.ts';
import { TARGET_FLAGS } from '../target-flags.ts';

/** Enough for names to sort in file order in any real library. */
const INDEX_DIGITS = 5;

export const run = defineCommand({
  name: 'extract',
  usage: 'FILE -o DIR [options]',
  about: `Writes each code object in an offload bundle, host binary or static library to a file of its own, and prints
the paths. A name holds the entry's number in the file, then its target.`,
  flags: {
    output: { short: 'o', value: 'DIR', help: 'The folder to write to; it is made if needed' },
    mcpu: TARGET_FLAGS.mcpu,
  },
  examples: ['librocrand.so -o objects', 'librocsparse.so --mcpu gfx90a:xnack- -o objects'],
  sink: noticeSink,

  async run({ output: folder, mcpu }, operands, output) {
    const path = onlyFile(operands);
    if (!folder) throw new UsageError('a folder is needed: -o DIR');
    const pathOf = (entry: Entry): string => {
      makeFolder(folder);
      return join(folder, fileNameOf(entry));
    };
    await saveEntries(await openInput(path), mcpu, pathOf, (saved) => output.text(`${terminalSafe(saved)}\n`));
    return EXIT.fine;
  },
});

function fileNameOf({ index, targetName, kind }: Entry): string {
  return `${String(index).padStart(INDEX_DIGITS, '0')}-${fileNameSafe(targetName)}${ENTRY_KINDS[kind].extension}`;
}
