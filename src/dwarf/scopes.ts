// Which unit and which function, inlined ones too, the debug entries give an address to. Sections are not told apart.

import { MAX_ORIGIN_STEPS } from '../base/limits.ts';
import { countUpTo } from '../base/search.ts';
import { RangeMap } from './range-map.ts';
import { ATTRIBUTE, type DebugEntry, type Unit } from './units.ts';

const FUNCTION_TAGS = [0x1d, 0x2e];

export class Scopes {
  readonly #units: readonly Unit[];
  readonly #unitOffsets: readonly number[];
  readonly #unitAt = new RangeMap<Unit>();
  readonly #functions = new Map<Unit, RangeMap<{ readonly offset: number; name?: string }>>();

  constructor(units: readonly Unit[]) {
    this.#units = units;
    this.#unitOffsets = units.map(({ offset }) => offset);
    const ranges = units.flatMap((unit) => unit.ranges(unit.root).map(([start, end]) => ({ start, end, unit })));
    let covered = 0;
    for (const { start, end, unit } of ranges.sort((a, b) => a.start - b.start)) {
      this.#unitAt.add(Math.max(start, covered), end, unit);
      covered = Math.max(covered, end);
    }
  }

  covers(address: number): boolean {
    return this.#unitAt.at(address) !== undefined;
  }

  /** The symbol of the innermost function, or its name in the source if it has none. */
  functionAt(address: number): string | undefined {
    const unit = this.#unitAt.at(address);
    const found = unit && this.#functionsOf(unit).at(address);
    if (!found) return undefined;
    found.name ??= this.#nameOf(unit, unit.entryAt(found.offset));
    return found.name;
  }

  #functionsOf(unit: Unit): RangeMap<{ readonly offset: number; name?: string }> {
    let functions = this.#functions.get(unit);
    if (functions) return functions;
    functions = new RangeMap();
    this.#functions.set(unit, functions);
    for (const entry of unit.entries()) {
      if (!FUNCTION_TAGS.includes(entry.tag)) continue;
      const item = { offset: entry.offset };
      for (const [start, end] of unit.ranges(entry)) functions.add(start, end, item);
    }
    return functions;
  }

  #nameOf(firstUnit: Unit, firstEntry: DebugEntry): string | undefined {
    let [unit, entry] = [firstUnit, firstEntry];
    let name: string | undefined;
    for (let step = 0; step < MAX_ORIGIN_STEPS; step++) {
      const symbol = unit.text(entry, ATTRIBUTE.linkageName) ?? unit.text(entry, ATTRIBUTE.oldLinkageName);
      if (symbol) return symbol;
      name ??= unit.text(entry, ATTRIBUTE.name);
      const origin = entry.values.get(ATTRIBUTE.origin) ?? entry.values.get(ATTRIBUTE.specification);
      if (!origin) break;
      const offset = origin.number + (origin.kind === 'unitReference' ? unit.offset : 0);
      if (origin.kind === 'reference') unit = this.#units[countUpTo(this.#unitOffsets, offset) - 1] ?? unit;
      entry = unit.entryAt(offset);
    }
    return name;
  }
}
