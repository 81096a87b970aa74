import { readFileSync } from 'node:fs';
import { setDescriptionLoader } from '../model/descriptions.ts';
import { setTableLoader } from '../model/tables.ts';

/** From here on, the tables and descriptions are read from the package's folder when first needed. */
export function loadTablesFromDisk(): void {
  setTableLoader((name) => readFileSync(`${import.meta.dirname}/../tables/${name}.bin`));
  setDescriptionLoader(() => readFileSync(`${import.meta.dirname}/../tables/descriptions.txt`, 'latin1'));
}
