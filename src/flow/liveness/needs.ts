import { MAX_SPILLED_MASKS } from '../../base/limits.ts';
import { INDIRECT, type Operations } from '../operations.ts';
import { endOf, FIRST_VGPR, firstOf, REGISTER_COUNT, registerNamed, SCC, WRITTEN } from '../registers.ts';
import { Parked } from './parked.ts';
import { addAll, addUse, BlockSets, emptySet, fillWith, type RegisterSet, removeUse } from './sets.ts';
import { isNeeded, type MaskMove, NO_LANES, type Steps, UNKNOWN_LANES } from './steps.ts';

/**
 * The registers whose values will be read, at a point that moves backwards through the code. A vector instruction
 * replaces a value only in the lanes that are switched on, so what the other lanes need is kept apart.
 */
export class Needs {
  /** Scalar registers, and VGPRs that are read whatever `exec` is. */
  readonly ofWave: RegisterSet;
  readonly ofActive: RegisterSet;
  parked: Parked;
  /** Whether the last step moved needs between lanes, and so changed more than the registers that it uses. */
  hasMoved = false;
  // The same three at the start of each block.
  private readonly waveBefore: BlockSets;
  private readonly activeBefore: BlockSets;
  private readonly parkedBefore: Parked[];
  private readonly noneParked: Parked;
  private spillSlots: Set<number> | undefined;
  private readonly operations: Operations;
  private readonly steps: Steps;
  private readonly exec: number;
  private readonly execWidth: number;

  constructor(operations: Operations, steps: Steps, blocks: number, words: number) {
    const { machine } = operations;
    this.operations = operations;
    this.steps = steps;
    this.ofWave = emptySet(words);
    this.ofActive = emptySet(words);
    this.parked = this.noneParked = new Parked(emptySet(words));
    this.waveBefore = new BlockSets(blocks, words);
    this.activeBefore = new BlockSets(blocks, words);
    this.parkedBefore = new Array(blocks).fill(this.noneParked);
    this.exec = registerNamed(machine, 'exec_lo');
    this.execWidth = machine.wave64 ? 2 : 1;
  }

  clear(): void {
    fillWith(this.ofWave, 0);
    fillWith(this.ofActive, 0);
    this.parked = this.noneParked;
  }

  includeSuccessor(block: number, hasActiveLanes: boolean): void {
    this.waveBefore.addTo(this.ofWave, block);
    if (hasActiveLanes) this.activeBefore.addTo(this.ofActive, block);
    this.parked = this.parked.joined(this.parkedBefore[block]);
  }

  /** Adds the needs to those at the start of a block, and returns whether any was new. */
  keepFor(block: number): boolean {
    const known = this.parkedBefore[block];
    this.parkedBefore[block] = known.joined(this.parked);
    const added = this.waveBefore.include(block, this.ofWave) | this.activeBefore.include(block, this.ofActive);
    return added !== 0 || this.parkedBefore[block] !== known;
  }

  /** Moves the point from after an instruction to before it. */
  stepBack(id: number, hasAllLanes: boolean): void {
    const { uses, useStarts, flags } = this.operations;
    const step = this.steps.steps[id];
    const move = this.steps.moves[id];
    const { ofWave, ofActive } = this;
    const start = useStarts[id];
    const end = useStarts[id + 1];
    this.hasMoved = false;
    if (move) this.undoMove(move);
    for (let at = start; at < end; at++) {
      const use = uses[at];
      if ((use & WRITTEN) === 0) continue;
      if (firstOf(use) < FIRST_VGPR) {
        if (!move && firstOf(use) < SCC) this.undoMaskWrite(use, step.isVector);
        removeUse(ofWave, use);
      } else if ((flags[id] & INDIRECT) === 0) {
        removeUse(ofWave, use);
        removeUse(ofActive, use);
        if (hasAllLanes) this.parked = this.parked.withoutRegisters(use);
      }
    }
    for (let at = start; at < end; at++) {
      const use = uses[at];
      if (!isNeeded(use, step)) continue;
      addUse(firstOf(use) < FIRST_VGPR ? ofWave : ofActive, use);
      if (step.readsLane) addUse(ofWave, use);
    }
  }

  handOver(registers: RegisterSet): void {
    addAll(this.ofWave, registers);
    this.hasMoved = true;
  }

  /** An instruction that is no mask logic writes scalar registers. */
  private undoMaskWrite(use: number, isVector: boolean): void {
    const { exec } = this;
    for (let mask = firstOf(use); mask < endOf(use); mask++) {
      const needs = mask === exec || mask === exec + 1 ? this.ofActive.slice() : this.take(mask);
      if (needs) this.give(isVector ? exec : UNKNOWN_LANES, needs);
    }
  }

  private undoMove(move: MaskMove): void {
    const { logic, target, sources, width, saved } = move;
    const { exec } = this;
    const ofSaved = saved === undefined ? undefined : this.take(saved);
    const isHalfOfExec = width < this.execWidth && (target === exec || target === exec + 1);
    const needs = isHalfOfExec ? this.ofActive.slice() : this.take(target);
    if (needs) this.giveToOrigins(move, needs);
    // The end of a loop's round: the lanes that are done wait from here on.
    const isEndOfRound = logic === 'without' && target === exec && sources[0] === exec;
    const leaving = isEndOfRound ? this.parked.under(sources[1]) : undefined;
    if (leaving) this.give(exec, leaving);
    if (ofSaved) this.give(exec, ofSaved);
  }

  /** Follows the lanes of a result to the sources that they come from. */
  private giveToOrigins({ logic, target, sources }: MaskMove, needs: RegisterSet): void {
    const { exec } = this;
    const takesAll = target === exec || logic === 'copy';
    if (logic === 'without') this.give(sources[0], needs);
    else if (logic === 'both') this.give(this.likeliestOf(sources, target), needs);
    // A mask that collects the lanes that leave a loop gets their needs where they are switched off.
    else if (!takesAll && logic === 'either' && sources.includes(target)) this.give(target, needs);
    else {
      const skipsExec = !takesAll && logic === 'differing';
      for (let i = 0; i < sources.length; i++) if (!skipsExec || sources[i] !== exec) this.give(sources[i], needs);
    }
  }

  /** Of masks that all hold some lanes, the one that is there to bring them back. */
  private likeliestOf(sources: readonly number[], target: number): number {
    if (sources.includes(this.exec)) return this.exec;
    if (sources.includes(target)) return target;
    return sources.find((mask) => this.parked.under(mask)) ?? sources.find((mask) => mask >= 0) ?? sources[0];
  }

  private take(mask: number): RegisterSet | undefined {
    const needs = mask === this.exec ? this.ofActive.slice() : this.parked.under(mask);
    if (!needs) return undefined;
    if (mask === this.exec) fillWith(this.ofActive, 0);
    else this.parked = this.parked.without(mask);
    this.hasMoved = true;
    return needs;
  }

  private give(mask: number, needs: RegisterSet): void {
    if (mask === this.exec) addAll(this.ofActive, needs);
    else if (mask !== NO_LANES) this.parked = this.parked.with(this.follows(mask) ? mask : UNKNOWN_LANES, needs);
    this.hasMoved = true;
  }

  /** What is needed under a mask that is not followed counts as live for longer than it is, which is safe. */
  private follows(mask: number): boolean {
    if (mask < REGISTER_COUNT) return mask >= 0;
    this.spillSlots ??= new Set();
    if (this.spillSlots.size < MAX_SPILLED_MASKS) this.spillSlots.add(mask);
    return this.spillSlots.has(mask);
  }
}
