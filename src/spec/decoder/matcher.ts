// Rows for the matcher of the built-in decoder, made from a specification's identifiers and conditions.
import { InputError } from '../../base/errors.ts';
import { MAX_CONDITION_CASES } from '../../base/limits.ts';
import { matches, RowSearch } from '../../codec/row-search.ts';
import {
  bothPatterns,
  type Field,
  fieldWidth,
  newWords,
  type Pattern,
  patternOf,
  readField,
  type Words,
  writeField,
} from '../../model/bits.ts';
import { PREFIX_SHIFT } from '../../model/table.ts';
import { testsIn } from '../conditions.ts';
import type { InstructionEncoding, SpecInstruction, SpecModel } from '../model.ts';
import { type Candidate, type Choice, choose } from './choice.ts';
import { halfOf, type Layout, layoutOf, specificity, testedField } from './layout.ts';

/** A field that conditions test, and the values that they tell from all others. */
interface Tested {
  readonly field: Field;
  readonly values: Set<number>;
}

interface Row<Form> {
  readonly pattern: Pattern;
  readonly form: Form;
}

const ANYTHING = /* @__PURE__ */ patternOf([]);
const PREFIX_COUNT = 1 << (32 - PREFIX_SHIFT);
/** The widths of the parts of an entry of `prefixes`. */
const [BUCKET_INDEX_BITS, BUCKET_LIMIT] = [11, 1 << 16];
/** Opcodes share a bucket only where some of their bits lie apart from the rest. */
const OPCODES_PER_BUCKET = 16;

const maskOfOpcodes = ({ opcodes }: Layout): readonly number[] => patternOf(opcodes.map((field) => [field, 0])).mask;

/** The encodings that words with each prefix can be in. */
function layoutsByPrefix(layouts: readonly Layout[]): Layout[][] {
  const lists = Array.from({ length: PREFIX_COUNT }, (): Layout[] => []);
  for (const layout of layouts) {
    for (const { mask, value } of layout.families) {
      const [fixed, free] = [value[0] >>> PREFIX_SHIFT, ~mask[0] >>> PREFIX_SHIFT];
      // Counts down through the values of the free bits.
      for (let bits = free; bits >= 0; bits = bits ? (bits - 1) & free : -1) {
        if (lists[fixed | bits].at(-1) !== layout) lists[fixed | bits].push(layout);
      }
    }
  }
  return lists;
}

/** Gives each prefix buckets for the highest of the other bits that identify its instructions. */
function planBuckets(byPrefix: readonly Layout[][]): { prefixes: Int32Array; count: number } {
  const prefixes = new Int32Array(PREFIX_COUNT);
  let count = 0;
  byPrefix.forEach((layouts, prefix) => {
    let bits = 0;
    for (const { encoding, opcodes } of layouts) {
      bits |= encoding.identifierMask[0];
      if (opcodes.length > 1) bits |= patternOf([[opcodes[1], 0]]).mask[0];
    }
    bits &= (1 << PREFIX_SHIFT) - 1;
    const end = 32 - Math.clz32(bits);
    bits &= -1 << Math.max(0, end - BUCKET_INDEX_BITS);
    const shift = bits ? 31 - Math.clz32(bits & -bits) : 0;
    const wanted = 1 << (end - shift);
    const size = count + wanted + PREFIX_COUNT < BUCKET_LIMIT ? wanted : 1;
    prefixes[prefix] = (count << 16) | ((size - 1) << 5) | shift;
    count += size;
  });
  return { prefixes, count };
}

/** `Form` is whatever the caller makes of a choice; equal choices share one. */
export class SpecMatcher<Form extends { readonly size: number }> extends RowSearch<Form> {
  readonly #spec: SpecModel;
  readonly #byPrefix: readonly Layout[][];
  readonly #create: (choice: Choice, words: Words) => Form;
  /** The rows of the opcodes that each bucket has seen. */
  readonly #laidOut = new Map<number, Row<Form>[][]>();
  readonly #byOpcode = new Map<number, SpecInstruction[]>();

  constructor(spec: SpecModel, create: (choice: Choice, words: Words) => Form) {
    const layouts = spec.encodings.map(layoutOf).filter(({ families }) => families.length > 0);
    const ranks = new Map(layouts.map((layout) => [layout, specificity(layout) * 256 - layout.encoding.bits]));
    const byPrefix = layoutsByPrefix(layouts.sort((a, b) => (ranks.get(b) as number) - (ranks.get(a) as number)));
    const { prefixes, count } = planBuckets(byPrefix);
    super(prefixes, count);
    this.#spec = spec;
    this.#byPrefix = byPrefix;
    this.#create = create;
  }

