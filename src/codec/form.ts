import { bothPatterns, newWords, type Pattern, patternOf, type Words } from '../model/bits.ts';
import type { EncodingSpec, ShapeSpec, Traits } from '../model/specs.ts';
import type { Modifier, Operand } from '../operands/part.ts';
import { BranchOffset } from '../operands/simple-operands.ts';

/** One instruction in one encoding. */
export class Form {
  /** Empty for the form that stands for an encoding's unknown opcodes. */
  readonly mnemonic: string;
  /** The mnemonic with the suffix that names the encoding, where LLVM prints one. */
  readonly fullName: string;
  readonly encoding: EncodingSpec;
  readonly traits: Traits;
  readonly operands: readonly Operand[];
  readonly modifiers: readonly Modifier[];
  readonly match: Pattern;
  readonly branch: BranchOffset | undefined;
  private readonly preset: readonly number[];
  private blank: Words | undefined;

  constructor(
    mnemonic: string,
    opcode: number,
    encoding: EncodingSpec,
    shape: ShapeSpec,
    operands: readonly Operand[],
    modifiers: readonly Modifier[],
  ) {
    this.mnemonic = mnemonic;
    this.fullName = mnemonic + shape.suffix;
    this.encoding = encoding;
    this.traits = shape.traits;
    this.operands = operands;
    this.modifiers = modifiers;
    this.match = mnemonic
      ? (bothPatterns(shape.match, patternOf([[encoding.opcode, opcode]])) as Pattern)
      : shape.match;
    this.branch = operands.find((operand) => operand instanceof BranchOffset);
    this.preset = shape.preset;
  }

  /** Its words before any operand is filled in, with every modifier left out. */
  template(): Words {
    if (!this.blank) {
      this.blank = newWords().map((_, i) => this.match.value[i] | this.preset[i]);
      for (const modifier of this.modifiers) modifier.omit(this.blank);
    }
    return this.blank;
  }
}
