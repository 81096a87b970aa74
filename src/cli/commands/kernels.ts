import { type Budget, breachesOf } from '../../analysis/kernels/budget.ts';
import { type KernelDetails, kernelDetails } from '../../analysis/kernels/details.ts';
import { type KernelRow, kernelRowMaker } from '../../analysis/kernels/rows.ts';
import { InputError, UsageError } from '../../base/errors.ts';
import { groupBy } from '../../base/group.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import type { Mode } from '../../codec/machine.ts';
import { machinesOf } from '../../flow/machines.ts';
import { STDERR, writeText } from '../../node/stdio.ts';
import type { Entry } from '../../object/entry.ts';
import { kernelMetadata, readKernelFigures, readMetadata } from '../../object/metadata.ts';
import { selectorFor } from '../../object/select-names.ts';
import { CODE_FLAGS } from '../code-flags.ts';
import { defineCommand } from '../command.ts';
import { forEachCodeObject } from '../entries.ts';
import type { Options } from '../flags.ts';
import { onlyFile } from '../input.ts';
import { JsonArray } from '../json.ts';
import { formatDetails } from '../kernels/details.ts';
import { LAUNCH_FLAGS, launchesFor, readCount } from '../kernels/launch.ts';
import { writeTable } from '../kernels/table.ts';
import { EXIT, warn } from '../messages.ts';
import { openCode } from '../open-code.ts';
import { readMode } from '../target-flags.ts';
import { expectManyRecords } from '../warm-up.ts';

/** What each order puts first is the smallest of these. */
const ORDERS: Readonly<Record<string, (row: KernelRow) => number | string>> = {
  name: (row) => row.demangled,
  occupancy: (row) => row.occupancy,
  vgprs: (row) => -row.vgprs,
  agprs: (row) => -row.agprs,
  sgprs: (row) => -(row.sgprs ?? 0),
  lds: (row) => -row.lds - row.dynamicLds,
  scratch: (row) => -row.scratch,
  spills: (row) => -row.vgprSpills - row.sgprSpills,
  size: (row) => -row.codeSize,
};
const LIMITS: readonly KernelRow['limitedBy'][] = ['vgprs', 'sgprs', 'lds', 'workgroupSize', 'hardware'];

const FLAGS = {
  ...CODE_FLAGS,
  kernel: { value: 'PATTERN', help: 'Only these kernels: a name, part of one, or a name with *' },
  'limited-by': {
    value: 'WHAT',
    choices: LIMITS,
    help: `Only the kernels whose occupancy this limits: ${LIMITS.join(', ')}`,
  },
  sort: { value: 'KEY', choices: Object.keys(ORDERS), help: `The costliest first: ${Object.keys(ORDERS).join(', ')}` },
  top: { value: 'N', help: 'Only the first N rows' },
  details: { help: "Also each kernel's arguments, descriptor and instruction mix, which a single kernel always gets" },
  ...LAUNCH_FLAGS,
  'min-occupancy': { value: 'WAVES', help: 'Exit with 1 if a kernel has fewer waves per SIMD' },
  'max-vgprs': { value: 'N', help: 'Exit with 1 if a kernel uses more VGPRs' },
  'no-scratch': { help: 'Exit with 1 if a kernel uses scratch memory' },
  json: { help: 'Print an array of kernels' },
} as const;

interface Found {
  readonly row: KernelRow;
  readonly entry: Entry;
  /** Its place among the kernels of the entry. */
  readonly index: number;
  details?: KernelDetails;
}

function hasBudget(options: Options<typeof FLAGS>): boolean {
  return (options['min-occupancy'] ?? options['max-vgprs'] ?? options['no-scratch']) !== undefined;
}

