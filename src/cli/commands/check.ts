import { readFileSync } from 'node:fs';
import { checkAssembly, type LineReader, lineReader } from '../../analysis/check/check-assembly.ts';
import { checkBareCode, checkObject } from '../../analysis/check/check-object.ts';
import { type Finding, RULES } from '../../analysis/check/finding.ts';
import { hazardNames } from '../../analysis/check/hazard-rules.ts';
import { loadZstd } from '../../api/zstd.ts';
import { InputError, UsageError } from '../../base/errors.ts';
import { prepareDebugSections } from '../../dwarf/compression.ts';
import { STDERR, writeText } from '../../node/stdio.ts';
import { type Selector, selectorFor } from '../../object/select-names.ts';
import { CODE_FLAGS } from '../code-flags.ts';
import { defineCommand } from '../command.ts';
import { forEachCodeObject } from '../entries.ts';
import { findingFormatter, foldRepeats } from '../finding-text.ts';
import { type Options, splitLists } from '../flags.ts';
import { onlyFile, readInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { EXIT } from '../messages.ts';
import { openCode } from '../open-code.ts';
import { requiredMachine, requiredTarget } from '../target-flags.ts';
import { optimizeOnlyHotCode, shortenWarmUp } from '../warm-up.ts';

const FLAGS = {
  ...CODE_FLAGS,
  kernel: { value: 'PATTERN', help: 'Only these kernels or functions: a name, part of one, or a name with *' },
  raw: { help: 'The file is bare machine code; needs --mcpu' },
  strict: { help: 'Fail on warnings too' },
  quiet: { help: 'Leave out warnings' },
  ignore: {
    value: 'RULES',
    repeats: true,
    choices: RULES,
    help: `Leave out some of ${RULES.join(', ')}, or a hazard by its name`,
  },
  json: { help: 'Print an array of findings' },
} as const;

type Reporter = (findings: Finding[]) => void;

export const run = defineCommand({
  name: 'check',
  usage: 'FILE [options]',
  about: `Finds missing waits, hazards and resource faults in source, a code object, an offload bundle or a host binary.
It exits with 1 if there is an error. In source, the comment "; gfxisa-ignore RULE" silences a finding on its line.`,
  flags: FLAGS,
  examples: ['kernel.s', 'snippet.s --mcpu gfx942 --strict', 'librocsparse.so --mcpu gfx908 --quiet --json'],
  isGate: () => true,

  async run(options, operands, output) {
    const ignored = new Set(splitLists(options.ignore).map(ignorable));
    if (options.quiet && options.strict) throw new UsageError('--quiet hides the warnings that --strict fails on');

    const isWanted = ({ rule, hazard = '', severity }: Finding): boolean =>
      !ignored.has(rule) && !ignored.has(hazard) && !(options.quiet && severity === 'warning');
    shortenWarmUp();
    optimizeOnlyHotCode();
    const json = options.json && new JsonArray(output);
    const counts = { error: 0, warning: 0 };
    await findAll(onlyFile(operands), options, (name, lineOf) => {
      const format = findingFormatter(name, lineOf);
      return (all) => {
        const findings = all.filter(isWanted);
        for (const { severity } of findings) counts[severity]++;
        if (json) json.add(findings);
        else for (const finding of foldRepeats(findings)) output.text(format(finding));
      };
    });
    json?.close();
    output.flush();
    const totals = Object.entries(counts).flatMap(([kind, count]) =>
      count ? `${count} ${kind}${count > 1 ? 's' : ''}` : [],
    );
    if (!json && totals.length > 0) writeText(STDERR, `${totals.join(' and ')}\n`);
    return counts.error > 0 || (options.strict && counts.warning > 0) ? EXIT.failed : EXIT.fine;
  },
});

/** A rule or a hazard, whose words may be joined by hyphens. */
function ignorable(text: string): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[ ,-]+/g, '-');
  const name = [...RULES, ...hazardNames()].find((each) => plain(each) === plain(text));
  if (!name) throw new UsageError(`--ignore takes ${RULES.join(', ')} or the name of a hazard; not '${text}'`);
  return name;
}

async function findAll(
  path: string,
  options: Options<typeof FLAGS>,
  reporterFor: (name: string, lineOf?: LineReader) => Reporter,
): Promise<void> {
  const { kernel, mcpu } = options;
  if (options.raw) {
    if (kernel !== undefined) throw new UsageError('bare machine code has no kernels for --kernel to select');
    const machine = requiredMachine(options);
    const { name, bytes } = await readInput(path);
    return reporterFor(name)(checkBareCode(bytes, machine, requiredTarget(options)));
  }

  let matched = kernel === undefined;
  const select: Selector | undefined =
    kernel === undefined
      ? undefined
      : (items, nameOf) => {
          const kept = selectorFor(kernel)(items, nameOf);
          matched ||= kept.length > 0;
          return kept;
        };
  const { source, mode, assembly, text } = await openCode(path, options);
  if (assembly) {
    const lineOf = lineReader((file) => (file === source.name ? text : readFileSync(file)));
    reporterFor(source.name, lineOf)(checkAssembly(assembly, lineOf, { ...mode, select }));
  } else {
    const report = reporterFor(source.name);
    await forEachCodeObject(source, { mcpu, decodes: true }, async (entry) => {
      const object = entry.open();
      await prepareDebugSections(object.elf, loadZstd);
      for (const findings of checkObject(object, { ...mode, select, index: entry.index })) report(findings);
    });
  }
  if (!matched) throw new InputError(`${source.name}: no kernel or function matches '${kernel}'`);
}
