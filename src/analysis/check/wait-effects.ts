// What an instruction does to the counters, by `isa/rules/counters.json`.
import { holds, type Membership, membership } from '../../codec/classes.ts';
import { counterModelOf, waitsOf } from '../../codec/counters.ts';
import type { Form } from '../../codec/form.ts';
import type { Machine } from '../../codec/machine.ts';
import { HIGH_HALF, LOW_HALF } from '../../flow/registers.ts';
import type { Words } from '../../model/bits.ts';
import { type Prepared, perOperation } from './per-operation.ts';
import { UseFilter } from './use-filter.ts';

/** An instruction's part in one queue. */
export interface Joining {
  readonly queue: number;
  /** The registers that are not to be touched until it is done. */
  readonly held: UseFilter | undefined;
  readonly holdsResult: boolean;
  /** Operations with the same turn, other than 0, write their results in order. */
  readonly turn: number;
  /** The condition under which the wait is needed, if it is not always. */
  readonly doubt: string | undefined;
  readonly toLds: boolean;
}

export interface WaitEffects {
  /** Pairs of a counter's index and the count that it waits for. */
  readonly waits: readonly number[];
  /** Whether it does nothing but wait, and guards no hazard. */
  readonly onlyWaits: boolean;
  readonly joins: readonly Joining[];
  /** A bit for each queue whose operations are done once this has issued. */
  readonly ends: number;
  readonly readsLds: boolean;
  /** The half of its data register that a memory instruction keeps to, and which operand that is. */
  readonly half: number;
  readonly dataOperand: number;
  readonly calls: boolean;
}

const MEMORY_OR_CONTROL = '!unit={VALU,MATRIX,SALU} | encoding=VINTERP';

function prepare(machine: Machine, form: Form): Prepared<WaitEffects> | undefined {
  const member = (selector: string | undefined): Membership => !!selector && membership(selector, machine, form);
  if (!member(MEMORY_OR_CONTROL)) return undefined;
  const { counters, queues } = counterModelOf(machine);
  const waits = waitsOf(machine, form);
  const candidates = queues.flatMap((spec, queue) => {
    if (!member(spec.is)) return [];
    const held = spec.holds === undefined ? undefined : new UseFilter(spec.holds, machine, form);
    const holdsResult = spec.holds?.startsWith('writes') === true;
    const turn = (spec.inTurn?.findIndex(member) ?? -1) + 1;
    const doubt = Object.entries(spec.doubtful ?? {}).find(([selector]) => member(selector))?.[1];
    const [plain, toLds] = [false, true].map((toLds) => ({ queue, held, holdsResult, turn, doubt, toLds }));
    return { is: member(spec.is), loadsToLds: member(spec.toLds), plain, toLds };
  });
  const readsLds = member('@readsLds');
  const ends = queues.reduce((bits, { endedBy }, queue) => (member(endedBy) ? bits | (1 << queue) : bits), 0);
  const half = member('@highHalfData') ? HIGH_HALF : member('@lowHalfData') ? LOW_HALF : 0;
  const dataOperand = form.operands.findIndex(({ spec }) => spec.role === 'vdst' || spec.role === 'vdata');
  const calls = form.traits.flow === 'call';
  if (waits.length + candidates.length + ends === 0 && !calls) return undefined;

  const effects = (words: Words): WaitEffects => ({
    waits: waits.flatMap(({ counter, count }) => [counters.indexOf(counter), count(words)]),
    onlyWaits: member('@onlyWaits') === true,
    joins: candidates.flatMap((each) =>
      holds(each.is, words) ? (holds(each.loadsToLds, words) ? each.toLds : each.plain) : [],
    ),
    ends,
    readsLds: holds(readsLds, words),
    half,
    dataOperand,
    calls,
  });
  if (waits.length > 0) return effects;
  const open = [readsLds, ...candidates.flatMap(({ is, loadsToLds }) => [is, loadsToLds])];
  return byAnswers(open, effects);
}

/** Facts that depend on an instruction's words only through some classes are made once for each set of answers. */
function byAnswers<Facts>(classes: readonly Membership[], create: (words: Words) => Facts): (words: Words) => Facts {
  const tests = classes.filter((each) => typeof each === 'function');
  const made: Facts[] = [];
  return (words) => {
    let answers = 0;
    for (const test of tests) answers = 2 * answers + Number(test(words));
    made[answers] ??= create(words);
    return made[answers];
  };
}

export const waitEffectsOf = perOperation(prepare);
