// As much of .debug_info as source lines need: where each unit was compiled, and which code its entries cover.

import { MAX_ATTRIBUTES } from '../base/limits.ts';
import type { Cursor } from './cursor.ts';
import { ADDRESS_SIZE, IMPLICIT_CONSTANT, readValue, type Value } from './forms.ts';
import type { DebugSections } from './sections.ts';

export const ATTRIBUTE = {
  name: 0x03,
  lineTable: 0x10,
  low: 0x11,
  high: 0x12,
  directory: 0x1b,
  origin: 0x31,
  specification: 0x47,
  ranges: 0x55,
  linkageName: 0x6e,
  textBase: 0x72,
  addressBase: 0x73,
  rangesBase: 0x74,
  oldLinkageName: 0x2007,
} as const;

/** In DWARF 5: the bytes that each type of unit adds to the header, apart from an offset in type units. */
const HEADER_EXTRAS: Readonly<Record<number, number>> = { 1: 0, 3: 0, 4: 8, 5: 8 };

export interface DebugEntry {
  readonly offset: number;
  readonly tag: number;
  readonly values: ReadonlyMap<number, Value>;
}

interface Abbreviation {
  readonly tag: number;
  readonly attributes: readonly (readonly [attribute: number, form: number])[];
}

type Abbreviations = (code: number) => Abbreviation;

/** Reads a table only as far as it is asked to. */
function abbreviationsAt(cursor: Cursor): Abbreviations {
  const known = new Map<number, Abbreviation>();
  return (wanted) => {
    while (!known.has(wanted)) {
      const code = cursor.varying();
      if (code === 0) throw cursor.fault(`abbreviation ${wanted} is missing`);
      const tag = cursor.varying();
      cursor.skip(1);
      const attributes: [number, number][] = [];
      for (
        let name = cursor.varying(), form = cursor.varying();
        form;
        name = cursor.varying(), form = cursor.varying()
      ) {
        if (form === IMPLICIT_CONSTANT) cursor.varying(true);
        if (attributes.push([name, form]) > MAX_ATTRIBUTES) throw cursor.fault('an entry has too many attributes');
      }
      known.set(code, { tag, attributes });
    }
    return known.get(wanted) as Abbreviation;
  };
}

/** The text that a value holds or points at. */
export function textOfValue(sections: DebugSections, value: Value | undefined): string | undefined {
  const isOffset = value?.kind === 'str' || value?.kind === 'line_str';
  return isOffset ? sections.cursor(value.kind, value.number).text() : value?.text;
}

export class Unit {
  readonly offset: number;
  readonly root: DebugEntry;
  readonly #sections: DebugSections;
  readonly #cursor: Cursor;
  readonly #version: number;
  readonly #abbreviations: Abbreviations;

  constructor(sections: DebugSections, offset: number, cursor: Cursor, version: number, abbreviations: Abbreviations) {
    this.offset = offset;
    this.#sections = sections;
    this.#cursor = cursor;
    this.#version = version;
    this.#abbreviations = abbreviations;
    this.root = this.entryAt(cursor.at);
  }

  get lineTableOffset(): number | undefined {
    return this.root.values.get(ATTRIBUTE.lineTable)?.number;
  }

  entryAt(offset: number): DebugEntry {
    const cursor = this.#cursor;
    cursor.at = offset;
    const code = cursor.varying();
    const { tag, attributes } = code === 0 ? { tag: 0, attributes: [] } : this.#abbreviations(code);
    const values = new Map<number, Value>();
    for (const [attribute, form] of attributes) values.set(attribute, readValue(cursor, form));
    return { offset, tag, values };
  }

  /** Each comes before those inside it. */
  *entries(): Generator<DebugEntry> {
    for (let at = this.root.offset; at < this.#cursor.end; ) {
      const entry = this.entryAt(at);
      at = this.#cursor.at;
      yield entry;
    }
  }

