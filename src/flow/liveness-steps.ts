// What an instruction means for liveness: the registers that it needs and replaces, and the lane masks that it moves.
import rules from '../../isa/rules/liveness.json' with { type: 'json' };
import { isIn } from '../codec/classes.ts';
import type { Form } from '../codec/form.ts';
import type { DecodedCode } from './decoded.ts';
import { INDIRECT, type Operations } from './operations.ts';
import {
  DESTINATION,
  endOf,
  firstOf,
  HIGH_HALF,
  IMPLICIT,
  LOW_HALF,
  operandOf,
  READ,
  REGISTER_COUNT,
  registerNamed,
  WRITTEN,
} from './registers.ts';

// A mask is known by its first register, by the lane of a VGPR that it is spilled to, or as one of these.
export const NO_LANES = -1;
export const ALL_LANES = -2;
export const UNKNOWN_LANES = -3;

export type LaneLogic = keyof typeof rules.lanes;

/** `target` gets the lanes that `logic` makes of the `sources`. */
export interface MaskMove {
  readonly logic: LaneLogic;
  readonly target: number;
  readonly sources: readonly number[];
  /** In registers. */
  readonly width: number;
  /** Where the old `exec` goes. */
  readonly saved: number | undefined;
}

export interface Step {
  readonly reads: readonly number[];
  readonly writes: readonly number[];
  readonly move: MaskMove | undefined;
  /** It reads a VGPR in a lane that may be switched off. */
  readonly ignoresExec: boolean;
  /** A mask that it writes has only lanes that are switched on. */
  readonly isVector: boolean;
  /** It chooses a register at run time. */
  readonly isIndirect: boolean;
  readonly calls: boolean;
  /** The way out of a branch on which no lane is switched on. */
  readonly emptyEdge: 'taken' | 'next' | undefined;
}

const known = new WeakMap<Operations, Step[]>();

/** The step of each instruction. */
export function stepsOf(code: DecodedCode): Step[] {
  const steps = known.get(code.operations) ?? [];
  known.set(code.operations, steps);
  return Array.from(code.ids, (id, index) => (steps[id] ??= stepAt(code, index)));
}

function stepAt(code: DecodedCode, index: number): Step {
  const form = code.form(index);
  const is = (selector: string): boolean => form !== undefined && isIn(selector, code.machine, form, code.words(index));
  const uses = Array.from(code.uses(index));
  // Writing one half keeps the other, and has no need of its own.
  const keepsOtherHalf = (use: number): boolean =>
    (use & DESTINATION) !== 0 && (use & (LOW_HALF | HIGH_HALF)) !== 0 && !is(rules.readsOwnHalf);
  const unit = form?.traits.unit;
  const branches = form?.traits.flow === 'conditional';
  return {
    reads: uses.filter((use) => use & READ && !keepsOtherHalf(use)),
    writes: uses.filter((use) => use & WRITTEN),
    move: form && moveOf(code, index, form, is),
    ignoresExec: is(rules.readsLane),
    isVector: unit === 'VALU',
    isIndirect: (code.operations.flags[code.ids[index]] & INDIRECT) !== 0,
    calls: form?.traits.flow === 'call',
    emptyEdge: !branches
      ? undefined
      : is(rules.takenWithNoLanes)
        ? 'taken'
        : is(rules.passedWithNoLanes)
          ? 'next'
          : undefined,
  };
}

function moveOf(code: DecodedCode, index: number, form: Form, is: (selector: string) => boolean): MaskMove | undefined {
  const isScalar = form.traits.unit === 'SALU';
  if (!isScalar && !is(rules.readsLane) && !is(rules.writesLane)) return undefined;
  const useAt = (place: number): number | undefined =>
    code.uses(index).find((use) => !(use & IMPLICIT) && operandOf(use) === place);
  const textAt = (place: number): string => form.operands[place].print(code.words(index)) ?? '';
  const masks = form.operands.map((_, place) => {
    const use = useAt(place);
    return use === undefined ? ({ 0: NO_LANES, '-1': ALL_LANES }[textAt(place)] ?? UNKNOWN_LANES) : firstOf(use);
  });
  const written = useAt(0);
  if (written === undefined) return undefined;
  const [target, ...sources] = masks;
  const width = endOf(written) - firstOf(written);

  if (!isScalar) {
    const lane = Number(textAt(2));
    if (Number.isNaN(lane)) return undefined;
    const slot = (register: number): number => REGISTER_COUNT + 64 * register + (lane & 63);
    const [to, from] = is(rules.readsLane) ? [target, slot(sources[0])] : [slot(target), sources[0]];
    return { logic: 'copy', target: to, sources: [from], width, saved: undefined };
  }
  const logic = (Object.keys(rules.lanes) as LaneLogic[]).find((each) => is(rules.lanes[each]));
  if (!is(rules.savesExec)) return logic && { logic, target, sources, width, saved: undefined };
  const exec = registerNamed(code.machine, 'exec_lo');
  return {
    logic: logic ?? 'either',
    target: exec,
    sources: [logic ? sources[0] : UNKNOWN_LANES, exec],
    width,
    saved: target,
  };
}
