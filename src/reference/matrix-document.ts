// Matrix layouts as tables.
import { distinct, groupsOf } from '../base/group.ts';
import { runsOf } from '../describe/lanes.ts';
import type { Matrix, MatrixElement, MatrixLayout } from '../describe/matrix-layout.ts';
import { counted } from '../describe/meaning.ts';
import { type Block, code, facts, paragraph, table } from './document.ts';

/** More groups of lanes than this are listed down the table, not across. */
const MOST_COLUMNS = 4;

const ascending = (numbers: readonly number[]): number[] => distinct(numbers).sort((a, b) => a - b);
const isPacked = ({ sparse }: MatrixLayout, { name }: Matrix): boolean => sparse && (name === 'A' || name === 'index');

function cellOf(layout: MatrixLayout, matrix: Matrix, elements: readonly MatrixElement[]): string {
  const blocks = groupsOf(elements, ({ block }) => String(block)).map((same) => {
    const columns = same.flatMap(({ column }) =>
      isPacked(layout, matrix) ? [0, 1, 2, 3].map((i) => column + i) : column,
    );
    const place = [same.map(({ row }) => row), columns]
      .map((numbers) => `[${runsOf(ascending(numbers), ',')}]`)
      .join('');
    return layout.blocks > 1 ? `${place}#${same[0].block}` : place;
  });
  return blocks.join(' ');
}

/** A row for each register, and a column for each group of lanes. */
function byRegister(layout: MatrixLayout, matrix: Matrix, title: string): Block[] {
  const groups = Array.from({ length: layout.waveSize / layout.n }, (_, i) => i * layout.n);
  const step = matrix.elements[0].bits === 64 ? 2 : matrix.type === 'fp6' ? 3 : 1;
  const starts = ascending(matrix.elements.map(({ register }) => register - (register % step)));
  const cells = starts.map(() => groups.map((): MatrixElement[] => []));
  for (const element of matrix.elements) {
    const row = cells[starts.indexOf(element.register - (element.register % step))];
    for (const lane of element.lanes) row[Math.floor(lane / layout.n)].push(element);
  }
  const header = [title, ...groups.map((first) => `lanes ${first}–${first + layout.n - 1}`)];
  const rows = cells.map((row, i) => [
    step > 1 ? `+${starts[i]}…${starts[i] + step - 1}` : `+${starts[i]}`,
    ...row.map((elements) => cellOf(layout, matrix, elements)),
  ]);
  if (groups.length <= MOST_COLUMNS) return table(header, rows);
  const [top, ...rest] = header.map((name, column) => [name, ...rows.map((row) => row[column])]);
  return table(top, rest);
}

/** A cell for each element. */
function byElement(layout: MatrixLayout, matrix: Matrix): Block[] {
  const cell = ({ register, bit, bits, lanes }: MatrixElement): string =>
    `v${bits === 64 ? `[${register}:${register + 1}]` : register}{${lanes.join(',')}}${bits < 32 ? `.[${bit + bits - 1}:${bit}]` : ''}`;
  return groupsOf(matrix.elements, ({ block }) => String(block)).flatMap((elements) => {
    const rows = groupsOf(elements, ({ row }) => String(row));
    const columns = rows[0].map(({ column }) =>
      isPacked(layout, matrix) ? `${column}–${column + 3}` : String(column),
    );
    const title = layout.blocks > 1 ? `${matrix.name}, block ${elements[0].block}` : matrix.name;
    return table(
      [title, ...columns],
      rows.map((row) => [String(row[0].row), ...row.map(cell)]),
    );
  });
}

/** `whole` names a matrix to show element by element, in place of the short tables of all. */
export function matrixBlocks(layout: MatrixLayout, whole?: string): Block[] {
  const { m, n, k, blocks, sparse, waveSize, matrices } = layout;
  const summary = facts([
    [
      'Shape',
      `M = ${m}, N = ${n}, K = ${k}${blocks > 1 ? `, in ${blocks} independent blocks` : ''}, in wave${waveSize}`,
    ],
    ...matrices.map(({ name, operand, rows, columns, type, registers }): [string, string] => [
      name,
      `${name === 'index' ? 'two positions for each four columns of A' : `${rows} × ${columns} of ${type}`}, in ${counted(registers, 'register')} of ${code(operand)}`,
    ]),
  ]);
  const packing = sparse ? ' Of each four columns of A, only the two that are not zero are stored.' : '';
  if (whole) {
    const wanted = whole.toLowerCase().replace(/^c$/, sparse ? 'd' : 'c');
    const legend = `Each cell is ${code('vREGISTER{LANE}.[BITS]')}, with registers counted from the operand's first.${packing}`;
    const chosen = matrices.filter(({ name }) => name.toLowerCase() === wanted);
    return [...summary, ...paragraph(legend), ...chosen.flatMap((matrix) => byElement(layout, matrix))];
  }
  const legend = `Each cell is [rows][columns]${blocks > 1 ? '#block' : ''}, and +0 is the operand's first register. In a group of lanes, each lane has the next row of A, or the next column of B, C and D. In a register, elements go from the low bits up.${packing}`;
  const [c, d] = matrices.slice(2).map((matrix) => byRegister(layout, matrix, sparse ? matrix.name : 'C, D'));
  const results =
    JSON.stringify(c) === JSON.stringify(d)
      ? d
      : matrices.slice(2).flatMap((matrix) => byRegister(layout, matrix, matrix.name));
  return [
    ...summary,
    ...paragraph(legend),
    ...matrices.slice(0, 2).flatMap((matrix) => byRegister(layout, matrix, matrix.name)),
    ...results,
  ];
}

/** The matrices whose elements can be asked for. A sparse product has its C in D. */
export function matrixNames({ sparse }: MatrixLayout): string[] {
  return ['A', 'B', 'C', 'D', ...(sparse ? ['index'] : [])];
}
