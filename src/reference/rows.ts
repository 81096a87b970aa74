// The rows of the syntax reference. A row stands for all forms that a reader would take for one.
import { distinct, groupsOf } from '../base/group.ts';
import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import { type ModifierEntry, usableEntries } from '../describe/modifier-entries.ts';
import { modifierMeaning } from '../describe/modifier-meanings.ts';
import { operandMeaning } from '../describe/operand-meanings.ts';
import { FORM_STRIDE } from '../model/table.ts';
import type { Operand } from '../operands/part.ts';
import { familyOf, modifierName, operandName, operandTags, spellingOf } from './notation.ts';
import type { FormInfo, SyntaxRow } from './records.ts';

/** An operand or modifier of a row, with what stands there in each form that has it. */
export interface Place<Part> {
  readonly name: string;
  readonly tags: readonly string[];
  readonly uses: readonly { readonly form: Form; readonly part: Part }[];
}

export interface Row {
  readonly syntax: SyntaxRow;
  /** The one that shows the row best comes first. */
  readonly forms: readonly Form[];
  readonly operands: readonly Place<Operand>[];
  readonly modifiers: readonly Place<ModifierEntry>[];
}

/** Which instruction of a pair; empty for one that stands alone. */
type Half = 'X' | 'Y' | '';

const secondAt = ({ operands }: Form): number => operands.findIndex(({ spec }) => spec.kind === 'second');

export function operandsOfHalf(form: Form, half: Half): Operand[] {
  const at = secondAt(form);
  const operands = half === 'Y' ? form.operands.slice(at + 1) : form.operands.slice(0, at < 0 ? undefined : at);
  return operands.filter(({ spec }) => spec.kind !== 'earlyFormat');
}

/** Joins lists that are each in order, and that mostly agree, by their names. */
function merged<Part>(
  forms: readonly Form[],
  partsOf: (form: Form) => (readonly [string, Part])[],
): Place<Part>['uses'][] {
  const places: { key: string; uses: { form: Form; part: Part }[] }[] = [];
  for (const form of forms) {
    let next = 0;
    for (const [key, part] of partsOf(form)) {
      const at = places.findIndex((place) => place.key === key);
      if (at < 0) places.splice(next++, 0, { key, uses: [{ form, part }] });
      else {
        places[at].uses.push({ form, part });
        next = at + 1;
      }
    }
  }
  return places.map(({ uses }) => uses);
}

function rowOf(machine: Machine, instruction: string, forms: readonly Form[], half: Half): Row {
  const operands = merged(forms, (form) => operandsOfHalf(form, half).map((one) => [one.spec.role, one])).map(
    (uses) => {
      const [{ form, part }] = uses;
      const tags = [...(uses.length < forms.length ? ['opt'] : []), ...operandTags(part, instruction, form)];
      return { name: operandName(part, operandsOfHalf(form, half)), tags, uses };
    },
  );
  const modifiers = merged(forms, (form) =>
    usableEntries(form)
      .filter(({ modifier }) => modifier.spec.role.endsWith('Y') === (half === 'Y'))
      .map((entry) => [entry.name, entry]),
  ).map((uses) => ({
    name: modifierName(uses[0].part, uses[0].form),
    tags: [],
    uses,
  }));
  const syntax = {
    encoding: familyOf(forms[0]) + half,
    mnemonic: half ? instruction : spellingOf(machine, forms[0]),
    instruction,
    aliases: machine.table.aliasesOf(instruction),
    operands: operands.map(({ name, tags }) => [name, ...tags].join(':')),
    modifiers: modifiers.map(({ name }) => name),
  };
  return { syntax, forms, operands, modifiers };
}

const isPaired = ({ table }: Machine, index: number): boolean =>
  table.shapeOfForm(index).traits.rules?.includes('banks') ?? false;

/** For each instruction that can be the second of a pair, a form of each encoding that has it there. */
const secondHalves = /* @__PURE__ */ perMachine((machine) => {
  const { table } = machine;
  const found = new Map<string, Map<number, number>>();
  // An instruction that leads pairs has a form for each partner, and so more forms than almost any other.
  const leads = table.spellings().map((name) => table.formsNamed(name));
  for (const indexes of leads.filter((one) => one.length > 8 && isPaired(machine, one[0]))) {
    const encodings = new Set([...found.values()].flatMap((forms) => [...forms.keys()]));
    if ([indexes[0], indexes[indexes.length - 1]].every((index) => encodings.has(table.shapeOfForm(index).encoding)))
      continue;
    for (const index of indexes) {
      const { encoding, parts } = table.shapeOfForm(index);
      const name = parts.map((part) => table.part(part)).find(({ kind }) => kind === 'second')?.options.text as string;
      const forms = found.get(name) ?? new Map<number, number>();
      if (!forms.has(encoding)) found.set(name, forms.set(encoding, index));
    }
  }
  return found;
});

