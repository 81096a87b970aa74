import { readFileSync } from 'node:fs';
import { setDescriptionLoader } from '../src/model/descriptions.ts';
import { setTableLoader } from '../src/model/tables.ts';

const FOLDER = `${import.meta.dirname}/../dist/tables`;

/** Gives code that runs straight from `src` the tables and descriptions of the last build. */
export function useBuiltData(): void {
  setTableLoader((name) => readFileSync(`${FOLDER}/${name}.bin`));
  setDescriptionLoader(() => readFileSync(`${FOLDER}/descriptions.txt`, 'latin1'));
}
