import type { DecodedCode } from '../../flow/decoded.ts';
import { READ, WRITTEN } from '../../flow/registers.ts';
import { type Fault, RELATED, type Severity } from './finding.ts';
import type { HazardRule } from './hazard-rules.ts';
import { sharedName } from './use-filter.ts';

/** What every generation's `s_nop` can give. */
const LONGEST_NOP = 8;

export interface Hit {
  readonly rule: HazardRule;
  readonly severity: Severity;
  readonly first: number;
  /** The registers of the first and of the second instruction that the rule is about; 0 where it names none. */
  readonly firstUse: number;
  readonly secondUse: number;
  readonly waits: number;
  readonly missing: number;
}

function nopsFor(states: number): string[] {
  const nops: string[] = [];
  for (let left = states; left > 0; left -= LONGEST_NOP) nops.push(`s_nop ${Math.min(left, LONGEST_NOP) - 1}`);
  return nops;
}

function doubtAbout({ xnack, severity, source }: HazardRule): string {
  if (xnack) return ', unless the target has xnack-';
  return severity === 'warning' && source.startsWith('LLVM') ? ", as LLVM has it; AMD's manual asks for none" : '';
}

export function describeHazard({ machine }: DecodedCode, index: number, hit: Hit): Fault {
  const { rule, severity, first, firstUse, secondUse, waits, missing } = hit;
  const fillers = rule.fix === undefined ? nopsFor(missing) : [rule.fix];
  const fix = rule.fix === 'v_nop' ? new Array<string>(missing).fill(rule.fix) : fillers;
  const access = secondUse & READ && firstUse & WRITTEN ? 'read' : 'overwritten';
  const subject = secondUse && firstUse ? `${sharedName(machine, firstUse, secondUse)} is ${access}` : 'this comes';
  const unit = rule.counts === undefined ? 'wait state' : 'vector ALU instruction';
  const lack =
    rule.waits === undefined
      ? `it needs ${fix[0]}`
      : `${missing} of ${waits} ${unit}${waits > 1 ? 's' : ''} ${missing > 1 ? 'are' : 'is'} missing`;
  const remedy = rule.waits !== undefined && rule.fix?.includes(' ') ? `, or ${rule.fix}` : '';
  return {
    rule: 'hazard',
    severity,
    index,
    related: first,
    hazard: rule.name,
    ...(rule.waits !== undefined && { missing }),
    fix: fix.join('\n'),
    message: `${subject} too soon after ${RELATED}; ${lack}${remedy}${doubtAbout(rule)} (${rule.name})`,
  };
}