  protected build(bucket: number, _prefix: number, given: readonly number[]): number {
    const words = newWords();
    words.set(given);
    const known = this.#laidOut.get(bucket) ?? [];
    const all = [this.#rowsFor(words), ...known.slice(0, OPCODES_PER_BUCKET)];
    this.#laidOut.set(bucket, all);
    this.startBucket(bucket);
    let found = 0;
    for (const { pattern, form } of all.flat()) {
      const row = this.addRow(pattern, form, form.size);
      if (found === 0 && matches(pattern, given)) found = row;
    }
    this.addRow(ANYTHING, undefined, 0);
    return found;
  }

  /** The rows for all words that have the encoding and the opcode of these. */
  #rowsFor(words: Words): Row<Form>[] {
    const mask = [...ANYTHING.mask];
    const candidates: Candidate[] = [];
    for (const layout of this.#byPrefix[words[0] >>> PREFIX_SHIFT]) {
      const { families, opcodes } = layout;
      mask[0] |= families[0].mask[0] | (-1 << PREFIX_SHIFT);
      // Later words may belong to the next instruction, so they count only where the first one asks for them.
      if (!families.some((family) => (words[0] & family.mask[0]) === family.value[0])) continue;
      const opcodeMask = maskOfOpcodes(layout);
      for (let i = 0; i < mask.length; i++) mask[i] |= families[0].mask[i] | opcodeMask[i];
      if (!families.some((family) => matches(family, [...words]))) continue;
      candidates.push({
        layout,
        halves: opcodes.map((field, half) => this.#formsWith(layout, half, readField(words, field))),
      });
    }
    const made = new Map<string, Form>();
    const formAt = (at: Words): Form => {
      const choice = choose(this.#spec, candidates, at);
      const places = choice.forms.map((form) => form.instruction.encodings.indexOf(form) + form.instruction.name);
      const key = `${choice.layout?.encoding.name} ${places.length > 0 ? places : at}`;
      if (!made.has(key)) made.set(key, this.#create(choice, at));
      return made.get(key) as Form;
    };
    const opcode = { mask, value: mask.map((bits, i) => words[i] & bits) };
    return this.#split(this.#testedBy(candidates, mask), words, formAt).flatMap(({ pattern, form }) => {
      const both = bothPatterns(opcode, pattern);
      return both ? [{ pattern: both, form }] : [];
    });
  }

  #formsWith({ encoding }: Layout, half: number, opcode: number): InstructionEncoding[] {
    if (!this.#byOpcode.has(opcode)) {
      const has = ({ data }: SpecInstruction): boolean => data.encodings.some((form) => form.opcode === opcode);
      this.#byOpcode.set(opcode, this.#spec.instructions.filter(has));
    }
    return (this.#byOpcode.get(opcode) as SpecInstruction[])
      .flatMap(({ encodings }) => encodings)
      .filter((form) => form.opcode === opcode && form.encoding === encoding && halfOf(form) === half);
  }

  /** The fields that the candidates' conditions test, apart from those whose bits are `fixed`. */
  #testedBy(candidates: readonly Candidate[], fixed: readonly number[]): Tested[] {
    const tested = new Map<string, Tested>();
    let cases = 1;
    for (const { encoding } of candidates.map(({ layout }) => layout)) {
      for (const { reference, constants } of encoding.conditions.flatMap(({ expression }) => testsIn(expression))) {
        const field = testedField(this.#spec, encoding, reference);
        if (patternOf([[field, 0]]).mask.every((bits, i) => (bits & ~fixed[i]) === 0)) continue;
        const entry = tested.get(String(field)) ?? { field, values: new Set() };
        const count = 2 ** fieldWidth(field);
        cases /= entry.values.size + 1;
        const values = constants ?? Array.from({ length: Math.min(count, MAX_CONDITION_CASES) }, (_, value) => value);
        for (const value of values) if (value >= 0 && value < count) entry.values.add(value);
        cases *= entry.values.size + 1;
        if (cases > MAX_CONDITION_CASES)
          throw new InputError(`the conditions of ${encoding.name} tell more than ${MAX_CONDITION_CASES} cases apart`);
        tested.set(String(field), entry);
      }
    }
    return [...tested.values()];
  }

  /** Rows for every case of the tested fields. The first row that fits wins, so "any other value" is a last row. */
  #split([first, ...rest]: readonly Tested[], words: Words, formAt: (words: Words) => Form): Row<Form>[] {
    if (!first) return [{ pattern: ANYTHING, form: formAt(words) }];
    const rowsWith = (value: number): Row<Form>[] => {
      writeField(words, first.field, value);
      return this.#split(rest, words, formAt);
    };
    let other = 0;
    while (first.values.has(other)) other++;
    const otherwise = rowsWith(other);
    const isAsOtherwise = ({ pattern, form }: Row<Form>, i: number): boolean =>
      form === otherwise[i].form &&
      `${pattern.mask}${pattern.value}` === `${otherwise[i].pattern.mask}${otherwise[i].pattern.value}`;
    const special = [...first.values].flatMap((value) => {
      const rows = rowsWith(value);
      if (rows.length === otherwise.length && rows.every(isAsOtherwise)) return [];
      return rows.flatMap(({ pattern, form }) => {
        const both = bothPatterns(pattern, patternOf([[first.field, value]]));
        return both ? [{ pattern: both, form }] : [];
      });
    });
    return [...special, ...otherwise];
  }
}
