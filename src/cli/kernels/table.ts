import type { KernelDetails } from '../../analysis/kernels/details.ts';
import { type UnitCounts, unitsIn } from '../../analysis/kernels/mix.ts';
import type { KernelRow } from '../../analysis/kernels/rows.ts';
import { hexDigits } from '../../base/hex.ts';
import type { Output } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { formatColumns } from '../columns.ts';

const RESOURCES = { vgprs: 'VGPRs', sgprs: 'SGPRs', lds: 'LDS', workgroupSize: 'workgroup', hardware: '-' } as const;

type Cell = string | number;

function savings({ toGainWave, mismatched }: KernelRow): string {
  let text = '';
  for (const resource of ['lds', 'vgprs', 'sgprs'] as const) {
    if (!toGainWave?.[resource]) continue;
    const saving = `-${toGainWave[resource]} ${RESOURCES[resource]}`;
    text += (text && ' ') + (resource !== 'lds' && mismatched.includes(resource) ? `(${saving})` : saving);
  }
  return text || '-';
}

const FIGURES: Readonly<Record<string, (row: KernelRow) => Cell>> = {
  VGPRs: (row) => (row.mismatched.includes('vgprs') ? `${row.vgprs} (${row.allocatedVgprs})` : row.vgprs),
  AGPRs: (row) => row.agprs,
  SGPRs: (row) => (row.mismatched.includes('sgprs') ? `${row.sgprs} (${row.allocatedSgprs})` : (row.sgprs ?? '-')),
  LDS: (row) => `${row.lds}+${row.assumed.includes('dynamicLds') ? '?' : row.dynamicLds}`,
  scratch: (row) => `${row.scratch}${row.dynamicStack ? '+?' : ''}`,
  spills: ({ vgprSpills, sgprSpills }) => (vgprSpills + sgprSpills > 0 ? `${vgprSpills}v ${sgprSpills}s` : 0),
  wave: (row) => row.wavefrontSize,
  threads: (row) => row.workgroupSize ?? `<=${row.maxWorkgroupSize}`,
  code: (row) => row.codeSize,
  occupancy: (row) => `${row.occupancy}/${row.maxOccupancy}`,
};

const WORDS: Readonly<Record<string, (row: KernelRow) => string>> = {
  limit: (row) => RESOURCES[row.limitedBy],
  'gain a wave': savings,
  target: (row) => row.target,
};

/** Each is shown if a row needs it. */
const NOTES: readonly (readonly [(row: KernelRow) => boolean, string])[] = [
  [(row) => row.assumed.includes('dynamicLds'), 'LDS +?: no dynamic LDS is assumed; give it with --dynamic-lds'],
  [
    (row) => row.assumed.includes('workgroupSize'),
    'threads <=N: the size is left to the launch, and a favourable one is assumed; give it with --workgroup-size',
  ],
  [
    (row) => row.mismatched.length > 0,
    '( ): the registers that the descriptor allocates, used or not; occupancy goes by these',
  ],
  [(row) => row.dynamicStack, 'scratch +?: the stack grows at run time'],
];

/** A library has thousands of rows, and a column few different cells: each is padded once. */
function paddedColumn(title: string, cells: readonly Cell[], pad: 'padStart' | 'padEnd'): string[] {
  const distinct = [...new Set(cells), title];
  const width = distinct.reduce((widest: number, cell) => Math.max(widest, String(cell).length), 0);
  const padded = new Map(distinct.map((cell) => [cell, `${String(cell)[pad](width)}  `]));
  return [title, ...cells].map((cell) => padded.get(cell) as string);
}

export function writeTable(output: Output, rows: readonly KernelRow[]): void {
  const columns = [
    ...Object.entries(FIGURES).map(([title, cell]) => paddedColumn(title, rows.map(cell), 'padStart')),
    ...Object.entries(WORDS).map(([title, cell]) => paddedColumn(title, rows.map(cell), 'padEnd')),
  ];
  for (let line = 0; line <= rows.length; line++) {
    let text = '';
    for (const column of columns) text += column[line];
    output.text(`${text}${line === 0 ? 'kernel' : terminalSafe(rows[line - 1].demangled)}\n`);
  }
  const notes = NOTES.filter(([applies]) => rows.some(applies)).map(([, note]) => `${note}\n`);
  if (notes.length > 0) output.text(`\n${notes.join('')}`);
}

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
