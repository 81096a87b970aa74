import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fromDeltas, toDeltas } from '../../src/model/table-deltas.ts';
import { TABLE_NAMES } from '../../tools/isa/compile.ts';

it.each(TABLE_NAMES)('the table %s comes back from its deltas', (name) => {
  const table = readFileSync(`dist/tables/${name}.bin`);
  expect(table.equals(toDeltas(table))).toBe(false);
  expect(table.equals(fromDeltas(toDeltas(table)))).toBe(true);
});
