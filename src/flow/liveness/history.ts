// The forward half of liveness: what has happened to registers on some path to each instruction.
import { type Blocks, LEAVES, NO_BLOCK } from '../blocks.ts';
import { INDIRECT } from '../operations.ts';
import { FIRST_VGPR, firstOf, packUse, registerNamed, SCC, WRITTEN } from '../registers.ts';
import { Worklist } from '../worklist.ts';
import {
  addUse,
  BlockSets,
  emptySet,
  FIRST_VGPR_WORD,
  fillWith,
  hasRegister,
  REGISTERS_PER_WORD,
  type RegisterSet,
  removeUse,
} from './sets.ts';
import { ALL_LANES, isNeeded, type MaskMove, type Steps } from './steps.ts';

/** A kernel starts with at most the three coordinates of its thread in VGPRs. */
const STARTING_VGPRS = 3;
const SCALAR_WORDS = SCC / REGISTERS_PER_WORD;

/** A set at the start of each block, and at the point that is being looked at. */
class Fact {
  readonly before: BlockSets;
  readonly now: RegisterSet;

  constructor(blocks: number, words: number) {
    this.before = new BlockSets(blocks, words);
    this.now = emptySet(words);
  }
}

export class History {
  /** For each instruction: 1 if it is certain that no lane is switched off. */
  readonly hasAllLanes: Uint8Array;
  /**
   * By the index of a call, return or indexed access, whose needs are not known: the registers that were written and not
   * read since. It is taken to read those.
   */
  readonly handedOver = new Map<number, RegisterSet>();
  /** The registers that may hold a value. */
  private readonly filled: Fact;
  /** Followed only in code that hands any over. */
  private readonly unread: Fact | undefined;
  /** The scalar registers that may lack a lane. */
  private readonly partial: Fact;
  private readonly facts: readonly Fact[];
  private readonly blocks: Blocks;
  private readonly steps: Steps;
  private readonly exec: number;

  constructor(blocks: Blocks, steps: Steps, words: number, isKernel: boolean) {
    const { code, count, order, reachable } = blocks;
    this.blocks = blocks;
    this.steps = steps;
    this.exec = registerNamed(code.machine, 'exec_lo');
    this.hasAllLanes = new Uint8Array(code.count);
    this.filled = new Fact(count, words);
    this.partial = new Fact(count, SCALAR_WORDS);
    this.unread = handsOver(blocks) ? new Fact(count, words) : undefined;
    this.facts = this.unread ? [this.filled, this.partial, this.unread] : [this.filled, this.partial];

    if (count > 0) this.start(0, isKernel);
    for (let rank = reachable; rank < count; rank++) this.start(order[rank], false);
    const work = new Worklist(count);
    for (let rank = work.next(); rank >= 0; rank = work.next()) {
      this.run(order[rank]);
      if (rank >= reachable) continue;
      this.send(blocks.next[order[rank]], work);
      this.send(blocks.taken[order[rank]], work);
    }
  }

  /** Makes `set` the registers that may hold a value when a block starts. */
  copyFilled(set: RegisterSet, block: number): void {
    this.filled.before.copyTo(set, block);
  }

  private start(block: number, isKernel: boolean): void {
    const { filled, partial } = this;
    filled.now.fill(isKernel ? 0 : -1).fill(-1, 0, FIRST_VGPR_WORD);
    addUse(filled.now, packUse(FIRST_VGPR, STARTING_VGPRS, 0, 0));
    filled.before.replace(block, filled.now);
    fillWith(partial.now, -1);
    if (block === 0) removeUse(partial.now, packUse(this.exec, 2, 0, 0));
    partial.before.replace(block, partial.now);
  }

  private send(block: number, work: Worklist): void {
    if (block === NO_BLOCK) return;
    const { facts } = this;
    let added = 0;
    for (let i = 0; i < facts.length; i++) added |= facts[i].before.include(block, facts[i].now);
    if (added !== 0) work.add(this.blocks.ranks[block]);
  }

  private run(block: number): void {
    const { starts, exits, code } = this.blocks;
    const { ids } = code;
    const { uses, useStarts, flags } = code.operations;
    const { facts, exec } = this;
    const { steps, moves } = this.steps;
    const filled = this.filled.now;
    const partial = this.partial.now;
    const lastOfExec = code.machine.wave64 ? exec + 1 : exec;
    for (let i = 0; i < facts.length; i++) facts[i].before.copyTo(facts[i].now, block);
    for (let index = starts[block], end = starts[block + 1]; index < end; index++) {
      const id = ids[index];
      const move = moves[id];
      this.hasAllLanes[index] = hasRegister(partial, exec) || hasRegister(partial, lastOfExec) ? 0 : 1;
      if (this.unread) this.followUnread(this.unread.now, index, index === end - 1 && (exits[block] & LEAVES) !== 0);
      const whole = move ? wholeResults(move, partial, exec) : 0;
      for (let at = useStarts[id], last = useStarts[id + 1]; at < last; at++) {
        const use = uses[at];
        if ((use & WRITTEN) === 0) continue;
        if (firstOf(use) < SCC) addUse(partial, use);
        else addUse(filled, use);
      }
      if (whole !== 0) markWhole(move as MaskMove, partial, whole);
      if (steps[id].calls || flags[id] & INDIRECT) fillWith(filled, -1);
    }
  }

  private followUnread(unread: RegisterSet, index: number, leaves: boolean): void {
    const { ids, operations } = this.blocks.code;
    const { uses, useStarts, flags } = operations;
    const id = ids[index];
    const step = this.steps.steps[id];
    const isIndirect = (flags[id] & INDIRECT) !== 0;
    if (step.calls || leaves || isIndirect) this.handedOver.set(index, unread.slice());
    for (let at = useStarts[id]; at < useStarts[id + 1] && !isIndirect; at++) {
      if (isNeeded(uses[at], step)) removeUse(unread, uses[at]);
    }
    for (let at = useStarts[id]; at < useStarts[id + 1]; at++) if (uses[at] & WRITTEN) addUse(unread, uses[at]);
    if (step.calls) fillWith(unread, 0);
  }
}

function handsOver({ calls, exits, code }: Blocks): boolean {
  const { flags } = code.operations;
  return calls.length > 0 || exits.some((exit) => exit & LEAVES) || code.models().some((id) => flags[id] & INDIRECT);
}

function isWhole(partial: RegisterSet, mask: number, part: number): boolean {
  return mask === ALL_LANES || (mask >= 0 && mask < SCC && !hasRegister(partial, mask + part));
}

/** The registers that a move is certain to leave with all lanes. Each part has a bit for `target` and one for `saved`. */
function wholeResults({ logic, target, sources, width, saved }: MaskMove, partial: RegisterSet, exec: number): number {
  let results = 0;
  for (let part = 0; part < width; part++) {
    let count = 0;
    for (let i = 0; i < sources.length; i++) if (isWhole(partial, sources[i], part)) count++;
    const fills = logic === 'either' ? count > 0 : logic === 'copy' && count === sources.length;
    if (target < SCC && fills) results |= 1 << (2 * part);
    if (saved !== undefined && isWhole(partial, exec, part)) results |= 2 << (2 * part);
  }
  return results;
}

function markWhole({ target, saved = 0, width }: MaskMove, partial: RegisterSet, results: number): void {
  for (let bit = 0; bit < 2 * width; bit++) {
    const register = (bit & 1 ? saved : target) + (bit >> 1);
    if (results & (1 << bit) && register < SCC) removeUse(partial, packUse(register, 1, 0, 0));
  }
}