export const run = defineCommand({
  name: 'kernels',
  usage: 'FILE [options]',
  about: `Shows the registers, LDS, scratch and occupancy (waves per SIMD) of each kernel in source, a code object, an
offload bundle or a host binary. Launch values come from the options, or from Triton's .json beside a .hsaco.`,
  flags: FLAGS,
  examples: [
    'librocsparse.so --mcpu gfx908 --sort occupancy --top 20',
    'kernel.hsaco --kernel gemm --dynamic-lds 16K --workgroup-size 256',
    'kernel.s --min-occupancy 4 --no-scratch',
  ],
  isGate: hasBudget,

  async run(options, operands, output) {
    expectManyRecords();
    const path = onlyFile(operands);
    const order = chosen('sort', options.sort, Object.keys(ORDERS));
    const limit = chosen('limited-by', options['limited-by'], LIMITS);
    const top = readCount('top', options.top);
    const budget: Budget = {
      minOccupancy: readCount('min-occupancy', options['min-occupancy']),
      maxVgprs: readCount('max-vgprs', options['max-vgprs']),
      noScratch: options['no-scratch'],
    };
    const mode = readMode(options);
    const found = (await findKernels(path, options)).filter(({ row }) => !limit || row.limitedBy === limit);
    if (order) found.sort((a, b) => compare(ORDERS[order](a.row), ORDERS[order](b.row)));
    const shown = found.slice(0, top);
    if (options.details || (found.length === 1 && !hasBudget(options))) await addDetails(shown, mode);

    if (options.json) {
      const json = new JsonArray(output);
      for (const { row, entry, details } of shown) json.add([{ object: entry.index, ...row, ...details }]);
      json.close();
    } else {
      writeTable(
        output,
        shown.map(({ row }) => row),
      );
      for (const { row, details } of shown) if (details) output.text(formatDetails(row, details));
    }
    output.flush();
    const rows = found.map(({ row }) => row);
    const tooSmall = rows.filter(({ workgroupSize, maxWorkgroupSize }) => (workgroupSize ?? 0) > maxWorkgroupSize);
    if (tooSmall.length > 0)
      warn(`${tooSmall.length} of the kernels were built for smaller workgroups than were given`);
    return reportBreaches(rows, budget) ? EXIT.failed : EXIT.fine;
  },
});

function compare(a: number | string, b: number | string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function chosen(flag: string, value: string | undefined, choices: readonly string[]): string | undefined {
  const choice = choices.find((each) => each.toLowerCase() === value?.toLowerCase());
  if (value !== undefined && !choice) throw new UsageError(`--${flag} takes ${choices.join(', ')}; not '${value}'`);
  return choice;
}

async function findKernels(path: string, options: Options<typeof FLAGS>): Promise<Found[]> {
  const launchOf = launchesFor(path, options);
  const select = options.kernel === undefined ? undefined : selectorFor(options.kernel);
  const { source } = await openCode(path, options);
  const found: Found[] = [];
  await forEachCodeObject(source, { mcpu: options.mcpu, decodes: true }, async (entry) => {
    const object = entry.open();
    const all = [...object.kernels.entries()];
    const kernels = select?.(all, ([, { name }]) => name) ?? all;
    if (kernels.length === 0) return;
    const rowOf = kernelRowMaker(object, await readKernelFigures(object));
    for (const [index, kernel] of kernels) found.push({ row: rowOf(kernel, launchOf(kernel)), entry, index });
  });
  if (found.length === 0) {
    if (select) throw new InputError(`${source.name}: no kernel matches '${options.kernel}'`);
    const problem = `${source.name}: there is no kernel with a descriptor in this file`;
    if (hasBudget(options)) throw new InputError(problem);
    warn(problem);
  }
  // A whole name in one object goes before part of a name in another.
  return select?.(found, ({ row }) => row.name) ?? found;
}

async function addDetails(found: readonly Found[], mode: Mode): Promise<void> {
  for (const [entry, group] of groupBy(found, (each) => each.entry)) {
    const object = entry.open();
    const { kernels } = object;
    const machineAt = machinesOf(object, mode);
    const metadataOf = kernelMetadata(await readMetadata(object));
    for (const each of group) {
      each.details = kernelDetails(object, machineAt, kernels[each.index], metadataOf(kernels[each.index]));
    }
  }
}

function reportBreaches(rows: readonly KernelRow[], budget: Budget): boolean {
  const lines = rows.flatMap((row) => {
    const breaches = breachesOf(row, budget);
    if (breaches.length === 0) return [];
    return `gfxisa: over budget: ${terminalSafe(row.demangled)} (${row.target}): ${breaches.join('; ')}\n`;
  });
  writeText(STDERR, lines.join(''));
  return lines.length > 0;
}
