import { InputError, UsageError } from '../base/errors.ts';
import type { Output } from '../base/output.ts';
import { writeRawSource, writeSource } from '../disasm/source/source.ts';
import type { Entry } from '../object/entry.ts';
import { someOf } from '../object/match-entries.ts';
import { selectorFor } from '../object/select-names.ts';
import { forEachCodeObject } from './entries.ts';
import type { Options } from './flags.ts';
import { openInput, readInput } from './input.ts';
import { EXIT, type ExitStatus } from './messages.ts';
import { readMode, requiredTarget, type TARGET_FLAGS } from './target-flags.ts';
import { shortenWarmUp } from './warm-up.ts';

type SourceOptions = Options<typeof TARGET_FLAGS> & {
  readonly raw?: boolean;
  readonly json?: boolean;
  readonly kernel?: string;
};

/** Source is always that of one whole code object. In a file with several, `--mcpu` and `--kernel` choose it. */
export async function disassembleToSource(path: string, options: SourceOptions, output: Output): Promise<ExitStatus> {
  const { raw, kernel, mcpu } = options;
  if (options.json) throw new UsageError('--source and --json exclude each other');
  if (raw && kernel !== undefined) throw new UsageError('bare machine code has no kernels for --kernel to select');
  const mode = readMode(options);
  shortenWarmUp();
  if (raw) {
    const { processor } = requiredTarget(options);
    writeRawSource(output, (await readInput(path)).bytes, processor, mode);
    return EXIT.fine;
  }

  const source = await openInput(path);
  const candidates: { entry: Entry; name: string }[] = [];
  await forEachCodeObject(source, { mcpu, decodes: true }, (entry) => {
    if (kernel === undefined) candidates.push({ entry, name: '' });
    else for (const { name } of entry.open().functions) candidates.push({ entry, name });
  });
  const selected = kernel === undefined ? candidates : selectorFor(kernel)(candidates, ({ name }) => name);
  const entries = [...new Set(selected.map(({ entry }) => entry))];
  const chosen = entries.map(({ index, targetName }) => `${index} (${targetName})`);
  const [first] = entries;
  if (!first) throw new InputError(`${source.name}: no kernel or function matches '${kernel}'`);
  if (chosen.length > 1) {
    throw new UsageError(
      `source is that of one code object, and ${source.name} has ${chosen.length}: ${someOf(chosen)}; choose one with --mcpu and --kernel, or extract it`,
    );
  }
  writeSource(output, first.open(), mode);
  return EXIT.fine;
}
