// Encodings with all that they inherit: their fields, and how each role of a signature is stored in them.
import { type Field, type Pattern, patternOf, sliceField } from '../../src/model/bits.ts';
import type { Description } from './layers.ts';
import { keyAndValue, type Statement } from './statements.ts';

export interface Slot {
  readonly kind: string;
  /** Its main field and its options, as written. Later words override earlier ones. */
  readonly words: readonly string[];
}

export class Encoding {
  readonly name: string;
  /** Its own name and those of the encodings that it is made from. */
  readonly tags = new Set<string>();
  readonly attributes = new Map<string, string>();
  readonly fields = new Map<string, Field>();
  /** AMD's name for a field, where a generation has changed it. */
  readonly renamed = new Map<string, string>();
  /** The fixed fields: those that identify it, those that tell its variants apart, and those only the encoder sets. */
  readonly fixed = {
    match: new Map<string, string>(),
    when: new Map<string, string>(),
    preset: new Map<string, string>(),
  };
  readonly slots = new Map<string, Slot>();
  /** Words that every instruction's signature starts with. */
  readonly common: string[] = [];
  private readonly shorthands = new Map<string, string>();

  constructor(name: string, description: Description) {
    this.name = name;
    this.include(name, description);
  }

  /** `NAME`, a bit `NAME.3`, some bits `NAME.0:7`, or several joined by `+`. Undefined if a field is missing here. */
  field(expression: string): Field | undefined {
    const ranges: number[] = [];
    for (const term of expression.split('+')) {
      const [name, first, count] = term.split(/[.:]/);
      const shorthand = this.shorthands.get(name);
      const whole = shorthand ? this.field(shorthand) : this.fields.get(name);
      if (!whole) return undefined;
      ranges.push(...(first ? sliceField(whole, Number(first), Number(count ?? 1)) : whole));
    }
    return ranges;
  }

  pattern(values: Iterable<readonly [string, string]>): Pattern {
    return patternOf(
      Array.from(values, ([name, value]) => {
        const field = this.field(name);
        if (!field) throw new Error(`${this.name} has no field ${name}`);
        return [field, Number(value)] as const;
      }),
    );
  }

  /** The lists of opcodes that it encodes, each with the number that it adds to them. */
  opcodeSpaces(): [string, number][] {
    const spaces = this.attributes.get('opcodes')?.split(',').filter(Boolean) ?? [];
    return spaces.map((space) => [space.split('+')[0], Number(space.split('+')[1] ?? 0)]);
  }

  private include(name: string, description: Description): void {
    const statements = description.encodings.get(name);
    if (!statements) throw new Error(`${this.name} is made from ${name}, which is not defined`);
    const attributes = new Map(statements.flatMap(({ head }) => head.slice(2).map(keyAndValue)));
    for (const parent of attributes.get('from')?.split(',') ?? []) this.include(parent, description);
    this.tags.add(name);
    for (const [key, value] of attributes) this.attributes.set(key, value);
    for (const statement of statements) this.apply(statement, description);
  }

  private apply({ body }: Statement, description: Description): void {
    for (const [keyword, ...words] of body) {
      if (keyword === 'fields') this.setFields(words);
      else if (keyword === 'match' || keyword === 'when' || keyword === 'preset') update(this.fixed[keyword], words);
      else if (keyword === 'mix') this.include(words[0], description);
      else if (keyword === 'rename') update(this.renamed, words);
      else if (keyword === 'let') update(this.shorthands, words);
      else if (keyword === 'all') this.common.push(...words);
      else if (keyword === 'order') for (const role of words) this.moveToEnd(role);
      else for (const role of keyword.split(',')) this.setSlot(role, words);
    }
  }

  private setFields(words: readonly string[]): void {
    for (const [name, ranges] of words.map(keyAndValue)) {
      if (name === 'anew') this.fields.clear();
      else if (name.startsWith('-')) this.fields.delete(name.slice(1));
      else this.fields.set(name, ranges.split(/[:,]/).map(Number));
    }
  }

  private setSlot(role: string, [kind, ...words]: readonly string[]): void {
    const slot = this.slots.get(role);
    // A change to a role that this encoding lacks is no error, as a mix-in serves several.
    if (role.startsWith('-')) this.slots.delete(role.slice(1));
    else if (kind !== '+') this.slots.set(role, { kind, words });
    else if (slot) this.slots.set(role, { kind: slot.kind, words: [...slot.words, ...words] });
  }

  private moveToEnd(role: string): void {
    const slot = this.slots.get(role);
    if (slot && this.slots.delete(role)) this.slots.set(role, slot);
  }
}

function update(map: Map<string, string>, words: readonly string[]): void {
  for (const [key, value] of words.map(keyAndValue)) {
    if (key.startsWith('-')) map.delete(key.slice(1));
    else map.set(key, value);
  }
}

/** The encodings that words can have; the others only serve to be mixed in. */
export function encodingsOf(description: Description): Encoding[] {
  const all = Array.from(description.encodings.keys(), (name) => new Encoding(name, description));
  return all.filter((encoding) => encoding.opcodeSpaces().length > 0);
}
