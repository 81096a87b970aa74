import { PROCESSORS } from '../../src/model/processors.ts';
import { FormBuilder, modifierRolesOf } from './forms.ts';
import { readDescription } from './layers.ts';
import { Signatures } from './signatures.ts';
import { writeTable } from './write-table.ts';

export const TABLE_NAMES: readonly string[] = [...new Set(PROCESSORS.map(({ isa }) => isa))];

/** The table of every instruction set that a processor names. */
export function compileTables(): Map<string, Uint8Array> {
  const signatures = new Signatures();
  const descriptions = TABLE_NAMES.map(readDescription);
  const modifierRoles = modifierRolesOf(descriptions);
  return new Map(
    descriptions.map((description, i) => {
      const forms = new FormBuilder(description, signatures, modifierRoles).build();
      return [TABLE_NAMES[i], writeTable(description, forms)];
    }),
  );
}
