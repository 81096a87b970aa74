import { type Field, fieldWidth, newWords, readField, type Words, writeField } from '../model/bits.ts';

/** The most operands and modifiers that a form has. */
export const MAX_PARTS = 32;

/** An instruction while it is being encoded. */
export class Draft {
  readonly words: Words = newWords();
  hasLiteral = false;
  /** The index of the part that is being parsed. */
  part = 0;
  /** For each part: the token where it starts, or -1 if it was left out. */
  readonly tokens = new Int32Array(MAX_PARTS);
  /** For each operand that is a register or constant: its code, and how many registers were written. */
  readonly codes = new Int32Array(MAX_PARTS);
  readonly counts = new Int32Array(MAX_PARTS);
  private readonly claimed: Words = newWords();

  start(template: Words): void {
    for (let i = 0; i < template.length; i++) {
      this.words[i] = template[i];
      this.claimed[i] = 0;
    }
    this.hasLiteral = false;
  }

  set(field: Field, value: number): true {
    writeField(this.words, field, value);
    return true;
  }

  /** Sets bits that several parts share, such as the literal. Fails if an earlier part gave them another value. */
  claim(field: Field, value: number): boolean {
    const differing = (readField(this.words, field) ^ value) & (-1 >>> (32 - fieldWidth(field)));
    if (differing & readField(this.claimed, field)) return false;
    writeField(this.claimed, field, -1);
    return this.set(field, value);
  }

  note(code: number, count: number): void {
    this.codes[this.part] = code;
    this.counts[this.part] = count;
  }
}
