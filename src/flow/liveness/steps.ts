// What an instruction means for liveness, beyond its uses: above all, the lane masks that it moves.
import rules from '../../../isa/rules/liveness.json' with { type: 'json' };
import { membership } from '../../codec/classes.ts';
import type { Form } from '../../codec/form.ts';
import type { Machine } from '../../codec/machine.ts';
import type { DecodedCode } from '../decoded.ts';
import type { Operations } from '../operations.ts';
import { DESTINATION, endOf, firstOf, HALVES, READ, REGISTER_COUNT, registerNamed } from '../registers.ts';

// A mask is known by its first register, by the lane of a VGPR that it is spilled to, or as one of these.
export const NO_LANES = -1;
export const ALL_LANES = -2;
export const UNKNOWN_LANES = -3;

type LaneLogic = keyof typeof rules.lanes;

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

/** What all instructions of a form have in common. */
export interface Step {
  /** It reads a VGPR in a lane that may be switched off. */
  readonly readsLane: boolean;
  readonly writesLane: boolean;
  readonly readsOwnHalf: boolean;
  /** A mask that it writes has only lanes that are switched on. */
  readonly isVector: boolean;
  readonly calls: boolean;
  /** The way out of a branch on which no lane is switched on. */
  readonly emptyEdge: 'taken' | 'next' | undefined;
  readonly logic: LaneLogic | undefined;
  readonly savesExec: boolean;
}

/** Writing one half keeps the other, and has no need of its own. */
export function isNeeded(use: number, step: Step): boolean {
  return (use & READ) !== 0 && ((use & HALVES) === 0 || (use & DESTINATION) === 0 || step.readsOwnHalf);
}

/** By the number of an operation. */
export interface Steps {
  readonly steps: Step[];
  readonly moves: (MaskMove | undefined)[];
  /** The register after the highest that it uses. */
  readonly ends: number[];
}

const tables = new WeakMap<Operations, Steps>();
const stepsByForm = new Map<Form | undefined, Step>();

export function stepsOf({ operations }: DecodedCode): Steps {
  const table = tables.get(operations) ?? { steps: [], moves: [], ends: [] };
  tables.set(operations, table);
  const { steps, moves, ends } = table;
  const { machine, forms, uses, useStarts } = operations;
  for (let id = steps.length; id < operations.count; id++) {
    const step = stepsByForm.get(forms[id]) ?? newStep(machine, forms[id]);
    let end = 0;
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) end = Math.max(end, endOf(uses[at]));
    steps.push(step);
    moves.push(step.logic || step.savesExec ? moveOf(operations, id, step) : undefined);
    ends.push(end);
  }
  return table;
}

function newStep(machine: Machine, form: Form | undefined): Step {
  const is = (selector: string): boolean => form !== undefined && membership(selector, machine, form) === true;
  const [readsLane, writesLane] = [is(rules.readsLane), is(rules.writesLane)];
  const logic = (Object.keys(rules.lanes) as LaneLogic[]).find((each) => is(rules.lanes[each]));
  const step: Step = {
    readsLane,
    writesLane,
    readsOwnHalf: is(rules.readsOwnHalf),
    isVector: form?.traits.unit === 'VALU',
    calls: form?.traits.flow === 'call',
    emptyEdge: is(rules.takenWithNoLanes) ? 'taken' : is(rules.passedWithNoLanes) ? 'next' : undefined,
    logic: readsLane || writesLane ? 'copy' : logic,
    savesExec: is(rules.savesExec),
  };
  stepsByForm.set(form, step);
  return step;
}

function moveOf(operations: Operations, id: number, step: Step): MaskMove | undefined {
  const written = operations.useOfOperand(id, 0);
  if (written === undefined) return undefined;
  const { operands } = operations.forms[id] as Form;
  const textAt = (place: number): string => operands[place].print(operations.words(id)) ?? '';
  const target = firstOf(written);
  const width = endOf(written) - target;
  const sources: number[] = [];
  for (let place = 1; place < operands.length; place++) {
    const use = operations.useOfOperand(id, place);
    sources.push(use === undefined ? constantMask(textAt(place)) : firstOf(use));
  }

  const { logic = 'either' } = step;
  if (step.savesExec) {
    const exec = registerNamed(operations.machine, 'exec_lo');
    return { logic, target: exec, sources: [step.logic ? sources[0] : UNKNOWN_LANES, exec], width, saved: target };
  }
  if (!step.readsLane && !step.writesLane) return { logic, target, sources, width, saved: undefined };
  const lane = Number(textAt(2));
  if (Number.isNaN(lane)) return undefined;
  const slot = (register: number): number => REGISTER_COUNT + 64 * register + (lane & 63);
  const [to, from] = step.readsLane ? [target, slot(sources[0])] : [slot(target), sources[0]];
  return { logic, target: to, sources: [from], width, saved: undefined };
}

function constantMask(text: string): number {
  return text === '0' ? NO_LANES : text === '-1' ? ALL_LANES : UNKNOWN_LANES;
}
