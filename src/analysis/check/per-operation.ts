import type { Form } from '../../codec/form.ts';
import type { Machine } from '../../codec/machine.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import type { Operations } from '../../flow/operations.ts';
import type { Words } from '../../model/bits.ts';

/** What `prepare` gives for a form: how to get the facts of one of its instructions. */
export type Prepared<Facts> = (words: Words, uses: Int32Array) => Facts;

/** Works out facts once for each model among the operations. The result lists them by operation. */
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
      const uses = operations.uses.subarray(operations.useStarts[id], operations.useStarts[id + 1]);
      table.push(prepared?.(operations.words(id), uses));
    }
    return table;
  };
}
