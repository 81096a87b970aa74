// What a table says about an instruction set. `tools/isa` writes these, and the engine reads them.
import type { Field, Pattern } from './bits.ts';

export interface EncodingSpec {
  /** Its name in the description: `VOP2_DPP`. */
  readonly name: string;
  /** AMD's name: `VOP2_VOP_DPP`. */
  readonly amdName: string;
  /** Bytes, without a literal. */
  readonly size: number;
  /** What a mnemonic ends with to ask for this encoding. */
  readonly suffix: string;
  /** Empty if it has only one instruction. */
  readonly opcode: Field;
  readonly fields: Readonly<Record<string, Field>>;
}

/** An operand or modifier: which kind of object handles it, the bits it stands for, and that kind's options. */
export interface PartSpec {
  readonly kind: string;
  /** What the signature calls it: `src0`, `clamp`. */
  readonly role: string;
  /** The name of its main field. */
  readonly fieldName?: string;
  /** The data type: `f32`, `f16x2`, `mask`. */
  readonly type?: string;
  /** The main field is `value`. */
  readonly fields: Readonly<Partial<Record<string, Field>>>;
  /** A bare flag has the empty string. */
  readonly options: Readonly<Partial<Record<string, string>>>;
}

export type FlowKind = 'next' | 'branch' | 'conditional' | 'call' | 'return' | 'end';

/** Facts about an instruction that its operands do not show. */
export interface Traits {
  /** The unit that runs it. */
  readonly unit?: string;
  readonly flow?: FlowKind;
  /** Implicit registers, joined by commas. `exec` and `vcc` follow the wave size. */
  readonly reads?: string;
  readonly writes?: string;
  /** Present if a register is chosen at run time. */
  readonly indirect?: string;
  /** Switches the indexing of vector registers for the instructions that follow. */
  readonly indexing?: 'on' | 'off';
  /** Present if its operand becomes the upper bits of the vector registers that follow. */
  readonly setsBanks?: string;
  /** The checks that span operands, joined by commas. */
  readonly rules?: string;
  /** How many scalar values it can read, where that is not the target's limit. */
  readonly bus?: string;
  /** How many banks the third port of a dual-issue instruction has, if not two. */
  readonly thirdPortBanks?: string;
  /** The only wave size that it runs in. */
  readonly wave?: string;
  /** Where 16-bit operands have two spellings: the one that this form has. */
  readonly spelling?: 'whole' | 'halves';
  /** Present if only the `halves` spelling exists in LLVM's syntax. */
  readonly halvesOnly?: string;
  /** Present if LLVM takes the `halves` spelling in either mode. */
  readonly anyMode?: string;
}

/** What many forms share: all but the mnemonic and the opcode. */
export interface ShapeSpec {
  readonly encoding: number;
  /** How many fields identify its encoding. Where two encodings match, the one with more wins. */
  readonly depth: number;
  readonly parts: readonly number[];
  /** The bits that identify it, apart from the opcode. */
  readonly match: Pattern;
  /** Bits that the encoder sets and the decoder ignores. */
  readonly preset: readonly number[];
  /** What is printed after the mnemonic: `_e32`, or nothing. */
  readonly suffix: string;
  readonly traits: Traits;
}

/** The facts of a target that belong to no instruction. */
export interface TargetSpec {
  readonly settings: Readonly<Record<string, number>>;
  /** For each list of symbolic values, the document that holds it. */
  readonly names: Readonly<Record<string, number>>;
  /** The document that maps a mnemonic to AMD's name, where that is not the mnemonic in capitals. */
  readonly amdNames: number;
  /** The document that maps a mnemonic to its other names. */
  readonly aliases: number;
  /** The mnemonics that have no form of their own, as they can only follow a `::`. */
  readonly secondOnly: readonly string[];
}

/** The spellings of each value, the printed one first. */
export type NamesSpec = Readonly<Record<number, readonly string[]>>;
