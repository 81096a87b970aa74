import { Names } from '../model/names.ts';
import type { Table } from '../model/table.ts';
import { RegisterFile } from './register-file.ts';

/** What operands and modifiers need to know of the target and its mode. */
export class Dialect {
  readonly table: Table;
  readonly wave64: boolean;
  readonly registers: RegisterFile;
  private readonly lists = new Map<string, Names>();

  constructor(table: Table, wave64: boolean) {
    this.table = table;
    this.wave64 = wave64;
    this.registers = new RegisterFile(table.target.settings, (list) => this.names(list));
  }

  names(list: string): Names {
    let names = this.lists.get(list);
    if (!names) {
      names = new Names(this.table.names(list));
      this.lists.set(list, names);
    }
    return names;
  }
}