/** The name that the disassembler prints for a mnemonic or alias; undefined if the processor has neither. */
export function mnemonicOf({ table }: Pick<Machine, 'table'>, name: string): string | undefined {
  const [index] = table.formsNamed(name);
  if (index !== undefined) return table.string(table.forms[index * FORM_STRIDE]);
  return table.target.secondOnly.find((one) => one === name || table.aliasesOf(one).includes(name));
}

/** In the order in which the assembler tries them. */
export function rowsOf(machine: Machine, mnemonic: string): Row[] {
  const { table } = machine;
  const indexes = Array.from(table.formsNamed(mnemonic));
  const formsAt = (some: Iterable<number>): Form[] =>
    Array.from(some, (index) => machine.form(index)).filter(
      ({ traits }) => !traits.wave || (traits.wave === '64') === machine.wave64,
    );
  if (indexes.length === 0 || isPaired(machine, indexes[0])) {
    const firsts = formsAt(distinct(indexes, (index) => table.shapeOfForm(index).encoding));
    const seconds = formsAt(secondHalves(machine).get(mnemonic)?.values() ?? []);
    return [
      ...firsts.map((form) => rowOf(machine, mnemonic, [form], 'X')),
      ...seconds.map((form) => rowOf(machine, mnemonic, [form], 'Y')),
    ];
  }
  const shows = ({ traits, operands }: Form): number => {
    const halves = table.target.settings.printsHalves === 1 || traits.halvesOnly !== undefined;
    return 2 * operands.length + Number(traits.spelling === (halves ? 'halves' : 'whole'));
  };
  const keyOf = (form: Form): string =>
    `${familyOf(form)} ${form.encoding.suffix} ${form.modifiers.some(({ name }) => name === 'dpp8')}`;
  const forms = formsAt(indexes).filter((form) => form.mnemonic === mnemonic);
  return groupsOf(forms, keyOf).map((group) =>
    rowOf(
      machine,
      mnemonic,
      group.sort((a, b) => shows(b) - shows(a)),
      '',
    ),
  );
}

export function mnemonicsOf(machine: Machine): string[] {
  const { table } = machine;
  const names = [...table.spellings(), ...table.target.secondOnly];
  return distinct(names.filter((name) => mnemonicOf(machine, name) === name)).sort();
}

/** By encoding, then by mnemonic. */
export function allRows(machine: Machine): Row[] {
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return mnemonicsOf(machine)
    .flatMap((mnemonic) => rowsOf(machine, mnemonic))
    .sort(({ syntax: a }, { syntax: b }) => order(a.encoding, b.encoding) || order(a.mnemonic, b.mnemonic));
}

/** Under the first of some meanings: each list that it has been joined in, with the result. */
const unions = new WeakMap<PartMeaning, { meanings: readonly PartMeaning[]; union: PartMeaning }[]>();

/** What any of a place's forms takes. Equal lists give the same object. */
function joined(meanings: readonly PartMeaning[]): PartMeaning {
  const [first] = meanings;
  if (meanings.length === 1) return first;
  const known = unions.get(first) ?? [];
  const same = known.find(
    (one) => one.meanings.length === meanings.length && one.meanings.every((meaning, i) => meaning === meanings[i]),
  );
  if (same) return same.union;
  const union = unionOf(meanings);
  unions.set(first, [...known, { meanings, union }]);
  return union;
}

function unionOf(meanings: readonly PartMeaning[]): PartMeaning {
  const takesNumber = meanings.some(({ syntax }) => syntax.includes('N'));
  const facts = groupsOf(
    meanings.flatMap((one) => one.facts).filter(({ text }) => text !== 'none' || !takesNumber),
    ({ label }) => label,
  );
  return {
    ...meanings[0],
    syntax: distinct(meanings.flatMap((one) => one.syntax)),
    facts: facts.map((same) => ({ label: same[0].label, text: distinct(same.map(({ text }) => text)).join('; or ') })),
    registers: distinct(meanings.flatMap((one) => one.registers)),
    values: distinct(
      meanings.flatMap((one) => one.values),
      ({ name }) => name,
    ),
  };
}

export function formInfo({ syntax, operands, modifiers }: Row): FormInfo {
  return {
    ...syntax,
    operandMeanings: operands.map(({ name, uses }) =>
      joined(distinct(uses, ({ part }) => part).map(({ part, form }) => operandMeaning(part, name, form))),
    ),
    modifierMeanings: modifiers.map(({ name, uses }) =>
      joined(distinct(uses, ({ part }) => part.modifier).map(({ part, form }) => modifierMeaning(part, name, form))),
    ),
  };
}

/** `v_add_f32_e64 vdst, src0:m, src1:m clamp omod`. */
export function rowText({ mnemonic, operands, modifiers }: SyntaxRow): string {
  return [mnemonic, operands.join(', '), ...modifiers].filter(Boolean).join(' ');
}
