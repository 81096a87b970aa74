// The columns of the kernel table.
import type { KernelRow } from '../../../src/analysis/kernels/rows.ts';
import type { FunctionRow } from '../../worker/files.ts';
import { functionName } from '../code.ts';
import { type Child, h } from '../dom.ts';
import { formatNumber } from '../format.ts';
import type { Column } from '../table.ts';

export const LIMITERS: Readonly<Record<KernelRow['limitedBy'], string>> = {
  vgprs: 'VGPRs',
  sgprs: 'SGPRs',
  lds: 'LDS',
  workgroupSize: 'workgroup',
  hardware: 'nothing',
};

export function occupancyMeter({ occupancy, maxOccupancy }: KernelRow): HTMLElement {
  const share = occupancy / maxOccupancy;
  const level = share > 0.6 ? 'high' : share > 0.3 ? 'middle' : 'low';
  const slots = Array.from({ length: maxOccupancy }, (_, slot) => h(`i.${slot < occupancy ? 'taken' : ''}`));
  return h(`span.meter.${level}`, slots);
}

/** `isBad` draws the eye to any value but 0. */
function count(
  title: string,
  hint: string,
  valueIn: (kernel: KernelRow) => number | null,
  classes = '',
  isBad = false,
): Column<FunctionRow> {
  const key = ({ kernel }: FunctionRow): number => (kernel && valueIn(kernel)) ?? -1;
  const cell = (row: FunctionRow): Child =>
    key(row) >= 0 && h(`span.${key(row) === 0 ? 'faint' : isBad ? 'caution' : ''}`, formatNumber(key(row)));
  return { title, hint, width: '68px', classes: `number.${classes}`, key, cell };
}

export const COLUMNS: readonly Column<FunctionRow>[] = [
  {
    title: 'Kernel',
    width: 'minmax(120px, 1fr)',
    key: ({ demangled }) => demangled.replace(/^void /, ''),
    cell: ({ demangled, kernel }) => [!kernel && h('span.chip', 'function'), functionName(demangled)],
  },
  count('VGPRs', 'Vector registers', ({ vgprs }) => vgprs),
  count('AGPRs', 'Accumulation registers', ({ agprs }) => agprs, 'minor'),
  count('SGPRs', 'Scalar registers', ({ sgprs }) => sgprs, 'minor'),
  count('LDS', 'Bytes for each workgroup', ({ lds }) => lds, 'minor'),
  count('Scratch', 'Bytes for each thread', ({ scratch }) => scratch, 'minor', true),
  count('Spills', 'Spilled registers', ({ vgprSpills, sgprSpills }) => vgprSpills + sgprSpills, 'minor', true),
  count('Wave', 'Threads in a wave', ({ wavefrontSize }) => wavefrontSize, 'minor'),
  {
    title: 'Code',
    hint: 'Bytes',
    width: '84px',
    classes: 'number.minor',
    key: ({ codeSize }) => codeSize,
    cell: ({ codeSize }) => formatNumber(codeSize),
  },
  {
    title: 'Occupancy',
    hint: 'Waves for each SIMD',
    width: '156px',
    classes: 'occupancy',
    key: ({ kernel }) => kernel?.occupancy ?? Number.POSITIVE_INFINITY,
    cell: ({ kernel }) =>
      kernel && [occupancyMeter(kernel), kernel.occupancy, h('span.dim', ` / ${kernel.maxOccupancy}`)],
  },
  {
    title: 'Limited by',
    width: '96px',
    classes: 'minor',
    key: ({ kernel }) => (kernel ? LIMITERS[kernel.limitedBy] : '~'),
    cell: ({ kernel }) =>
      kernel && (kernel.limitedBy === 'hardware' ? h('span.faint', '–') : LIMITERS[kernel.limitedBy]),
  },
];
