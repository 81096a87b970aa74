// The plain data of the reference. In all prose, backticks mark code.
import type { MatrixLayout } from '../describe/matrix-layout.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import type { FieldInfo } from '../syntax/records.ts';

/** One line of the syntax reference, in the notation of LLVM's pages. */
export interface SyntaxRow {
  /** `VOP3`, `FLAT`. */
  readonly encoding: string;
  /** With the suffix that asks for this form: `v_fmac_f32_e64`. */
  readonly mnemonic: string;
  /** Without it. */
  readonly instruction: string;
  /** The other names that the assembler takes for `instruction`. */
  readonly aliases: readonly string[];
  /** `vdst`, `src0:m:f16x2`. */
  readonly operands: readonly string[];
  readonly modifiers: readonly string[];
  /** Only where a base was given. */
  readonly change?: 'added' | 'changed';
}

/** A row, with what can be written at each of its places. */
export interface FormInfo extends SyntaxRow {
  /** One for each of `operands`, and for each of `modifiers`. */
  readonly operandMeanings: readonly PartMeaning[];
  readonly modifierMeanings: readonly PartMeaning[];
}

export interface Encoded {
  /** As a disassembler prints it. */
  readonly text: string;
  readonly words: readonly string[];
  readonly fields: readonly FieldInfo[];
}

/** What an instruction does besides its operands. */
export interface Effects {
  readonly unit: string | null;
  readonly implicitReads: readonly string[];
  readonly implicitWrites: readonly string[];
  /** The counters that it raises until it is done, each with the wait that ends it. */
  readonly counters: readonly { readonly name: string; readonly wait: string; readonly ordered: boolean }[];
}

/** An instruction on processors that agree in its name, syntax and meaning. */
export interface InstructionVariant extends Effects {
  readonly processors: readonly string[];
  /** The one of them that the examples, bits and ranges are for. */
  readonly target: string;
  readonly mnemonic: string;
  /** AMD's name. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly description: string | null;
  readonly formula: string | null;
  readonly forms: readonly (FormInfo & { readonly example: Encoded | null })[];
  readonly matrix: MatrixLayout | null;
}

export interface InstructionExplanation {
  readonly kind: 'instruction';
  readonly name: string;
  /** Oldest first. */
  readonly variants: readonly InstructionVariant[];
}

export interface Term {
  readonly category: 'operand' | 'modifier' | 'register' | 'value' | 'counter' | 'notation' | 'type' | 'encoding';
  readonly name: string;
  readonly summary: string;
  /** Empty where it belongs to no processor in particular. */
  readonly processors: readonly string[];
  /** Each set of spellings and ranges that it has, with where. */
  readonly uses: readonly {
    readonly processors: readonly string[];
    /** Empty where the encoding makes no difference. */
    readonly encodings: readonly string[];
    readonly meaning: PartMeaning;
  }[];
}

/** A word may be several things: `scc` is a register, and a modifier on gfx90a. */
export interface TermExplanation {
  readonly kind: 'term';
  readonly name: string;
  readonly terms: readonly Term[];
}

export interface LinePart {
  readonly category: 'mnemonic' | 'operand' | 'modifier';
  /** Its name in the notation: `vsrc1`, `row_mask`. */
  readonly name: string;
  /** What the formula calls it. */
  readonly role: string;
  readonly text: string;
  /** Where it is in the line, as indexes for `slice`; null for a modifier that is left out and still has an effect. */
  readonly range: { readonly start: number; readonly end: number } | null;
  readonly explanation: string;
  /** For each lane, the lane that it reads; null where there is none. */
  readonly lanes?: readonly (number | null)[];
}

export interface LineExplanation extends Effects, Encoded {
  readonly kind: 'line';
  /** As it was given. */
  readonly line: string;
  readonly target: string;
  readonly waveSize: number;
  /** The processors asked about on which it assembles. */
  readonly processors: readonly string[];
  readonly encoding: string;
  readonly formula: string | null;
  readonly parts: readonly LinePart[];
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly matrix: MatrixLayout | null;
}

export interface SearchExplanation {
  readonly kind: 'search';
  readonly query: string;
  /** Names that the query may be a slip for, or the start of. */
  readonly suggestions: readonly string[];
  /** The best ones first. */
  readonly results: readonly { readonly name: string; readonly summary: string }[];
  /** How many more there are. */
  readonly more: number;
}

export type Explanation = InstructionExplanation | TermExplanation | LineExplanation | SearchExplanation;
