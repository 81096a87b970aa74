import { distinct, groupsOf } from '../base/group.ts';
import { counterModelOf, queuesOf } from '../codec/counters.ts';
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { implicitUses } from '../codec/usage.ts';
import { describeInstruction, hasDescriptions, type InstructionDescription } from '../describe/instructions.ts';
import { type MatrixLayout, matrixLayout } from '../describe/matrix-layout.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import type { Words } from '../model/bits.ts';
import { likeliest, namesOf, type Speaker } from './audience.ts';
import { instanceOf } from './instances.ts';
import { encoded } from './parsed-line.ts';
import type { Effects, InstructionExplanation, InstructionVariant } from './records.ts';
import { formInfo, mnemonicOf, type Row, rowsOf } from './rows.ts';

const SUFFIX = /_(e64_dpp|e32|e64|dpp|sdwa)$/;

export const withoutSuffix = (name: string): string => name.replace(SUFFIX, '');

export function descriptionOf({ table }: Machine, mnemonic: string): InstructionDescription | undefined {
  return hasDescriptions() ? describeInstruction(table.name, mnemonic) : undefined;
}

/** Of any of the forms: an atomic operation has one that returns a value and one that does not. */
export function effectsOf(machine: Machine, forms: readonly Form[], words?: Words): Effects {
  const uses = forms.flatMap((form) => implicitUses(machine, form, words ?? form.template()));
  const queues = groupsOf(
    forms.flatMap((form) => queuesOf(machine, form, words)),
    ({ counter }) => counter,
  );
  return {
    unit: forms[0].traits.unit ?? null,
    implicitReads: distinct(uses.filter(({ read }) => read).map(({ name }) => name)),
    implicitWrites: distinct(uses.filter(({ written }) => written).map(({ name }) => name)),
    counters: queues.map((same) => ({
      name: same[0].counter,
      wait:
        counterModelOf(machine)
          .counters.find(({ name }) => name === same[0].counter)
          ?.insert.replace('#', '0') ?? '',
      ordered: same.every(({ ordered }) => ordered),
    })),
  };
}

function once<T>(find: () => T): () => T {
  let found: [T] | undefined;
  return () => {
    found ??= [find()];
    return found[0];
  };
}

/** Meanings and layouts are worked out when they are read, as most readers want those of one variant at most. */
export function variantOf(machine: Machine, rows: readonly Row[], processors: readonly string[]): InstructionVariant {
  const mnemonic = rows[0].syntax.instruction;
  const description = descriptionOf(machine, mnemonic);
  const layout = once(() => matrixLayout(machine, rows[0].forms[0]));
  return {
    processors,
    target: machine.processor.name,
    mnemonic,
    name: machine.table.amdName(mnemonic),
    aliases: machine.table.aliasesOf(mnemonic),
    description: description?.summary ?? null,
    formula: description?.formula ?? null,
    ...effectsOf(machine, rows[0].forms),
    forms: rows.map((row) => {
      const instance = instanceOf(machine, row.forms[0]);
      const info = once(() => formInfo(row));
      return {
        ...row.syntax,
        get operandMeanings(): readonly PartMeaning[] {
          return info().operandMeanings;
        },
        get modifierMeanings(): readonly PartMeaning[] {
          return info().modifierMeanings;
        },
        example: instance ? encoded(instance.parsed, instance.text) : null,
      };
    }),
    get matrix(): MatrixLayout | null {
      return layout() ?? null;
    },
  };
}

/** The roles of the operands of its first form, read from the table so that no form is made. */
function rolesOf({ table }: Machine, mnemonic: string): string {
  const [index] = table.formsNamed(mnemonic);
  const parts = index === undefined ? [] : table.shapeOfForm(index).parts.map((part) => table.part(part));
  return parts.flatMap(({ role, type, options }) => (type || options.written !== undefined ? role : [])).join();
}

/** Who has the instruction, and as what. A later name also finds the earlier one, where the operands are the same. */
export function holdersOf(speakers: readonly Speaker[], name: string): { speaker: Speaker; mnemonic: string }[] {
  const direct = speakers.map(({ machine }) => mnemonicOf(machine, name));
  const others = distinct(
    speakers.flatMap(({ machine }, i) => {
      const own = direct[i];
      const names = own && direct.includes(undefined) ? [own, ...machine.table.aliasesOf(own)] : [];
      return names
        .filter((other) => other !== name)
        .map((other) => ({ other, roles: rolesOf(machine, own as string) }));
    }),
    ({ other, roles }) => other + roles,
  );
  return speakers.flatMap((speaker, i) => {
    const { machine } = speaker;
    const alike = direct[i]
      ? undefined
      : others.find(({ other, roles }) => mnemonicOf(machine, other) && rolesOf(machine, other) === roles);
    const mnemonic = direct[i] ?? (alike && mnemonicOf(machine, alike.other));
    return mnemonic ? { speaker, mnemonic } : [];
  });
}

/** Equal where an instruction is written alike and does the same, whatever its bits are. */
function likeness({ table, processor }: Machine, mnemonic: string): string {
  const shapes = distinct(
    Array.from(table.formsNamed(mnemonic), (index) => table.shapeOfForm(index)),
    ({ encoding }) => encoding,
  );
  const written = shapes.map(({ parts, traits, suffix }) => [
    suffix,
    traits.reads,
    traits.writes,
    parts
      .map((part) => table.part(part))
      .map(({ role, type, fields }) => [role, type, fields.value ? '' : Object.keys(fields)]),
  ]);
  return JSON.stringify([mnemonic, processor.architecture.generation, written]);
}

export function explainInstruction(speakers: readonly Speaker[], name: string): InstructionExplanation | undefined {
  const holders = holdersOf(speakers, withoutSuffix(name));
  const groups = groupsOf(holders, ({ speaker: { machine }, mnemonic }) =>
    holders.length > 1 ? likeness(machine, mnemonic) + descriptionOf(machine, mnemonic)?.summary : '',
  );
  const variants = groups.flatMap((group) => {
    const { speaker, mnemonic } = likeliest(group, (one) => one.speaker.machine.processor);
    const rows = rowsOf(speaker.machine, mnemonic);
    // The form that a suffix asks for comes first.
    const asked = ({ syntax }: Row): number =>
      Number(syntax.mnemonic.slice(mnemonic.length) === (SUFFIX.exec(name)?.[0] ?? ''));
    rows.sort((a, b) => asked(b) - asked(a));
    return rows.length ? variantOf(speaker.machine, rows, namesOf(group.map((one) => one.speaker))) : [];
  });
  return variants.length ? { kind: 'instruction', name, variants } : undefined;
}
