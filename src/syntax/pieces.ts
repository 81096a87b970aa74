import type { Form } from '../codec/form.ts';
import type { Words } from '../model/bits.ts';
import { maskOfParts, type Operand, type Part } from '../operands/part.ts';

/** A stretch of an instruction's text: its mnemonic, one operand with the separator before it, or all the modifiers. */
export class Piece {
  /** What comes before each part; for a piece with no parts, all of its text. */
  readonly separator: string;
  readonly parts: readonly Part[];
  /** The bits that its text depends on. */
  readonly mask: Words;

  constructor(separator: string, parts: readonly Part[]) {
    this.separator = separator;
    this.parts = parts;
    this.mask = maskOfParts(parts);
  }

  text(words: Words): string | undefined {
    let text = this.parts.length ? '' : this.separator;
    for (let i = 0; i < this.parts.length; i++) {
      const one = this.parts[i].print(words);
      if (one === undefined) return undefined;
      if (one) text += this.separator + one;
    }
    return text;
  }
}

/** The separator before each operand. An operand that is a `lead`, such as an export's target, has no commas around it. */
function separatorBefore(operands: readonly Operand[], index: number): string {
  // LLVM has two spaces after the mnemonic of some image instructions, and scripts compare with its listings.
  if (operands[index].has('padded')) return '  ';
  return index === 0 || operands[index].has('lead') || operands[index - 1].has('lead') ? ' ' : ', ';
}

/** Splits forms into pieces, sharing those that are alike so that they share their texts too. */
export class Pieces {
  readonly all: Piece[] = [];
  private readonly shared = new Map<string, number>();

  /** The indexes in `all` of a form's pieces. */
  of({ fullName, operands, modifiers }: Form): number[] {
    const pieces = [this.all.push(new Piece(fullName, [])) - 1];
    for (let i = 0; i < operands.length; i++) pieces.push(this.share(separatorBefore(operands, i), [operands[i]]));
    if (modifiers.length) pieces.push(this.share(' ', modifiers));
    return pieces;
  }

  private share(separator: string, parts: readonly Part[]): number {
    let key = separator;
    for (const part of parts) key += part.textKey();
    let index = this.shared.get(key);
    if (index === undefined) {
      index = this.all.push(new Piece(separator, parts)) - 1;
      this.shared.set(key, index);
    }
    return index;
  }
}
