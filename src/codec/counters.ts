// The counters of outstanding memory operations: which instructions raise each, and which wait for it.
import model from '../../isa/rules/counters.json' with { type: 'json' };
import { type Field, fieldWidth, readField, type Words } from '../model/bits.ts';
import { appliesTo, holds, membership } from './classes.ts';
import type { Form } from './form.ts';
import { type Machine, perMachine } from './machine.ts';

interface CounterSpec {
  readonly name: string;
  readonly on: string;
  /** Whether a full counter is known to hold up the next operation until the oldest is done. */
  readonly stalls?: boolean;
  /** The instruction that waits for it, with `#` for the count. */
  readonly insert: string;
  /** For each class that waits for it, the usual mnemonic first: the name or the bits of the count, or 0. */
  readonly waits: Readonly<Record<string, string | 0>>;
}

export interface Counter extends CounterSpec {
  /** The largest count. */
  readonly most: number;
}

/** One kind of operation on one counter. docs/check.md explains the fields. */
export interface Queue {
  readonly name: string;
  readonly on: string;
  readonly counter: string;
  readonly is: string;
  /** Whether its operations complete in the order of their issue. If not, only a wait for 0 tells anything. */
  readonly ordered: boolean;
  readonly holds?: string;
  readonly heldWith?: string;
  readonly inTurn?: readonly string[];
  readonly toLds?: string;
  readonly doubtful?: Readonly<Record<string, string>>;
  readonly endedBy?: string;
  readonly alsoBy?: readonly string[];
}

export interface CounterModel {
  readonly counters: readonly Counter[];
  readonly queues: readonly Queue[];
}

function countField(form: Form, place: string | 0): Field {
  if (place === 0) return [];
  if (place.includes(':')) return place.split(':').map(Number);
  const parts = [...form.operands, ...form.modifiers];
  return parts.map(({ spec, field }) => (spec.role === place ? field : spec.fields[place])).find(Boolean) ?? [];
}

export const counterModelOf: (machine: Machine) => CounterModel = perMachine((machine) => {
  const applies = ({ on }: { readonly on: string }): boolean => appliesTo(on, machine.processor);
  const counters = (model.counters as unknown as CounterSpec[]).filter(applies).map((counter) => {
    const [mnemonic, place] = Object.entries(counter.waits)[0];
    const form = machine.form(machine.table.formsNamed(mnemonic)[0]);
    return { ...counter, most: 2 ** fieldWidth(countField(form, place)) - 1 };
  });
  return { counters, queues: (model.queues as unknown as Queue[]).filter(applies) };
});

/** The queues that an instruction joins, each with its counter. Without words, its modifiers are left out. */
export function queuesOf(machine: Machine, form: Form, words: Words = form.template()): Queue[] {
  return counterModelOf(machine).queues.filter(({ is }) => holds(membership(is, machine, form), words));
}

/** The counters that a form can wait for, each with how to read the count. */
export function waitsOf(machine: Machine, form: Form): { counter: Counter; count(words: Words): number }[] {
  return counterModelOf(machine).counters.flatMap((counter) => {
    const entry = Object.entries(counter.waits).find(([selector]) => membership(selector, machine, form));
    if (!entry) return [];
    const field = countField(form, entry[1]);
    return { counter, count: (words: Words) => readField(words, field) };
  });
}
