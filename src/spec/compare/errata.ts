// Where one of AMD's files and our description of the same architecture disagree.

import { InputError } from '../../base/errors.ts';
import { hexDigits } from '../../base/hex.ts';
import { type Machine, machineFor } from '../../codec/machine.ts';
import { type Words, writeField } from '../../model/bits.ts';
import { processorsOf } from '../architectures.ts';
import type { SpecField } from '../data.ts';
import { builtInRecord } from '../decoder/built-in.ts';
import { bitsOf, halfOf, layoutOf } from '../decoder/layout.ts';
import { specOf } from '../from-table/spec-of.ts';
import { fits, knownErrorsOf } from '../known-errors.ts';
import type { InstructionEncoding, SpecModel, SpecOperand } from '../model.ts';
import { exampleOf } from './example.ts';
import { accessText } from './signature.ts';

export interface Erratum {
  /**
   * `missing`, `extra`: only we have the instruction, or only the file. `missing-form`, `extra-form`: the same for one
   * of its encodings. Otherwise what differs.
   */
  readonly kind:
    | 'missing'
    | 'extra'
    | 'missing-form'
    | 'extra-form'
    | 'name'
    | 'width'
    | 'access'
    | 'operand'
    | 'field'
    | 'identifier'
    | 'condition'
    | 'value';
  /** An instruction or an encoding, then the encoding or field that is meant. */
  readonly subject: string;
  readonly theirs: string;
  readonly ours: string;
  /** Words that show it, and their text by our description. */
  readonly example: readonly string[];
  readonly text: string;
  /** The entry of the list of known errors that accounts for it; null if none does. */
  readonly known: string | null;
}

/** A form, and the specification and built-in decoder that it goes with. */
interface PlacedForm {
  readonly form: InstructionEncoding;
  readonly spec: SpecModel;
  readonly machine: Machine;
}

type Report = (
  kind: Erratum['kind'],
  subject: string,
  theirs: string,
  ours: string,
  at: PlacedForm,
  words?: Words,
) => void;

const SOURCE_TYPE = 'OPR_SRC';

const placeOf = (form: InstructionEncoding): string =>
  `${form.encoding.name} ${form.opcode}${halfOf(form) ? ' Y' : ''}`;
const rangesText = (field: SpecField | undefined): string =>
  field?.ranges.map(({ offset, bits }) => `${offset + bits - 1}:${offset}`).join() ?? 'none';

/** The first form in each place. Those after it differ only in which sources are the literal. */
function byPlace(specs: readonly Omit<PlacedForm, 'form'>[]): Map<string, PlacedForm> {
  const places = new Map<string, PlacedForm>();
  for (const { spec, machine } of specs) {
    for (const form of spec.instructions.flatMap(({ encodings }) => encodings)) {
      if (!places.has(placeOf(form))) places.set(placeOf(form), { form, spec, machine });
    }
  }
  return places;
}

function compareOperands(theirs: InstructionEncoding, ours: PlacedForm, report: Report): void {
  const inFields = ({ operands }: InstructionEncoding): SpecOperand[] =>
    operands.filter(({ field }) => field && field.ranges[0]?.bits < 32);
  const startOf = ({ field }: SpecOperand): number | undefined => field?.ranges[0].offset;
  const [left, right] = [inFields(theirs), inFields(ours.form)];
  for (const start of new Set([...left, ...right].map(startOf))) {
    const [their, our] = [left, right].map((operands) => operands.filter((operand) => startOf(operand) === start));
    const subject = `${theirs.instruction.name} ${(their[0] ?? our[0]).fieldName}`;
    if (their.length === 0 || our.length === 0) {
      report('operand', subject, their.length ? 'an operand' : 'none', our.length ? 'an operand' : 'none', ours);
    } else if (!our[0].type?.isPartitioned && /GPR|SRC|SDST/.test(our[0].typeName)) {
      const [theirCount, ourCount] = [their, our].map(([{ bits }]) => Math.ceil(bits / 32));
      if (theirCount !== ourCount) report('width', subject, `${their[0].bits} bits`, `${our[0].bits} bits`, ours);
      const [theirAccess, ourAccess] = [their, our].map((all) =>
        accessText({ read: all.some(({ read }) => read), written: all.some(({ written }) => written) }),
      );
      if (theirAccess !== ourAccess) report('access', subject, theirAccess, ourAccess, ours);
    }
  }
}

