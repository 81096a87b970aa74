// Finds instructions that follow another more closely than the hardware allows.
import { holds } from '../../codec/classes.ts';
import type { Form } from '../../codec/form.ts';
import { type Blocks, LEAVES } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import { endOf, FIRST_VGPR, firstOf, HALVES, overlap, READ, WRITTEN } from '../../flow/registers.ts';
import { readField } from '../../model/bits.ts';
import { Arming } from './arming.ts';
import type { Fault, Severity } from './finding.ts';
import {
  ARMS,
  type Beginnings,
  beginningsOf,
  bitOf,
  CALLS,
  type HazardRule,
  hazardRulesOf,
  type Roles,
  type Side,
  TALLY,
} from './hazard-rules.ts';
import { describeHazard, type Hit } from './hazard-text.ts';
import { AGE, type Analysis, INDEX, KIND, Pending, STRIDE, solve, USE } from './pending.ts';
import { possibleRules } from './possible-rules.ts';

// An entry's kind is its rule, how many steps of `via` it has passed, and the wait states that it needs.
// Its age is the wait states that it has had. The marks are the armed SGPRs.
const RULE_MASK = 0xff;
const STEP = 1 << 8;
const WAITS_SHIFT = 10;
/** The flags that an entry keeps of a use. */
const KEPT = READ - 1 + READ + WRITTEN + HALVES;
const NO_MATCH = -1;
const LOOK_AHEAD = 5;
/** The bits of the operands of `s_nop` and `s_setreg` that hold the count and the register. */
const NOP_COUNT = 0xf;
const HWREG_ID = 0x3f;

export interface HazardOptions {
  /** Undefined for code that must run with it on or off. */
  readonly xnack: boolean | undefined;
}

class HazardAnalysis implements Analysis {
  readonly faults = new Map<number, Fault[]>();
  readonly severities: (Severity | undefined)[];
  private readonly blocks: Blocks;
  private readonly code: DecodedCode;
  private readonly rules: readonly HazardRule[];
  private readonly beginnings: readonly (Beginnings | undefined)[];
  private readonly activeMask: number;
  private block = 0;
  private readonly arming: Arming;
  private readonly returns: boolean;
  private hits: Hit[] = [];

  constructor(blocks: Blocks, { xnack }: HazardOptions) {
    const { code } = blocks;
    this.blocks = blocks;
    this.code = code;
    this.rules = hazardRulesOf(code.machine);
    this.beginnings = beginningsOf(code);
    this.returns = blocks.exits.includes(LEAVES);
    const replays = xnack !== false && code.machine.processor.xnack;
    const possible = possibleRules(code, this.beginnings, replays);
    this.severities = this.rules.map(({ severity = 'error' }, rule) => (possible[rule] ? severity : undefined));
    this.arming = new Arming(
      code,
      this.rules.filter((_, rule) => possible[rule]),
    );
    const always = CALLS | (this.arming.isNeeded ? ARMS : 0);
    this.activeMask = possible.reduce((mask, is, rule) => (is ? mask | bitOf(rule) : mask), always);
  }

  /** Code that returns was called, and its caller may have armed any register. */
  start(): Pending {
    const state = new Pending(this.arming.newMarks());
    if (this.returns) this.arming.forget(state.marks);
    return state;
  }

  joinMarks(known: number, arriving: number): number {
    return known | arriving;
  }

  run(block: number, state: Pending): void {
    const { ids } = this.code;
    const { beginnings, activeMask, arming } = this;
    const end = this.blocks.starts[block + 1];
    const leavesAt = this.blocks.exits[block] & LEAVES ? end - 1 : -1;
    this.block = block;
    if (this.faults.size > 0) this.faults.delete(block);
    for (let index = this.blocks.starts[block]; index < end; index++) {
      const own = beginnings[ids[index]];
      if (own === undefined) state.length = 0;
      else {
        if (state.length > 0) this.advance(state, index, own.roles, index === leavesAt || (own.mask & CALLS) !== 0);
        if (own.mask & activeMask || arming.once) this.begin(state, index, own);
      }
    }
  }

  private advance(state: Pending, index: number, roles: Roles, leaves: boolean): void {
    this.inspect(state, index, roles, leaves);
    if (this.hits.length > 0) this.settle(state, index);
    this.age(state, index, roles);
  }

