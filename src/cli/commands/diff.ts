import { styleText } from 'node:util';
import type { Build } from '../../analysis/diff/builds.ts';
import { diffBuilds, type KernelDiff } from '../../analysis/diff/diff.ts';
import type { Changes } from '../../analysis/diff/figures.ts';
import type { DiffLine } from '../../analysis/diff/hunks.ts';
import { UsageError } from '../../base/errors.ts';
import { hex } from '../../base/hex.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { demangle } from '../../demangle/demangle.ts';
import type { Entry } from '../../object/entry.ts';
import { CODE_FLAGS } from '../code-flags.ts';
import { wantsColour } from '../colour.ts';
import { defineCommand } from '../command.ts';
import { forEachCodeObject } from '../entries.ts';
import type { Options } from '../flags.ts';
import { JsonArray } from '../json.ts';
import { readCount } from '../kernels/launch.ts';
import { EXIT } from '../messages.ts';
import { openCode } from '../open-code.ts';

const SIGNS = { same: ' ', removed: '-', added: '+' } as const;
const COLOURS = { removed: 'red', added: 'green', changed: 'yellow' } as const;

type Paint = (status: KernelDiff['status'], text: string) => string;

export const run = defineCommand({
  name: 'diff',
  usage: 'BEFORE AFTER [options]',
  about: `Compares the kernels and functions of two files by name: their resources, instruction mix, instructions and the
tables that they use. Addresses and renamed registers do not count. Exits with 1 if anything differs. Each file is source,
a code object, an offload bundle or a host binary.`,
  flags: {
    ...CODE_FLAGS,
    kernel: { value: 'PATTERN', help: 'Only these kernels or functions: a name, part of one, or a name with *' },
    exact: { help: 'Count renamed registers as changes' },
    context: { short: 'U', value: 'N', help: 'Show N unchanged instructions around each change, not 3' },
    summary: { help: 'Leave the instructions out' },
    json: { help: 'Print an array of what was added, removed or changed' },
  },
  examples: [
    'old.hsaco new.hsaco',
    'old/libfoo.so new/libfoo.so --mcpu gfx942 --summary',
    'kernel.co kernel.s --exact',
  ],
  isGate: () => true,

  async run(options, paths, output) {
    if (paths.length !== 2) throw new UsageError('two files are needed');
    if (paths.every((path) => path === '-')) throw new UsageError('only one file can be standard input');
    const context = readCount('context', options.context);
    const [before, after] = [await readBuild(paths[0], options), await readBuild(paths[1], options)];
    const json = options.json && new JsonArray(output);
    const isColoured = wantsColour();
    const paint: Paint = (status, text) =>
      isColoured && status !== 'same' ? styleText(COLOURS[status], text, { validateStream: false }) : text;

    const counts = { changed: 0, added: 0, removed: 0, same: 0 };
    for await (const found of diffBuilds(before, after, { exact: options.exact, kernel: options.kernel, context })) {
      counts[found.status]++;
      if (found.status === 'same') continue;
      const shown = options.summary ? { ...found, hunks: [] } : found;
      if (json) json.add([shown]);
      else output.text(formatDiff(shown, paint));
    }
    const { changed, added, removed, same } = counts;
    const differs = changed + added + removed > 0;
    if (json) json.close();
    else if (differs) output.text(`${changed} changed, ${added} added, ${removed} removed, ${same} the same\n`);
    return differs ? EXIT.failed : EXIT.fine;
  },
});

async function readBuild(path: string, options: Options<typeof CODE_FLAGS>): Promise<Build> {
  const { source, mode } = await openCode(path, options);
  const entries: Entry[] = [];
  await forEachCodeObject(source, { mcpu: options.mcpu, decodes: true }, (entry) => void entries.push(entry));
  return { entries, mode };
}

function formatChanges(title: string, changes: Changes): string {
  const items = Object.entries(changes).map(([name, { before, after }]) => `${name} ${before} -> ${after}`);
  return items.length > 0 ? `  ${title}: ${items.join(', ')}\n` : '';
}

/** A line that is the same is shown as the later build has it. */
function formatHunk(lines: readonly DiffLine[], paint: Paint): string {
  const starts = (['before', 'after'] as const).map((side) => lines.find((line) => line[side])?.[side]?.address);
  const [old, now] = starts.map((address) => (address === undefined ? '' : hex(address)));
  const texts = lines.map(({ change, before, after }) =>
    paint(change, `${SIGNS[change]} ${terminalSafe((after ?? before)?.text ?? '')}`),
  );
  return `@@ -${old} +${now} @@\n${texts.join('\n')}\n`;
}

function formatDiff(found: KernelDiff, paint: Paint): string {
  const { status, kind, demangled, target, removed, added } = found;
  const heading = `${paint(status, `${status} ${kind}`)} ${terminalSafe(demangled)} (${target})\n`;
  if (status !== 'changed') return `${heading}\n`;
  const counts = removed + added > 0 ? `  instructions: ${removed} removed, ${added} added\n` : '';
  const data = found.data.length > 0 ? `  data: ${terminalSafe(found.data.map(demangle).join(', '))}\n` : '';
  const hunks = found.hunks.map((lines) => formatHunk(lines, paint)).join('');
  return `${heading}${formatChanges('resources', found.resources)}${formatChanges('mix', found.mix)}${data}${counts}${hunks}\n`;
}