function compareForms(
  theirs: ReadonlyMap<string, PlacedForm>,
  ours: ReadonlyMap<string, PlacedForm>,
  report: Report,
): void {
  const oneWay = (from: typeof theirs, to: typeof theirs, kind: 'missing' | 'extra'): void => {
    const shared = new Set([...from].filter(([place]) => to.has(place)).map(([, { form }]) => form.instruction.name));
    for (const [place, sourced] of from) {
      if (to.has(place)) continue;
      const { instruction, encoding } = sourced.form;
      const [their, our] = kind === 'missing' ? ['none', place] : [place, 'none'];
      if (shared.has(instruction.name))
        report(`${kind}-form`, `${instruction.name} ${encoding.name}`, their, our, sourced);
      else report(kind, instruction.name, their, our, sourced);
    }
  };
  oneWay(ours, theirs, 'missing');
  oneWay(theirs, ours, 'extra');
  for (const [place, { form }] of theirs) {
    const our = ours.get(place);
    if (!our) continue;
    const { name } = form.instruction;
    if (name !== our.form.instruction.name) report('name', name, name, our.form.instruction.name, our);
    // Other encodings repeat the operands of the main one.
    if (form.encoding === form.instruction.mainEncoding?.encoding || form.encoding.name === 'ENC_VOP3')
      compareOperands(form, our, report);
    if (!form.condition)
      report('condition', form.encoding.name, `${form.data.condition} is not defined`, 'always', our);
  }
}

function compareEncodings(spec: SpecModel, ours: ReadonlyMap<string, PlacedForm>, report: Report): void {
  const examples = new Map(
    [...ours.values()].map((sourced) => [sourced.form.encoding.name, sourced] as const).reverse(),
  );
  for (const their of spec.encodings) {
    const at = examples.get(their.name);
    if (!at) continue;
    const our = at.form.encoding;
    const names = their.conditions.map(({ name }) => name);
    if (new Set(names).size < names.length) report('condition', their.name, 'a name is repeated', 'one of each', at);
    if (their.bits !== our.bits) report('field', `${their.name} size`, `${their.bits} bits`, `${our.bits} bits`, at);
    const [theirFamily, ourFamily] = [their, our].map(
      (encoding) =>
        layoutOf(encoding)
          .families.map(({ value }) => hexDigits(value[0] >>> 0))
          .join() || 'none',
    );
    if (theirFamily !== ourFamily) report('identifier', their.name, theirFamily, ourFamily, at);
    // A field may have another name, as long as it has the same bits.
    for (const name of new Set([...their.fields, ...our.fields].map((field) => field.name))) {
      const [theirBits, ourBits] = [their, our].map((encoding) => rangesText(encoding.field(name)));
      const isThere = (fields: readonly SpecField[], bits: string): boolean =>
        bits === 'none' || fields.some((field) => rangesText(field) === bits);
      if (!isThere(our.fields, theirBits) || !isThere(their.fields, ourBits))
        report('field', `${their.name} ${name}`, theirBits, ourBits, at);
    }
  }
}

/** The names of registers and constants, as the first source of a move. */
function compareValues(spec: SpecModel, ours: ReadonlyMap<string, PlacedForm>, report: Report): void {
  const at = [...ours.values()].find(
    ({ form }) => form.encoding.name === 'ENC_VOP1' && form.operands[1]?.typeName === SOURCE_TYPE,
  );
  const source = at?.form.operands[1];
  for (const { name, value } of spec.operandType(SOURCE_TYPE)?.predefinedValues ?? []) {
    const our = source?.type?.nameOf(value) ?? 'none';
    if (!at || our === name.toLowerCase() || Number(our) === Number(name)) continue;
    const words = exampleOf(at.spec, at.form);
    writeField(words, bitsOf(source?.field), value);
    report('value', `${SOURCE_TYPE} ${value}`, name, our, at, words);
  }
}

/** Compares a file, as it is, with our description of all processors of its architecture. */
export function findErrata(spec: SpecModel): Erratum[] {
  const { name } = spec.architecture;
  const machines = processorsOf(name).map((processor) => machineFor(processor));
  if (machines.length === 0) throw new InputError(`there is no built-in description of ${name} to compare with`);
  const knownErrors = knownErrorsOf(name);
  const errata = new Map<string, Erratum>();
  const report: Report = (kind, subject, theirs, ours, at, words) => {
    if (errata.has(`${kind} ${subject}`)) return;
    const { words: example, text } = builtInRecord(at.machine, words ?? exampleOf(at.spec, at.form));
    const known = knownErrors.find(({ explains }) => explains?.[kind] && fits(subject, explains[kind]))?.id ?? null;
    errata.set(`${kind} ${subject}`, { kind, subject, theirs, ours, example, text, known });
  };
  const ours = byPlace(machines.map((machine) => ({ spec: specOf(machine), machine })));
  compareForms(byPlace([{ spec, machine: machines[0] }]), ours, report);
  compareEncodings(spec, ours, report);
  compareValues(spec, ours, report);
  return [...errata.values()];
}