  /** The first use that a side picks and that overlaps `within`, unless that is 0; or 0 if the side names none. */
  private match(sides: readonly Side[], index: number, within: number): number {
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    for (let i = 0; i < sides.length; i++) {
      const { member, filter } = sides[i];
      let found = filter ? NO_MATCH : 0;
      for (let at = useStarts[id]; filter && at < useStarts[id + 1] && found === NO_MATCH; at++) {
        if ((within === 0 || overlap(uses[at], within)) && filter.takes(uses[at])) found = uses[at];
      }
      if (found !== NO_MATCH && (member === true || holds(member, this.code.words(index)))) return found;
    }
    return NO_MATCH;
  }

  private inspect({ entries, length }: Pending, index: number, roles: Roles, leaves: boolean): void {
    for (let at = 0; at < length; at += STRIDE) {
      const kind = entries[at + KIND];
      const { second, via } = roles.part(kind & RULE_MASK);
      if ((second.length === 0 && !leaves) || (kind & (3 * STEP)) !== via.length * STEP) continue;
      const rule = this.rules[kind & RULE_MASK];
      const firstUse = entries[at + USE];
      const secondUse = this.match(second, index, firstUse);
      const first = entries[at + INDEX];
      const age = entries[at + AGE] % TALLY;
      const isHit =
        secondUse === NO_MATCH ? leaves && rule.atCalls : this.related(rule, first, firstUse, index, secondUse, age);
      if (!isHit) continue;
      const severity = secondUse === NO_MATCH ? 'warning' : (this.severities[kind & RULE_MASK] as Severity);
      const waits = kind >> WAITS_SHIFT;
      this.hits.push({
        rule,
        severity,
        first,
        firstUse,
        secondUse: Math.max(secondUse, 0),
        waits,
        missing: waits - age,
      });
    }
  }

  private related(rule: HazardRule, first: number, firstUse: number, index: number, use: number, age: number): boolean {
    const { code } = this;
    const form = code.form(index) as Form;
    if (rule.unlessField) {
      const field = form.modifiers.find(({ spec }) => spec.role === rule.unlessField)?.field ?? [];
      return readField(code.words(index), field) > age;
    }
    if (rule.viaWithin !== undefined) {
      const reads = (other: number): boolean => code.uses(index).some((each) => each & READ && overlap(each, other));
      const isOther = (each: number): boolean => firstOf(each) >= FIRST_VGPR && !overlap(each, firstUse);
      return code.uses(first).some((each) => each & WRITTEN && isOther(each) && reads(each));
    }
    switch (rule.relation) {
      case 'same':
      case 'shifted':
        return ((firstUse ^ use) % READ === 0) === (rule.relation === 'same');
      case 'sameOpcode':
      case 'otherOpcode':
        return (code.form(first)?.mnemonic === form.mnemonic) === (rule.relation === 'sameOpcode');
      case 'hwreg':
        return (code.words(first)[0] & HWREG_ID) === (code.words(index)[0] & HWREG_ID);
      default:
        return true;
    }
  }

