import type { Form } from '../../codec/form.ts';
import type { Machine } from '../../codec/machine.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import type { Operations } from '../../flow/operations.ts';
import type { Words } from '../../model/bits.ts';

/** What `prepare` gives for a form: its facts, or how to get them from an instruction's words. */
export type Prepared<Facts> = Facts | ((words: Words) => Facts);

/** Works out facts once for each form, or each instruction that differs by more than its vector registers. The result lists them by operation. */
export function perOperation<Facts extends object>(
  prepare: (machine: Machine, form: Form) => Prepared<Facts> | undefined,
): (code: DecodedCode) => readonly (Facts | undefined)[] {
  const byForm = new Map<Form | undefined, Prepared<Facts> | null>([[undefined, null]]);
  const tables = new WeakMap<Operations, (Facts | undefined)[]>();
  return ({ operations, machine }) => {
    const table = tables.get(operations) ?? [];
    tables.set(operations, table);
    for (let id = table.length; id < operations.count; id++) {
      if (operations.models[id] !== id) {
        table.push(table[operations.models[id]]);
        continue;
      }
      const form = operations.forms[id];
      let prepared = byForm.get(form);
      if (prepared === undefined) {
        prepared = prepare(machine, form as Form) ?? null;
        byForm.set(form, prepared);
      }
      table.push(typeof prepared === 'function' ? prepared(operations.words(id)) : (prepared ?? undefined));
    }
    return table;
  };
}
