// The rules of `isa/rules/hazards.json`, and the part that each form plays in them. docs/check.md explains the fields.
import data from '../../../isa/rules/hazards.json' with { type: 'json' };
import { appliesTo, holds, type Membership, membership } from '../../codec/classes.ts';
import type { Form } from '../../codec/form.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import type { Words } from '../../model/bits.ts';
import type { Severity } from './finding.ts';
import { perOperation } from './per-operation.ts';
import { UseFilter } from './use-filter.ts';

/** Alternatives, each `SELECTOR` or `SELECTOR : REGISTERS`. */
type Pattern = string | readonly string[];

export interface HazardRule {
  readonly name: string;
  readonly on: string;
  readonly source: string;
  readonly first: Pattern;
  readonly second: Pattern;
  /** A number, one for each count of passes, or none if only `until` ends the hazard. */
  readonly waits?: number | Readonly<Record<string, number>>;
  readonly reach?: number;
  readonly counts?: string;
  readonly until?: Pattern;
  readonly untilSecond?: string;
  readonly replacedBy?: Pattern;
  readonly relation?: 'same' | 'shifted' | 'hwreg' | 'sameOpcode' | 'otherOpcode';
  readonly via?: readonly Pattern[];
  readonly viaWithin?: number;
  readonly armedBy?: Pattern;
  readonly once?: boolean;
  readonly unlessField?: string;
  readonly atCalls?: boolean;
  readonly fix?: string;
  readonly xnack?: boolean;
  readonly severity?: Severity;
}

/** One alternative of a pattern, for one form. */
export interface Side {
  readonly rule: number;
  readonly member: Membership;
  readonly filter: UseFilter | undefined;
}

/** A form's part in one rule, once the first instruction has been met. */
export interface Part {
  readonly second: readonly Side[];
  readonly until: readonly Side[];
  readonly replaces: readonly Side[];
  readonly via: readonly (readonly Side[])[];
  /** What it adds to the age of an entry. */
  readonly ages: number;
}

/** Ages from here up count the instructions of `untilSecond`. */
export const TALLY = 1 << 16;

export const hazardRulesOf: (machine: Machine) => readonly HazardRule[] = perMachine((machine) =>
  (data.rules as unknown as HazardRule[]).filter(({ on }) => {
    const [targets, wave] = on.split(' in wave');
    return appliesTo(targets, machine.processor) && (wave === undefined || machine.wave64 === (wave === '64'));
  }),
);

export const hazardNames = (): string[] => data.rules.map(({ name }) => name);

const NO_SIDES: readonly Side[] = [];

const alternatives = new Map<Pattern, readonly Alternative[]>();

interface Alternative {
  readonly selector: string;
  readonly registers: string | undefined;
}

function alternativesOf(pattern: Pattern): readonly Alternative[] {
  let known = alternatives.get(pattern);
  if (!known) {
    known = [pattern].flat().map((text) => {
      const [selector, registers] = text.split(' : ');
      return { selector, registers };
    });
    alternatives.set(pattern, known);
  }
  return known;
}

/** What a form is to the rules. Its part in each is worked out when an entry of that rule first meets it. */
export class Roles {
  readonly first: readonly Side[];
  readonly arms: readonly Side[];
  readonly isNop: boolean;
  private readonly parts: (Part | undefined)[];
  private passCounts: readonly { member: Membership; passes: number }[] | undefined;
  private readonly rules: readonly HazardRule[];
  private readonly machine: Machine;
  private readonly form: Form;

  constructor(machine: Machine, form: Form) {
    const rules = hazardRulesOf(machine);
    this.rules = rules;
    this.machine = machine;
    this.form = form;
    this.parts = rules.map(() => undefined);
    this.first = rules.reduce((found, { first }, rule) => this.sides(first, rule, found), NO_SIDES);
    this.arms = this.sides(rules.find(({ armedBy }) => armedBy)?.armedBy, 0);
    this.isNop = membership('@nop', machine, form) === true;
  }

  part(rule: number): Part {
    return this.parts[rule] ?? this.findPart(rule);
  }

  /** Of a matrix instruction. */
  passes(words: Words): number {
    const { machine, form } = this;
    this.passCounts ??= data.passes
      .filter(({ on }) => appliesTo(on, machine.processor))
      .map(({ is, passes }) => ({ member: membership(is, machine, form), passes }));
    return this.passCounts.find(({ member }) => holds(member, words))?.passes ?? 0;
  }

  private findPart(rule: number): Part {
    const { second, until, replacedBy, via = [], counts, untilSecond, waits, reach } = this.rules[rule];
    const is = (selector: string): boolean => membership(selector, this.machine, this.form) === true;
    const counted = (waits ?? reach) !== undefined && (counts === undefined || is(counts));
    this.parts[rule] = {
      second: this.sides(second, rule),
      until: this.sides(until, rule),
      replaces: this.sides(replacedBy, rule),
      via: via.map((step) => this.sides(step, rule)),
      ages: Number(counted) + (untilSecond && is(untilSecond) ? TALLY : 0),
    };
    return this.parts[rule];
  }

  /** Those of a pattern, after some that were `found` before. */
  private sides(pattern: Pattern | undefined, rule: number, found: readonly Side[] = NO_SIDES): readonly Side[] {
    if (pattern === undefined) return found;
    const all = alternativesOf(pattern);
    let sides = found;
    for (let i = 0; i < all.length; i++) {
      const { selector, registers } = all[i];
      const member = membership(selector, this.machine, this.form);
      if (!member) continue;
      const filter = registers === undefined ? undefined : new UseFilter(registers, this.machine, this.form);
      if (filter?.possible !== false) sides = sides.concat({ rule, member, filter });
    }
    return sides;
  }
}

/** A rule's bit in a mask. Rules may share one, which only costs time. */
export const bitOf = (rule: number): number => 1 << (rule % 28);
export const ARMS = 1 << 28;
export const CALLS = 1 << 29;

/** What an instruction may start. */
export interface Beginnings {
  readonly roles: Roles;
  /** Pairs of an index into `roles.first` and one into its uses, or -1 where the side names no registers. */
  readonly pairs: readonly number[];
  /** The bits of their rules, with `ARMS` and `CALLS`. */
  readonly mask: number;
  /** For each rule, a bit for each later step that it can be; -1 until that is asked. */
  readonly steps: Int8Array;
}

export const beginningsOf = perOperation((machine, form) => {
  const roles = new Roles(machine, form);
  return (_, uses): Beginnings => {
    const pairs: number[] = [];
    let mask = form.traits.flow === 'call' ? CALLS : 0;
    for (let side = 0; side < roles.first.length; side++) {
      const { rule, filter } = roles.first[side];
      for (let at = filter ? 0 : -1; at < (filter ? uses.length : 0); at++) {
        if (filter && !filter.takes(uses[at])) continue;
        pairs.push(side, at);
        mask |= bitOf(rule);
      }
    }
    if (roles.arms.some(({ filter }) => uses.some((use) => filter?.takes(use)))) mask |= ARMS;
    return { roles, pairs, mask, steps: new Int8Array(hazardRulesOf(machine).length).fill(-1) };
  };
});