  /** Reports the worst hit for each remedy, and goes on as if it had been applied. */
  private settle(state: Pending, index: number): void {
    const { entries } = state;
    const weight = ({ severity, missing }: Hit): number => missing + (severity === 'error' ? 2 * TALLY : 0);
    const hits = this.hits.sort((a, b) => weight(b) - weight(a));
    this.hits = [];
    const faults = this.faults.get(this.block) ?? [];
    this.faults.set(this.block, faults);
    for (const hit of hits) {
      const { rule, severity, missing } = hit;
      const worst = hits.find((each) => each.rule.fix === rule.fix) === hit;
      if (worst) faults.push(describeHazard(this.code, index, hit));
      for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
        const other = this.rules[entries[at + KIND] & RULE_MASK];
        const mended = worst && other.fix === rule.fix && (severity === 'error' || other.waits === undefined);
        const fills = rule.fix === undefined || rule.fix === 'v_nop';
        if (mended && fills) entries[at + AGE] += missing;
        else if (mended || (other === rule && entries[at + INDEX] === hit.first)) state.remove(at);
      }
    }
  }

  private age(state: Pending, index: number, roles: Roles): void {
    const { entries } = state;
    const extra = roles.isNop ? this.code.words(index)[0] & NOP_COUNT : 0;
    for (let at = state.length - STRIDE; at >= 0; at -= STRIDE) {
      const kind = entries[at + KIND];
      const use = entries[at + USE];
      const { ages, until, replaces, via } = roles.part(kind & RULE_MASK);
      const step = (kind / STEP) & 3;
      const within = step < via.length ? this.rules[kind & RULE_MASK].viaWithin : undefined;
      const age = entries[at + AGE] + (ages === 0 ? 0 : ages + extra);
      const replaced = replaces.length > 0 && this.replaces(this.match(replaces, index, use), use, kind);
      const ended =
        replaced ||
        age % TALLY >= (within ?? kind >> WAITS_SHIFT) ||
        age >= 2 * TALLY ||
        (until.length > 0 && this.match(until, index, 0) !== NO_MATCH);
      if (step < via.length && !replaced && this.match(via[step], index, 0) !== NO_MATCH) {
        const restarts = within !== undefined && step + 1 === via.length;
        if (restarts) state.add(kind + STEP, use, index, 0);
        else if (!ended) entries[at + KIND] += STEP;
      }
      if (ended) state.remove(at);
      else entries[at + AGE] = age;
    }
  }

  /** Once part of a range has a newer writer, nothing can use it as the same or a shifted whole. */
  private replaces(written: number, use: number, kind: number): boolean {
    const isWhole = firstOf(written) <= firstOf(use) && endOf(use) <= endOf(written);
    return written > 0 && (isWhole || this.rules[kind & RULE_MASK].relation !== undefined);
  }

  private begin(state: Pending, index: number, { roles, pairs, mask }: Beginnings): void {
    const { arming } = this;
    if (mask & CALLS) {
      state.length = 0;
      arming.forget(state.marks);
      return;
    }
    // An instruction's reads arm its own writes, unless they hold only once.
    const arms = (mask & this.activeMask & ARMS) !== 0;
    if (arms && !arming.once) arming.arm(state.marks, index, roles.arms);
    const { uses, useStarts } = this.code.operations;
    const start = useStarts[this.code.ids[index]];
    for (let i = 0; i < pairs.length; i += 2) {
      const side = roles.first[pairs[i]];
      if (this.severities[side.rule])
        this.enter(state, index, roles, side, pairs[i + 1] < 0 ? 0 : uses[start + pairs[i + 1]]);
    }
    if (arming.once) arming.disarm(state.marks, index);
    if (arms && arming.once) arming.arm(state.marks, index, roles.arms);
  }

  private enter(state: Pending, index: number, roles: Roles, { rule, member }: Side, use: number): void {
    if (this.rules[rule].armedBy && !this.arming.has(state.marks, use)) return;
    const { reach = TALLY, waits: given = reach } = this.rules[rule];
    const waits = typeof given === 'number' ? given : (given[roles.passes(this.code.words(index))] ?? 0);
    if (waits === 0 || this.lapses(rule, index, waits)) return;
    if (member !== true && !holds(member, this.code.words(index))) return;
    state.add(rule | (waits << WAITS_SHIFT), use & KEPT, index, 0);
  }

  /** Whether the forms of the next few instructions alone show that a hazard which begins here is over unmet. */
  private lapses(rule: number, index: number, waits: number): boolean {
    const end = Math.min(this.blocks.starts[this.block + 1] - 1, index + 1 + LOOK_AHEAD);
    for (let at = index + 1, left = waits; at < end; at++) {
      const next = this.beginnings[this.code.ids[at]];
      if (next === undefined || next.mask & CALLS) return false;
      const { second, via, until, ages } = next.roles.part(rule);
      if (second.length > 0 || via.length > 0) return false;
      left -= ages % TALLY;
      if (left <= 0 || (until.length > 0 && until[0].member === true && !until[0].filter)) return true;
    }
    return false;
  }
}

export function findHazards(blocks: Blocks, options: HazardOptions): Fault[] {
  const analysis = new HazardAnalysis(blocks, options);
  if (analysis.severities.some(Boolean)) solve(blocks, analysis);
  return [...analysis.faults.values()].flat();
}
