import type { KernelDetails } from '../../analysis/kernels/details.ts';
import { type UnitCounts, unitsIn } from '../../analysis/kernels/mix.ts';
import type { KernelRow } from '../../analysis/kernels/rows.ts';
import { hexDigits } from '../../base/hex.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { formatColumns } from '../columns.ts';

export function formatDetails({ name, demangled }: KernelRow, details: KernelDetails): string {
  const { descriptor, mix } = details;
  const argumentRows = details.arguments.map(({ offset, size, kind, addressSpace, type, name }) =>
    [offset, size, kind, addressSpace, type, name].map((cell) => terminalSafe(String(cell ?? '-'))),
  );
  const argumentTable = [['offset', 'size', 'kind', 'space', 'type', 'name'], ...argumentRows];
  const units = unitsIn(mix.units);
  const mixRow = (total: number, counts: UnitCounts, title: string): string[] =>
    [total, ...units.map((unit) => counts[unit] ?? 0), title].map(String);
  const mixTable = [
    ['all', ...units, 'where'],
    mixRow(mix.instructions, mix.units, 'whole kernel'),
    ...mix.loops.map((loop) =>
      mixRow(loop.instructions, loop.units, `loop at .L${hexDigits(loop.address)}, depth ${loop.depth}`),
    ),
  ];
  const fields = Object.entries(descriptor).map(([field, value]) => [field, String(value)]);
  return [
    `\n${terminalSafe(demangled)}\n${name === demangled ? '' : `${terminalSafe(name)}\n`}`,
    argumentRows.length > 0 ? `Arguments:\n${formatColumns(argumentTable, '  ', 2)}` : 'Arguments: none listed\n',
    `Descriptor:\n${formatColumns(fields, '  ')}`,
    `Instructions:\n${formatColumns(mixTable, '  ', units.length + 1)}`,
  ].join('\n');
}
