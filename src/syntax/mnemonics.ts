// From a mnemonic as it is written to the forms that it may stand for, or to why there are none.
import { nearest } from '../base/nearest.ts';
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { processorsAtHand, tableOf } from '../model/tables.ts';
import { Vcc } from '../operands/simple-operands.ts';
import { Candidate } from './candidate.ts';
import { processorList } from './processor-list.ts';

const SUFFIX = /_(e64_dpp|e32|e64|dpp|sdwa)$/;

function runsInMode({ traits }: Pick<Form, 'traits'>, { wave64, halves }: Machine): boolean {
  if (traits.wave !== undefined && (traits.wave === '64') !== wave64) return false;
  if (halves === undefined) return true;
  if (traits.spelling === 'whole') return traits.halvesOnly === undefined;
  return halves === 'always' || traits.spelling !== 'halves' || traits.anyMode !== undefined;
}

const knownOn = perMachine(() => new Map<string, Candidate[]>());

/** The candidates in the order to try them, or a message if there are none. */
export function candidatesFor(machine: Machine, written: string): Candidate[] | string {
  const candidates = knownOn(machine).get(written) ?? findCandidates(machine, written);
  if (typeof candidates !== 'string') knownOn(machine).set(written, candidates);
  return candidates;
}

/** Only the first of them, which fits most lines. The other forms, and their parts, need then never be made. */
export function firstCandidateFor(machine: Machine, written: string): Candidate[] | undefined {
  const known = knownOn(machine).get(written);
  if (known) return known;
  const { table } = machine;
  const [name, suffix] = split(written);
  for (const index of table.formsNamed(name)) {
    const shape = table.shapeOfForm(index);
    if (!runsInMode(shape, machine) || (suffix && table.encoding(shape.encoding).suffix !== suffix)) continue;
    return [new Candidate(machine, machine.form(index), false)];
  }
  return undefined;
}

function split(written: string): [name: string, suffix: string] {
  const text = written.toLowerCase();
  const suffix = SUFFIX.exec(text)?.[0] ?? '';
  return [text.slice(0, text.length - suffix.length), suffix];
}

function findCandidates(machine: Machine, written: string): Candidate[] | string {
  const [name, suffix] = split(written);
  const all = Array.from(machine.table.formsNamed(name), (index) => machine.form(index));
  if (all.length === 0) return unknownMnemonic(machine, name, suffix);
  const inMode = all.filter((form) => runsInMode(form, machine));
  if (inMode.length === 0) {
    return all[0].traits.wave ? `${name} runs only in wave${all[0].traits.wave}` : `${name} needs -mattr=+real-true16`;
  }
  const forms = inMode.filter((form) => !suffix || form.encoding.suffix === suffix);
  if (forms.length === 0) return `${name} has no ${suffix} encoding on ${machine.processor.name}`;
  const impliesVcc = ({ operands }: Form): boolean => operands.some((one) => one instanceof Vcc && one.has('optional'));
  return [
    ...forms.map((form) => new Candidate(machine, form, false)),
    ...forms.filter(impliesVcc).map((form) => new Candidate(machine, form, true)),
  ];
}

function unknownMnemonic({ processor, table }: Machine, name: string, suffix: string): string {
  if (table.target.secondOnly.includes(name)) return `${name} can only be the second instruction of a pair`;
  const others = processorsAtHand().filter((other) => tableOf(other).formsNamed(name).length > 0);
  if (others.length) return `${name} is not an instruction of ${processor.name}, but of ${processorList(others)}`;
  const guess = nearest(name, table.spellings());
  return `unknown instruction ${name}${suffix}${guess ? `; did you mean ${guess}${suffix}?` : ''}`;
}
