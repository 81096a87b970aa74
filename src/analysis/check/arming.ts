// Some hazards exist only for SGPRs that an earlier instruction has armed, as a rule's `armedBy` says.
import type { DecodedCode } from '../../flow/decoded.ts';
import { endOf, firstOf, SCC, WRITTEN } from '../../flow/registers.ts';
import type { HazardRule, Side } from './hazard-rules.ts';

const WORDS = SCC / 32;
const EVEN_BITS = 0x55555555;

/** The bits of some SGPRs, in the word of the first. */
function bitsOf(use: number): number {
  return ((1 << (endOf(use) - firstOf(use))) - 1) << firstOf(use);
}

/** Keeps the armed SGPRs in the marks of a state. The rules of a processor that have `armedBy` all have the same. */
export class Arming {
  readonly isNeeded: boolean;
  /** Whether a write disarms a register. If not, whole pairs are armed, for good. */
  readonly once: boolean;
  private readonly code: DecodedCode;

  constructor(code: DecodedCode, rules: readonly HazardRule[]) {
    const rule = rules.find(({ armedBy }) => armedBy);
    this.code = code;
    this.isNeeded = rule !== undefined;
    this.once = rule?.once === true;
  }

  newMarks(): number[] {
    return this.isNeeded ? new Array(WORDS).fill(0) : [];
  }

  /** Other code has run, and may have armed any register for good. */
  forget(marks: number[]): void {
    marks.fill(this.once ? 0 : -1);
  }

  has(marks: readonly number[], use: number): boolean {
    return (marks[firstOf(use) >> 5] & bitsOf(use)) !== 0;
  }

  arm(marks: number[], index: number, sides: readonly Side[]): void {
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
      const use = uses[at];
      for (let i = 0; i < sides.length && firstOf(use) < SCC; i++) {
        if (!sides[i].filter?.takes(use)) continue;
        const bits = bitsOf(use);
        marks[firstOf(use) >> 5] |= this.once ? bits : bits | ((bits & EVEN_BITS) << 1) | ((bits >>> 1) & EVEN_BITS);
      }
    }
  }

  disarm(marks: number[], index: number): void {
    const { uses, useStarts } = this.code.operations;
    const id = this.code.ids[index];
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) {
      if (uses[at] & WRITTEN && firstOf(uses[at]) < SCC) marks[firstOf(uses[at]) >> 5] &= ~bitsOf(uses[at]);
    }
  }
}
