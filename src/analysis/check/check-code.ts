import type { Blocks } from '../../flow/blocks.ts';
import type { Kernel } from '../../object/functions.ts';
import type { Fault } from './finding.ts';
import { findHazards, type HazardOptions } from './hazards.ts';
import { findRegisterFaults } from './kernel-registers.ts';
import { findInvalid, findRunningOff, findStrayBranches } from './structure.ts';
import { findWaitFaults } from './waits.ts';

/** What is known of some code beyond its instructions. */
export interface Setting extends HazardOptions {
  readonly kernel: Kernel | undefined;
  /** Code that is in no function may be a piece of a larger program. */
  readonly isFunction: boolean;
  /** Whether an offset from its start lies in code of the same object. */
  isCode(offset: number): boolean;
  /** Gets the operations that each wait is for. */
  readonly covers?: Map<number, Set<number>> | undefined;
}

/** All faults of a function, in program order, and errors first. */
export function faultsOf(blocks: Blocks, setting: Setting): Fault[] {
  const { kernel, isFunction, isCode, covers } = setting;
  if (blocks.count === 0) return [];
  const faults = [
    findInvalid(blocks),
    findWaitFaults(blocks, kernel !== undefined, covers),
    findHazards(blocks, setting),
    kernel ? findRegisterFaults(blocks, kernel) : [],
    findStrayBranches(blocks, isCode),
    findRunningOff(blocks, isFunction ? 'error' : 'warning'),
  ].flat();
  return faults.sort((a, b) => a.index - b.index || Number(b.severity === 'error') - Number(a.severity === 'error'));
}
