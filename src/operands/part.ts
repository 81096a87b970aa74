import type { Line } from '../lexer/line.ts';
import { type Field, newWords, type Pattern, readField, type Words, writeField } from '../model/bits.ts';
import type { PartSpec } from '../model/specs.ts';
import type { Dialect } from './dialect.ts';
import type { Draft } from './draft.ts';

const NO_FIELD: Field = [];

/** Consecutive registers, by the code of the first. */
export interface RegisterRange {
  readonly code: number;
  readonly count: number;
}

/** An operand or modifier. Its text depends on nothing but the bits of its fields, so the printer can keep it. */
export abstract class Part {
  readonly spec: PartSpec;
  readonly dialect: Dialect;
  /** Its main field. */
  readonly field: Field;
  private key: string | undefined;

  constructor(spec: PartSpec, dialect: Dialect) {
    this.spec = spec;
    this.dialect = dialect;
    this.field = spec.fields.value ?? NO_FIELD;
  }

  /** The text for these bits: empty if there is nothing to say, undefined if they have no meaning. */
  abstract print(words: Words): string | undefined;

  /** Reads the part at the current token into the draft. On failure the line holds the reason. */
  abstract parse(line: Line, draft: Draft): boolean;

  /** Once the whole line is read: what is wrong with this part, given the others. */
  verify?(draft: Draft, index: number): string | undefined;

  /** Whether these bits make the instruction keep some of what its destination held. */
  keepsDestination?(words: Words): boolean;

  /** Equal for parts that print the same bits alike, so that the printer keeps their texts once. */
  textKey(): string {
    this.key ??= JSON.stringify(this.printedFrom());
    return this.key;
  }

  /** Every bit that its text depends on. */
  mask(): Words {
    const mask = newWords();
    for (const name in this.spec.fields) writeField(mask, this.spec.fields[name] as Field, -1);
    return mask;
  }

  has(option: string): boolean {
    return this.spec.options[option] !== undefined;
  }

  /** All that its text depends on, apart from the bits. */
  protected printedFrom(): unknown {
    return this.spec;
  }

  protected number(option: string, otherwise: number): number {
    return Number(this.spec.options[option] ?? otherwise);
  }

  protected list(option: string): string[] {
    const text = this.spec.options[option];
    return text ? text.split(',') : [];
  }

  /** The value of one of its fields; 0 if this encoding has no such field. */
  protected read(words: Words, name = 'value'): number {
    return readField(words, this.spec.fields[name] ?? NO_FIELD);
  }

  /** Stores a value that `parseRange` gave, and so fails for NaN. */
  protected store(draft: Draft, value: number): boolean {
    return !Number.isNaN(value) && draft.set(this.field, value);
  }
}

/** A part that is known by its position. */
export abstract class Operand extends Part {
  /** The bits that make it take the literal word. */
  literalWhen?(): Pattern | undefined;

  /** The bits that make it take a literal of two words. */
  wideLiteralWhen?(): Pattern | undefined;

  /** The bits that make it name the high half of a register. */
  highHalfWhen?(): Pattern | undefined;

  registers?(words: Words): RegisterRange[];

  /** Whether these bits ask for a result in an operand that is otherwise only read. */
  returns(words: Words): boolean {
    return this.read(words, 'returns') !== 0;
  }
}

/** A part that is known by its name, and may be left out. */
export abstract class Modifier extends Part {
  /** What it is called in source. */
  readonly name: string;

  constructor(spec: PartSpec, dialect: Dialect) {
    super(spec, dialect);
    this.name = spec.options.name ?? spec.role;
  }

  /** The words that begin it, for messages. */
  spellings(): string[] {
    return [this.name];
  }

  /** Whether this word begins it. */
  startsWith(word: string): boolean {
    return word === this.name;
  }

  /** Writes what leaving it out means. */
  omit(words: Words): void {
    writeField(words, this.field, this.number('default', 0));
  }
}

/** Every bit that the text of some parts depends on. */
export function maskOfParts(parts: readonly Part[]): Words {
  const all = newWords();
  for (const part of parts) {
    const mask = part.mask();
    for (let i = 0; i < mask.length; i++) all[i] |= mask[i];
  }
  return all;
}
