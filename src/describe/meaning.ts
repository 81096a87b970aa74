// The plain data in which operands and modifiers are explained. In all prose, backticks mark code.

export interface Fact {
  readonly label: string;
  readonly text: string;
}

export interface NamedValue {
  /** As it is written: `HW_REG_MODE`, `WORD_1`, `row_shl:1`. */
  readonly name: string;
  readonly meaning: string;
}

/** What an operand or modifier is for, and what can be written there. */
export interface PartMeaning {
  /** In the notation of the reference, without tags: `vsrc1`, `offset13s`. */
  readonly name: string;
  /** What the formulas of instructions call it: `src1`, `carry`. */
  readonly role: string;
  readonly category: 'operand' | 'modifier';
  readonly summary: string;
  /** The ways to write it: `v[N:N+1]`, `offset:N`. */
  readonly syntax: readonly string[];
  /** Register kinds, width, constants, range and default, as far as they apply. */
  readonly facts: readonly Fact[];
  /** The registers with names of their own that it can be. */
  readonly registers: readonly string[];
  readonly values: readonly NamedValue[];
}

/** What one operand or modifier says in a given instruction. */
export interface Reading {
  readonly text: string;
  /** For each lane, the lane that it reads; null where there is none. */
  readonly lanes?: readonly (number | null)[];
}

/** Leaves out the facts that have no text. */
export function factsFrom(texts: Readonly<Record<string, string | false | undefined>>): Fact[] {
  return Object.entries(texts).flatMap(([label, text]) => (text ? { label, text } : []));
}

export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** An entry of a table of words. What a user types must not find `constructor`. */
export function entryOf<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** It ends at a full stop before a capital or code. AMD's files sometimes leave out the space. */
export function firstSentence(text: string): string {
  return /^.*?\.(?= [A-Z`]|[A-Z][a-z]* [a-z]|$)/.exec(text)?.[0] ?? text;
}
