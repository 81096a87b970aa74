import type { Form } from '../codec/form.ts';
import { newWords, type Words } from '../model/bits.ts';
import type { Operand, Part } from '../operands/part.ts';

/** A stretch of an instruction's text: one operand with the separator before it, or all the modifiers. */
export class Piece {
  readonly separator: string;
  readonly parts: readonly Part[];
  /** The bits that its text depends on. */
  readonly mask: Words = newWords();

  constructor(separator: string, parts: readonly Part[]) {
    this.separator = separator;
    this.parts = parts;
    for (const part of parts) {
      const mask = part.mask();
      for (let i = 0; i < mask.length; i++) this.mask[i] |= mask[i];
    }
  }

  text(words: Words): string | undefined {
    let text = '';
    for (let i = 0; i < this.parts.length; i++) {
      const one = this.parts[i].print(words);
      if (one === undefined) return undefined;
      if (one) text += this.separator + one;
    }
    return text;
  }
}

/** The separator before each operand. An operand that is a `lead`, such as an export's target, has no commas around it. */
export function separatorBefore(operands: readonly Operand[], index: number): string {
  // LLVM has two spaces after the mnemonic of some image instructions, and scripts compare with its listings.
  if (operands[index].has('padded')) return '  ';
  return index === 0 || operands[index].has('lead') || operands[index - 1].has('lead') ? ' ' : ', ';
}

/** Splits forms into pieces, sharing those that are alike so that they share their texts too. */
export class Pieces {
  readonly all: Piece[] = [];
  private readonly byFirstPart = new Map<Part, number[]>();

  /** The indexes in `all` of a form's pieces. */
  of({ operands, modifiers }: Form): number[] {
    const pieces = operands.map((operand, i) => this.share(separatorBefore(operands, i), [operand]));
    if (modifiers.length) pieces.push(this.share(' ', modifiers));
    return pieces;
  }

  private share(separator: string, parts: readonly Part[]): number {
    const alike = this.byFirstPart.get(parts[0]) ?? [];
    for (const index of alike) {
      const piece = this.all[index];
      const same = piece.parts.length === parts.length && piece.parts.every((part, i) => part === parts[i]);
      if (same && piece.separator === separator) return index;
    }
    this.byFirstPart.set(parts[0], [...alike, this.all.length]);
    return this.all.push(new Piece(separator, parts)) - 1;
  }
}
