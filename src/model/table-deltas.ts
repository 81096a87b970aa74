// A table on its way to a browser. Its arrays hold columns of rising numbers, whose differences deflate far better.
import { SECTIONS } from './table.ts';

/** How many 16-bit numbers make a row, in the sections that have such columns. */
const ROW_LENGTHS: Partial<Record<(typeof SECTIONS)[number], number>> = {
  stringStarts: 2,
  buckets: 1,
  forms: 3,
  nameIndex: 2,
  formsByName: 1,
};

function* arraysOf(table: Uint8Array): Generator<[numbers: Uint16Array, rowLength: number]> {
  const header = new Int32Array(table.buffer, 0, SECTIONS.length + 1);
  let offset = header.byteLength;
  for (const [index, section] of SECTIONS.entries()) {
    const [size, rowLength] = [header[index + 1], ROW_LENGTHS[section]];
    if (rowLength) yield [new Uint16Array(table.buffer, offset, size / 2), rowLength];
    offset += (size + 3) & ~3;
  }
}

export function toDeltas(table: Uint8Array): Uint8Array {
  const deltas = new Uint8Array(table);
  for (const [numbers, rowLength] of arraysOf(deltas)) {
    for (let at = numbers.length - 1; at >= rowLength; at--) numbers[at] -= numbers[at - rowLength];
  }
  return deltas;
}

export function fromDeltas(deltas: Uint8Array): Uint8Array {
  const table = new Uint8Array(deltas);
  for (const [numbers, rowLength] of arraysOf(table)) {
    for (let at = rowLength; at < numbers.length; at++) numbers[at] += numbers[at - rowLength];
  }
  return table;
}
