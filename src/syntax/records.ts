// The plain data that describes a decoded instruction.
import type { FlowKind } from '../model/specs.ts';

export interface FieldInfo {
  readonly name: string;
  readonly value: number;
  /** Where its bits are, low part first. */
  readonly ranges: readonly { readonly offset: number; readonly bits: number }[];
}

export interface OperandInfo {
  readonly text: string;
  /** The field that holds it; null if the encoding implies it. */
  readonly field: string | null;
  /** What it is: `vgpr`, `agpr`, `sgpr`, `special`, `inline`, `literal`, `off`, or a kind of immediate such as `hwreg`. */
  readonly type: string;
  /** The data that it holds, such as `f32`, `f16x2` or `mask`; null where it holds none. */
  readonly format: string | null;
  /** In bits. */
  readonly width: number;
  readonly read: boolean;
  readonly written: boolean;
  /** True if the text does not show it. */
  readonly implicit: boolean;
}

export interface ModifierInfo {
  readonly text: string;
}

export interface Flow {
  readonly kind: FlowKind;
  /** The offset that a direct branch or call goes to. */
  readonly target: number | null;
}

/** The second half of a dual-issue instruction. Its registers are also among those of the whole. */
export interface SecondHalf {
  readonly text: string;
  readonly name: string;
  readonly operands: readonly OperandInfo[];
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Both are null in a browser until the descriptions are loaded. */
  readonly description: string | null;
  readonly formula: string | null;
}
