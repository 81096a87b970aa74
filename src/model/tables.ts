import { PROCESSORS, type Processor } from './processors.ts';
import { Table } from './table.ts';

const tables = new Map<string, Table>();
let loader: ((name: string) => Uint8Array) | undefined;

export function registerTable(name: string, bytes: Uint8Array): void {
  if (!tables.has(name)) tables.set(name, new Table(name, bytes));
}

/** Lets every table be loaded on first use, where the platform can read files at once. */
export function setTableLoader(load: (name: string) => Uint8Array): void {
  loader = load;
}

export function hasTable(name: string): boolean {
  return loader !== undefined || tables.has(name);
}

export function tableOf(processor: Processor): Table {
  const { isa, name } = processor;
  if (!hasTable(isa)) {
    throw new Error(`${name} is not loaded: import 'gfxisa/targets/${name}', or await loadTarget('${name}')`);
  }
  if (loader && !tables.has(isa)) registerTable(isa, loader(isa));
  return tables.get(isa) as Table;
}

/** The real processors whose tables are at hand, for messages that point to another one. */
export function processorsAtHand(): Processor[] {
  return PROCESSORS.filter(({ isa, name, generic }) => name !== generic && hasTable(isa));
}
