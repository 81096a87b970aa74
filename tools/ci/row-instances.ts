// A line for every form of every row of a target, and for each modifier that a row lists.
import { distinct } from '../../src/base/group.ts';
import { type Machine, machineFor } from '../../src/codec/machine.ts';
import { PROCESSORS } from '../../src/model/processors.ts';
import { type Instance, instanceOf } from '../../src/reference/instances.ts';
import type { Row } from '../../src/reference/rows.ts';

export interface RowInstance {
  /** The row's mnemonic, with the encoding or the modifier that is tried. */
  readonly about: string;
  readonly instance: Instance | undefined;
}

/** One processor for each instruction set, in each of its wave sizes. */
export function everyMachine(): Machine[] {
  const processors = distinct(PROCESSORS, ({ isa }) => isa);
  return processors.flatMap((processor) =>
    processor.waveSizes.map((size) => machineFor(processor, { wave64: size === 64 })),
  );
}

export function instancesOf(machine: Machine, { syntax, forms, modifiers }: Row): RowInstance[] {
  const plain = forms.map((form) => ({
    about: `${syntax.mnemonic} in ${form.encoding.name}`,
    instance: instanceOf(machine, form),
  }));
  const modified = modifiers.map(({ name, uses }) => ({
    about: `${syntax.mnemonic} with ${name}`,
    instance: uses.reduce<Instance | undefined>(
      (found, { form, part }) => found ?? instanceOf(machine, form, part),
      undefined,
    ),
  }));
  // Most image instructions never have addresses enough for the longest lists.
  return [...plain.filter(({ instance }, i) => instance || !forms[i].encoding.name.includes('NSA')), ...modified];
}
