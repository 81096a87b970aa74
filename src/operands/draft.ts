import type { Pending } from '../lexer/expression.ts';
import { type Field, fieldWidth, MAX_WORDS, newWords, readField, type Words, writeField } from '../model/bits.ts';

/** The most operands and modifiers that a form has. */
export const MAX_PARTS = 32;

/** An operand whose value is not known yet. The assembler fills its field later, or leaves a relocation for it. */
export interface Fixup {
  /** A branch holds the distance in words. A literal is 32 or 64 bits wide, and starts at a word. */
  readonly kind: 'branch' | 'literal';
  readonly field: Field;
  readonly expression: Pending;
  /** The tokens of the expression: the first, and the one after the last. */
  readonly start: number;
  readonly end: number;
}

/** An instruction while it is being encoded. */
export class Draft {
  readonly words: Words = newWords();
  /** How many words of a literal follow it. */
  literalWords = 0;
  fixup: Fixup | undefined = undefined;
  /** The index of the part that is being parsed. */
  part = 0;
  /** For each part: the token where it starts, or -1 if it was left out. */
  readonly tokens = new Int32Array(MAX_PARTS);
  /** For each operand that is a register or constant: its code, and how many registers were written. */
  readonly codes = new Int32Array(MAX_PARTS);
  readonly counts = new Int32Array(MAX_PARTS);
  private readonly claimed: Words = newWords();

  start(template: Words): void {
    const { words, claimed } = this;
    for (let i = 0; i < MAX_WORDS; i++) {
      words[i] = template[i];
      claimed[i] = 0;
    }
    this.literalWords = 0;
    this.fixup = undefined;
  }

  set(field: Field, value: number): true {
    writeField(this.words, field, value);
    return true;
  }

  /** Sets bits that several parts share, such as the literal. Fails if an earlier part gave them another value. */
  claim(field: Field, value: number): boolean {
    if (this.fixup !== undefined && field[0] === this.fixup.field[0]) return false;
    const differing = (readField(this.words, field) ^ value) & (-1 >>> (32 - fieldWidth(field)));
    if (differing & readField(this.claimed, field)) return false;
    writeField(this.claimed, field, -1);
    return this.set(field, value);
  }

  /** As `note` and `claim`, for bits in one piece that no earlier part can have set. */
  takeRegisters(offset: number, width: number, shift: number, code: number, count: number): true {
    const { words, part } = this;
    const mask = ((1 << width) - 1) << offset;
    const word = offset >> 5;
    words[word] = (words[word] & ~mask) | (((code >> shift) << offset) & mask);
    this.claimed[word] |= mask;
    this.codes[part] = code;
    this.counts[part] = count;
    return true;
  }

  /** Leaves a field to be filled later. Fails if another part has claimed it. */
  defer(fixup: Fixup): boolean {
    if (this.fixup || readField(this.claimed, fixup.field)) return false;
    this.fixup = fixup;
    return true;
  }

  note(code: number, count: number): void {
    this.codes[this.part] = code;
    this.counts[this.part] = count;
  }
}
