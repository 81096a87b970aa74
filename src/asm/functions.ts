// The functions that expressions may call. Compilers use them for resource counts that depend on other functions.
import { depthOf, type Expression, type Pending } from '../lexer/expression.ts';
import { type Integer, toInteger } from '../lexer/operators.ts';
import { totalVgprs, wavesBySgprs, wavesInFile } from '../model/occupancy.ts';
import type { Processor } from '../model/processors.ts';

export interface Builtin {
  /** 0 for any number of them. */
  readonly arguments: number;
  /** Undefined for a division by zero. */
  apply(values: readonly Integer[], processor: () => Processor): Integer | undefined;
}

export class FunctionCall implements Pending {
  readonly depth: number;
  readonly builtin: Builtin;
  readonly values: readonly Expression[];

  constructor(builtin: Builtin, values: readonly Expression[]) {
    this.builtin = builtin;
    this.values = values;
    this.depth = 1 + values.reduce<number>((deepest, value) => Math.max(deepest, depthOf(value)), 0);
  }
}

/** The SGPRs after a kernel's own that hold vcc, the XNACK mask and flat_scratch. */
export function extraSgprs(processor: Processor, vcc: boolean, flatScratch: boolean, xnack: boolean): number {
  const { generation } = processor.architecture;
  if (generation < 8 && flatScratch) return 4;
  if (generation >= 8 && generation < 10) {
    if (flatScratch || processor.architectedFlatScratch) return 6;
    if (xnack) return 4;
  }
  return vcc ? 2 : 0;
}

function occupancy(values: readonly Integer[]): number | undefined {
  // LLVM numbers the generations from gfx6 as 5.
  const [maxWaves, granule, file, generation, initial, sgprs, vgprs] = values.map(Number);
  if (vgprs && !granule) return undefined;
  const bySgprs = sgprs ? wavesBySgprs(generation + 1, sgprs, maxWaves) : initial;
  return Math.min(initial, bySgprs, vgprs ? wavesInFile(vgprs, granule, file, maxWaves) : initial);
}

function alignTo(values: readonly Integer[]): Integer | undefined {
  const [value, step] = values.map((each) => BigInt.asUintN(64, BigInt(each)));
  return step ? toInteger(((value + step - 1n) / step) * step) : undefined;
}

export const BUILTINS: Readonly<Record<string, Builtin>> = {
  max: { arguments: 0, apply: (values) => values.reduce((a, b) => (BigInt(a) > BigInt(b) ? a : b)) },
  or: { arguments: 0, apply: (values) => values.reduce((a, b) => toInteger(BigInt(a) | BigInt(b))) },
  alignto: { arguments: 2, apply: alignTo },
  extrasgprs: {
    arguments: 3,
    apply: ([vcc, flatScratch, xnack], processor) => extraSgprs(processor(), !!vcc, !!flatScratch, !!xnack),
  },
  totalnumvgprs: {
    arguments: 2,
    apply: ([agprs, vgprs], processor) => totalVgprs(processor(), Number(vgprs), Number(agprs)),
  },
  occupancy: { arguments: 7, apply: occupancy },
};
