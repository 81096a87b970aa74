import { readFileSync } from 'node:fs';
import { setTableLoader } from '../model/tables.ts';

/** From here on, a table is read from the package's folder when it is first needed. */
export function loadTablesFromDisk(): void {
  setTableLoader((name) => readFileSync(`${import.meta.dirname}/../tables/${name}.bin`));
}
