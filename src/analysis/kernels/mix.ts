// How many instructions each unit runs, in a function and in each of its loops.
import { Blocks } from '../../flow/blocks.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import { findLoops, NO_LOOP } from '../../flow/loops.ts';

const UNITS = ['VALU', 'MATRIX', 'SALU', 'SMEM', 'VMEM', 'LDS', 'EXPORT', 'BRANCH', 'CONTROL', 'UNKNOWN'];

/** Counts as the code has them, not as it runs. A unit with none is left out. */
export type UnitCounts = Record<string, number>;

export interface LoopMix {
  /** Of the loop's first instruction. */
  readonly address: number;
  /** 1 for an outermost loop. */
  readonly depth: number;
  /** With those of the loops inside it, which follow it in the list. */
  readonly instructions: number;
  readonly units: UnitCounts;
}

export interface InstructionMix {
  readonly instructions: number;
  readonly units: UnitCounts;
  readonly loops: readonly LoopMix[];
}

/** The units that any of the counts has, in the order in which they are shown. */
export function unitsIn(...counts: readonly UnitCounts[]): string[] {
  return UNITS.filter((unit) => counts.some((each) => unit in each));
}

function noCounts(): number[] {
  return UNITS.map(() => 0);
}

function tally(code: DecodedCode, start: number, end: number, counts: number[]): number[] {
  for (let index = start; index < end; index++) counts[UNITS.indexOf(code.form(index)?.traits.unit ?? 'UNKNOWN')]++;
  return counts;
}

function named(counts: readonly number[]): UnitCounts {
  return Object.fromEntries(UNITS.map((unit, index) => [unit, counts[index]]).filter(([, count]) => count));
}

export function unitCounts(code: DecodedCode): UnitCounts {
  return named(tally(code, 0, code.count, noCounts()));
}

/** `address` is that of the code. */
export function instructionMix(code: DecodedCode, address: number): InstructionMix {
  const blocks = new Blocks(code);
  const { loops, loopOf } = findLoops(blocks);
  const counts = loops.map(noCounts);
  for (const [block, loop] of loopOf.entries()) {
    if (loop !== NO_LOOP) tally(code, blocks.starts[block], blocks.starts[block + 1], counts[loop]);
  }
  const outermost: number[] = [];
  const inner = loops.map((): number[] => []);
  for (let loop = loops.length - 1; loop >= 0; loop--) {
    const { parent } = loops[loop];
    (inner[parent] ?? outermost).push(loop);
    if (parent !== NO_LOOP) counts[parent] = counts[parent].map((count, unit) => count + counts[loop][unit]);
  }
  const listed: LoopMix[] = [];
  for (let loop = outermost.pop(); loop !== undefined; loop = outermost.pop()) {
    listed.push({
      address: address + code.offsets[blocks.starts[loops[loop].header]],
      depth: loops[loop].depth,
      instructions: counts[loop].reduce((sum, count) => sum + count),
      units: named(counts[loop]),
    });
    for (const each of inner[loop]) outermost.push(each);
  }
  return { instructions: code.count, units: unitCounts(code), loops: listed };
}
