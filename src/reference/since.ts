// What one processor adds to another, or writes differently.
import { type Machine, machineFor } from '../codec/machine.ts';
import type { Processor } from '../model/processors.ts';
import { allRows, formInfo, mnemonicOf, type Row, rowsOf, rowText } from './rows.ts';

/** The base is in the same wave size where it can be, so that lane masks do not count as a change. */
export function machinesFor(
  target: Processor,
  base: Processor | undefined,
  wave64: boolean | undefined,
): [Machine, Machine | undefined] {
  const machine = machineFor(target, { wave64 });
  const shared = base?.waveSizes.includes(machine.wave64 ? 64 : 32) ? machine.wave64 : undefined;
  return [machine, base && machineFor(base, { wave64: shared })];
}

/** What a writer of source would notice. Opcodes and the target's lists of names are no part of a row. */
function signatureOf(row: Row): string {
  const { operandMeanings, modifierMeanings, ...syntax } = formInfo(row);
  const takes = [...operandMeanings, ...modifierMeanings].map(({ syntax: spellings, facts }) => [
    spellings,
    facts.filter(({ label }) => label !== 'Access'),
  ]);
  return JSON.stringify([rowText(syntax), takes]);
}

export function rowsSince(machine: Machine, base: Machine | undefined): Row[] {
  if (!base) return allRows(machine);
  return allRows(machine).flatMap((row) => {
    const { instruction, mnemonic, encoding } = row.syntax;
    const earlier = mnemonicOf(base, instruction) === instruction ? rowsOf(base, instruction) : [];
    const alike = earlier.filter(({ syntax }) => syntax.mnemonic === mnemonic && syntax.encoding === encoding);
    const signature = alike.length ? signatureOf(row) : '';
    if (alike.some((one) => signatureOf(one) === signature)) return [];
    return { ...row, syntax: { ...row.syntax, change: alike.length ? 'changed' : 'added' } };
  });
}

/** The rows of the base that the processor has under no name. */
export function droppedSince(machine: Machine, base: Machine): string[] {
  const dropped = allRows(base).flatMap(({ syntax: { instruction, mnemonic }, forms: [{ encoding }] }) => {
    const name = mnemonicOf(machine, instruction);
    if (name === undefined) return instruction;
    const extended = /dpp|sdwa/.test(encoding.suffix);
    return extended && !rowsOf(machine, name).some(({ forms }) => forms[0].encoding.suffix === encoding.suffix)
      ? mnemonic
      : [];
  });
  return [...new Set(dropped)].sort();
}