  text({ values }: DebugEntry, attribute: number): string | undefined {
    const value = values.get(attribute);
    if (value?.kind !== 'textIndex') return textOfValue(this.#sections, value);
    const number = this.#lookUp('str_offsets', ATTRIBUTE.textBase, value.number, this.#cursor.offsetSize);
    return textOfValue(this.#sections, { kind: 'str', number });
  }

  /** The addresses that an entry covers. */
  ranges({ values }: DebugEntry): [start: number, end: number][] {
    const [low, high, list] = [values.get(ATTRIBUTE.low), values.get(ATTRIBUTE.high), values.get(ATTRIBUTE.ranges)];
    if (low && high) {
      const start = this.#address(low);
      return [[start, high.kind === 'constant' ? start + high.number : this.#address(high)]];
    }
    if (!list) return [];
    const unitStart = this.root.values.get(ATTRIBUTE.low);
    const base = unitStart ? this.#address(unitStart) : 0;
    return this.#version >= 5 ? this.#rangeList(list, base) : this.#oldRangeList(list, base);
  }

  #lookUp(section: string, baseAttribute: number, index: number, size: number): number {
    const base = this.root.values.get(baseAttribute)?.number ?? 0;
    return this.#sections.cursor(section, base + index * size).relocated(size);
  }

  #address({ kind, number }: Value): number {
    return kind === 'addressIndex' ? this.#lookUp('addr', ATTRIBUTE.addressBase, number, ADDRESS_SIZE) : number;
  }

  #oldRangeList(list: Value, unitBase: number): [number, number][] {
    const cursor = this.#sections.cursor('ranges', list.number);
    const ranges: [number, number][] = [];
    for (let base = unitBase; ; ) {
      const [start, end] = [cursor.relocated(ADDRESS_SIZE), cursor.relocated(ADDRESS_SIZE)];
      if (start === 0 && end === 0) return ranges;
      // All ones, as a double rounds them, set a new base.
      if (start === 2 ** 64) base = end;
      else ranges.push([base + start, base + end]);
    }
  }

  #rangeList({ kind, number }: Value, unitBase: number): [number, number][] {
    const listsStart = this.root.values.get(ATTRIBUTE.rangesBase)?.number ?? 0;
    const listed = (): number => this.#lookUp('rnglists', ATTRIBUTE.rangesBase, number, this.#cursor.offsetSize);
    const cursor = this.#sections.cursor('rnglists', kind === 'listIndex' ? listsStart + listed() : number);
    const ranges: [number, number][] = [];
    let base = unitBase;
    // Kinds 1 to 3 and 5 to 7 are a base, two addresses, and an address with a length: by index, or in place.
    for (let code = cursor.byte(); code !== 0; code = cursor.byte()) {
      if (code > 7) throw cursor.fault(`the kind of range ${code} is not known`);
      const address = (): number => {
        if (code === 4) return base + cursor.varying();
        return code < 4 ? this.#address({ kind: 'addressIndex', number: cursor.varying() }) : cursor.relocated(8);
      };
      const start = address();
      if (code % 4 === 1) base = start;
      else ranges.push([start, code % 4 === 3 ? start + cursor.varying() : address()]);
    }
    return ranges;
  }
}

/** The units that describe code. */
export function readUnits(sections: DebugSections): Unit[] {
  const units: Unit[] = [];
  const tables = new Map<number, Abbreviations>();
  for (const info = sections.cursor('info'); info.at < info.end; ) {
    const offset = info.at;
    const cursor = info.unit();
    const version = cursor.unsigned(2);
    if (version < 2 || version > 5) throw cursor.fault(`DWARF ${version} is not supported`);
    const extra = version === 5 ? HEADER_EXTRAS[cursor.unsigned(2) & 0xff] : 1;
    if (extra === undefined) continue;
    const table = cursor.relocated();
    cursor.skip(extra);
    const abbreviations = tables.get(table) ?? abbreviationsAt(sections.cursor('abbrev', table));
    tables.set(table, abbreviations);
    units.push(new Unit(sections, offset, cursor, version, abbreviations));
  }
  return units;
}
