import { type Field, newWords, readField, type Words, writeField } from '../model/bits.ts';
import type { EncodingSpec } from '../model/specs.ts';
import type { FieldInfo } from './records.ts';

interface Layout extends Omit<FieldInfo, 'value'> {
  readonly field: Field;
  readonly lastOffset: number;
}

const layouts = new WeakMap<EncodingSpec, Layout[]>();

function layoutOf([name, field]: [string, Field]): Layout {
  const ranges = field.flatMap((offset, i) => (i % 2 ? [] : Object.freeze({ offset, bits: field[i + 1] })));
  return { name, field, ranges: Object.freeze(ranges), lastOffset: Math.max(...ranges.map(({ offset }) => offset)) };
}

/** The fields of an encoding that lie in the first `size` bytes, with their values. */
export function fieldsOf(encoding: EncodingSpec, words: Words, size: number): FieldInfo[] {
  if (!layouts.has(encoding)) layouts.set(encoding, Object.entries(encoding.fields).map(layoutOf));
  return (layouts.get(encoding) as Layout[])
    .filter(({ lastOffset }) => lastOffset < 8 * size)
    .map(({ name, field, ranges }) => ({ name, value: readField(words, field) >>> 0, ranges }));
}

const coveredBits = new WeakMap<EncodingSpec, Words>();

/** The lowest bit that is set and lies in no field; -1 if there is none. */
export function firstReservedBit(encoding: EncodingSpec, words: Words): number {
  let covered = coveredBits.get(encoding);
  if (!covered) {
    covered = newWords();
    for (const field of Object.values(encoding.fields)) writeField(covered, field, -1);
    coveredBits.set(encoding, covered);
  }
  for (let word = 0; 4 * word < encoding.size; word++) {
    const stray = words[word] & ~covered[word];
    if (stray) return 32 * word + 31 - Math.clz32(stray & -stray);
  }
  return -1;
}
