import type { KernelRow } from '../../analysis/kernels/rows.ts';
import type { Output } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';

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

const GAP = 2;
const SPACE = 32;

interface Column {
  /** The title, and one for each row. */
  readonly cells: readonly string[];
  readonly width: number;
  readonly isFigure: boolean;
}

function columnOf(title: string, cellOf: (row: KernelRow) => Cell, rows: readonly KernelRow[]): Column {
  const cells = [title];
  let width = title.length;
  for (let index = 0; index < rows.length; index++) {
    const cell = `${cellOf(rows[index])}`;
    cells.push(cell);
    if (cell.length > width) width = cell.length;
  }
  return { cells, width, isFigure: title in FIGURES };
}

/** Figures are set flush right. A library has thousands of rows, so the cells go straight into blank room. */
function writeCells(output: Output, columns: readonly Column[], line: number, lineWidth: number): void {
  output.reserve(lineWidth);
  let start = output.position;
  output.bytes.fill(SPACE, start, start + lineWidth);
  for (let index = 0; index < columns.length; index++) {
    const { cells, width, isFigure } = columns[index];
    output.position = isFigure ? start + width - cells[line].length : start;
    output.ascii(cells[line]);
    start += width + GAP;
  }
  output.position = start;
}

export function writeTable(output: Output, rows: readonly KernelRow[]): void {
  const columns = Object.entries({ ...FIGURES, ...WORDS }).map(([title, cellOf]) => columnOf(title, cellOf, rows));
  const lineWidth = columns.reduce((sum, { width }) => sum + width + GAP, 0);
  for (let line = 0; line <= rows.length; line++) {
    writeCells(output, columns, line, lineWidth);
    output.text(line === 0 ? 'kernel' : terminalSafe(rows[line - 1].demangled));
    output.ascii('\n');
  }
  const notes = NOTES.filter(([applies]) => rows.some(applies)).map(([, note]) => `${note}\n`);
  if (notes.length > 0) output.text(`\n${notes.join('')}`);
}
