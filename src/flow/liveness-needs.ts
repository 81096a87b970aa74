import { addAll, addUse, covers, type RegisterSet, removeUse, union } from './liveness-sets.ts';
import { type MaskMove, NO_LANES, type Step, UNKNOWN_LANES } from './liveness-steps.ts';
import { endOf, FIRST_VGPR, firstOf, SCC } from './registers.ts';

/** Where `exec` is among the registers, and how many of them it takes. */
export interface Exec {
  readonly first: number;
  readonly width: number;
}

/**
 * The registers whose values will be read, at one point of the code. A vector instruction replaces a value only in the
 * lanes that are switched on, so what the other lanes need is kept apart, under the mask that will bring them back.
 */
export class Needs {
  /** Scalar registers, and VGPRs that are read whatever `exec` is. */
  readonly ofWave: RegisterSet;
  readonly ofActive: RegisterSet;
  /** These sets are shared between points, and never changed. */
  readonly #parked = new Map<number, RegisterSet>();
  #allParked: RegisterSet | undefined;
  readonly #exec: Exec;

  constructor(words: number, exec: Exec) {
    this.ofWave = new Int32Array(words);
    this.ofActive = new Int32Array(words);
    this.#exec = exec;
  }

  get ofParked(): RegisterSet {
    this.#allParked ??= [...this.#parked.values()].reduce(addAll, new Int32Array(this.ofWave.length));
    return this.#allParked;
  }

  /** Adds the needs of a later point, and returns whether any was new. */
  include(later: Needs, hasActiveLanes = true): boolean {
    let grows = !covers(this.ofWave, later.ofWave) || (hasActiveLanes && !covers(this.ofActive, later.ofActive));
    addAll(this.ofWave, later.ofWave);
    if (hasActiveLanes) addAll(this.ofActive, later.ofActive);
    for (const [mask, set] of later.#parked) {
      const before = this.#parked.get(mask);
      this.#give(mask, set);
      grows ||= this.#parked.get(mask) !== before;
    }
    return grows;
  }

  /** Moves the point from after an instruction to before it. */
  stepBack(step: Step, hasAllLanes: boolean, handedOver: RegisterSet | undefined): void {
    const { move, writes, reads } = step;
    if (move) this.#undoMove(move);
    for (const use of writes) {
      const isVector = firstOf(use) >= FIRST_VGPR;
      if (!isVector && !move) this.#undoMaskWrite(use, step.isVector);
      if (isVector && step.isIndirect) continue;
      removeUse(this.ofWave, use);
      removeUse(this.ofActive, use);
      if (isVector && hasAllLanes && this.#parked.size > 0) this.#replaceInAllLanes(use);
    }
    for (const use of reads) {
      const isVector = firstOf(use) >= FIRST_VGPR;
      if (isVector) addUse(this.ofActive, use);
      if (!isVector || step.ignoresExec) addUse(this.ofWave, use);
    }
    if (handedOver) addAll(this.ofWave, handedOver);
  }

  #replaceInAllLanes(use: number): void {
    const rest = this.ofParked.slice();
    removeUse(rest, use);
    if (covers(rest, this.ofParked)) return;
    for (const [mask, set] of this.#parked) {
      const kept = set.map((word, index) => word & rest[index]);
      if (kept.some(Boolean)) this.#parked.set(mask, kept);
      else this.#parked.delete(mask);
    }
    this.#allParked = rest;
  }

  /** An instruction that is no mask logic writes scalar registers. */
  #undoMaskWrite(use: number, isVector: boolean): void {
    const { first: exec } = this.#exec;
    if (this.#parked.size === 0 && firstOf(use) !== exec && firstOf(use) !== exec + 1) return;
    for (let mask = firstOf(use); mask < Math.min(endOf(use), SCC); mask++) {
      const needs = mask === exec || mask === exec + 1 ? this.ofActive.slice() : this.#take(mask);
      if (needs) this.#give(isVector ? exec : UNKNOWN_LANES, needs);
    }
  }

  #undoMove({ logic, target, sources, width, saved }: MaskMove): void {
    const { first: exec } = this.#exec;
    const ofSaved = saved === undefined ? undefined : this.#take(saved);
    const isHalfOfExec = width < this.#exec.width && (target === exec || target === exec + 1);
    const needs = isHalfOfExec ? this.ofActive.slice() : this.#take(target);
    if (needs) for (const origin of this.#originsOf(logic, target, sources)) this.#give(origin, needs);
    // The end of a loop's round: the lanes that are done wait from here on.
    const leaving = logic === 'without' && target === exec && sources[0] === exec && this.#parked.get(sources[1]);
    if (leaving) this.#give(exec, leaving);
    if (ofSaved) this.#give(exec, ofSaved);
  }

  /** The sources that the lanes of the result are followed to. */
  #originsOf(logic: MaskMove['logic'], target: number, sources: readonly number[]): readonly number[] {
    const { first: exec } = this.#exec;
    if (logic === 'without') return [sources[0]];
    if (logic === 'both') {
      const best =
        [exec, target].find((mask) => sources.includes(mask)) ?? sources.find((mask) => this.#parked.has(mask));
      return [best ?? sources.find((mask) => mask >= 0) ?? sources[0]];
    }
    if (target === exec || logic === 'copy') return sources;
    if (logic === 'differing') return sources.filter((mask) => mask !== exec);
    // A mask that collects the lanes that leave a loop gets their needs where they are switched off.
    return sources.includes(target) ? [target] : sources;
  }

  #take(mask: number): RegisterSet | undefined {
    if (mask === this.#exec.first) {
      const needs = this.ofActive.slice();
      this.ofActive.fill(0);
      return needs;
    }
    const needs = this.#parked.get(mask);
    if (this.#parked.delete(mask)) this.#allParked = undefined;
    return needs;
  }

  #give(mask: number, needs: RegisterSet): void {
    if (mask === this.#exec.first) addAll(this.ofActive, needs);
    else if (mask !== NO_LANES && needs.some(Boolean)) {
      const key = mask < 0 ? UNKNOWN_LANES : mask;
      this.#parked.set(key, union(this.#parked.get(key), needs));
      this.#allParked = undefined;
    }
  }
}
