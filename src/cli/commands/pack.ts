import { statSync } from 'node:fs';
import { UsageError } from '../../base/errors.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { memorySource, Slice } from '../../base/source.ts';
import { repack } from '../../node/repack.ts';
import { saveFile } from '../../node/save-file.ts';
import { CodeObject } from '../../object/code-object.ts';
import type { Replacement } from '../../object/match-entries.ts';
import { splicedPieces } from '../../object/repack.ts';
import { defineCommand } from '../command.ts';
import { splitLists } from '../flags.ts';
import { openInput, readInput } from '../input.ts';
import { EXIT } from '../messages.ts';

const PERMISSIONS = 0o777;

export const run = defineCommand({
  name: 'pack',
  usage: 'FILE OBJECT… -o OUT [options]',
  about: `Writes a copy of an offload bundle, host binary or static library with rebuilt code objects in it. Each object
replaces the one with the same target and kernel names. If that is ambiguous, or an object cannot fit, nothing is written.`,
  flags: {
    output: { short: 'o', value: 'OUT', help: 'The file to write; it may be FILE itself' },
    index: {
      value: 'N',
      repeats: true,
      help: 'The entries to replace, one for each object, by the numbers that extract gives',
    },
  },
  examples: ['app.hipfb kernel.co -o patched.hipfb', 'librocsparse.so new.co --index 312 -o patched.so'],

  async run({ output: destination, index }, [path, ...objectPaths], output) {
    if (objectPaths.length === 0)
      throw new UsageError('a bundle or host binary is needed, and then the objects to put into it');
    if (!destination) throw new UsageError('a file to write is needed: -o OUT');
    const indices = splitLists(index);
    const wrong = indices.find((text) => !/^\d+$/.test(text));
    if (wrong !== undefined) throw new UsageError(`--index takes the number of an entry, not '${wrong}'`);
    if (indices.length > 0 && indices.length !== objectPaths.length) {
      throw new UsageError(
        `--index needs one number for each object, and there are ${indices.length} for ${objectPaths.length}`,
      );
    }

    const replacements: Replacement[] = [];
    for (const [place, objectPath] of objectPaths.entries()) {
      const { name, bytes } = await readInput(objectPath);
      const object = new CodeObject(new Slice(memorySource(bytes, name)));
      replacements.push({ object, index: indices.length > 0 ? Number(indices[place]) : undefined });
    }
    const file = await openInput(path);
    const { matches, splices } = await repack(file, replacements);
    if (destination === '-') {
      for (const piece of splicedPieces(new Slice(file), splices)) output.append(piece);
      return EXIT.fine;
    }

    function* pieces(): Generator<Uint8Array> {
      yield* splicedPieces(new Slice(file), splices);
      // Windows does not replace a file that is open.
      file.close();
    }
    // A copy of a program can be run, and stays writable even where the original is not.
    await saveFile(destination, pieces(), path === '-' ? undefined : (statSync(path).mode & PERMISSIONS) | 0o200);
    for (const { entry, object } of matches) {
      output.text(`${terminalSafe(object.elf.bytes.name)} replaces entry ${entry.index} (${entry.targetName})\n`);
    }
    return EXIT.fine;
  },
});
