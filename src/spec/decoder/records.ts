// The plain data in a record of `IsaDecoder`.
import type { OperandInfo } from '../../syntax/records.ts';

export interface SpecOperandInfo extends Omit<OperandInfo, 'type' | 'format'> {
  /** AMD's names: `OPR_SRC`, `FMT_NUM_F32`. */
  readonly type: string;
  readonly format: string;
}

/** A field that is no operand and is not zero. */
export interface SpecModifierInfo {
  readonly text: string;
  readonly name: string;
  readonly value: number;
}

/** Where a direct branch leads in a listing. Each is null where the listing does not say. */
export interface BranchTarget {
  readonly address: number | null;
  readonly label: string | null;
  /** Among the listing's instructions. */
  readonly index: number | null;
}

export interface BranchInfo {
  readonly isConditional: boolean;
  readonly isIndirect: boolean;
  /** Of a direct branch: in words, from the next instruction. */
  readonly offset: number | null;
}
