import { countUpTo } from '../base/search.ts';
import { ET_REL } from '../elf/constants.ts';
import type { Section } from '../elf/elf-file.ts';
import type { Cursor } from './cursor.ts';
import { type LineHeader, pathOf, readLineHeader, readOldFile } from './line-header.ts';
import { type DebugFile, DebugSections } from './sections.ts';
import { ATTRIBUTE, readUnits, type Unit } from './units.ts';

const OPCODE = { extended: 0, copy: 1, address: 2, line: 3, file: 4, column: 5, constant: 8, fixed: 9 } as const;
const EXTENDED = { end: 1, address: 2, file: 3 } as const;

export interface SourceLine {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1; 0 where it is not known. */
  readonly column: number;
}

/** The rows for one run of code. */
class Sequence {
  readonly addresses: number[] = [];
  /** The file, line and column of each. */
  readonly places: number[] = [];
  end = 0;
  readonly pathOf: (file: number) => string | undefined;

  constructor(pathOf: Sequence['pathOf']) {
    this.pathOf = pathOf;
  }
}

/** Which line of source each address was compiled from. Damaged sections give an `InputError` when it is made. */
export class LineTable {
  readonly units: readonly Unit[];
  readonly #isRelocatable: boolean;
  /** In a relocatable file each section has addresses of its own; otherwise all are under `undefined`. */
  readonly #spaces = new Map<Section | undefined, { sequences: Sequence[]; starts: number[] }>();
  /** The row that was last found. Most questions are about the next instruction, which often has the same. */
  readonly #last = {
    section: undefined as Section | undefined,
    start: 0,
    end: 0,
    place: undefined as SourceLine | undefined,
  };

  constructor(file: DebugFile) {
    const sections = new DebugSections(file);
    this.#isRelocatable = file.elf.type === ET_REL;
    this.units = readUnits(sections);
    const directories = new Map(
      this.units.map((unit) => [unit.lineTableOffset, unit.text(unit.root, ATTRIBUTE.directory)]),
    );
    for (const tables = sections.cursor('line'); tables.at < tables.end; ) {
      const directory = directories.get(tables.at);
      const cursor = tables.unit();
      this.#run(cursor, readLineHeader(sections, cursor), directory);
    }
    for (const space of this.#spaces.values()) {
      space.sequences.sort((a, b) => a.addresses[0] - b.addresses[0]);
      space.starts = space.sequences.map(({ addresses }) => addresses[0]);
    }
  }

  get isEmpty(): boolean {
    return this.#spaces.size === 0;
  }

  /** Undefined also for code that the compiler gives to no line. */
  at(section: Section, address: number): SourceLine | undefined {
    const last = this.#last;
    if (section === last.section && address >= last.start && address < last.end) return last.place;
    const space = this.#spaces.get(this.#isRelocatable ? section : undefined);
    const next = space ? countUpTo(space.starts, address) : 0;
    const sequence = space?.sequences[next - 1];
    if (!sequence || address >= sequence.end) return undefined;
    const { addresses, places } = sequence;
    const row = countUpTo(addresses, address) - 1;
    const file = sequence.pathOf(places[3 * row]);
    const line = places[3 * row + 1];
    last.section = section;
    last.start = addresses[row];
    last.end = Math.min(addresses[row + 1] ?? Infinity, space.starts[next] ?? Infinity, sequence.end);
    last.place = file && line > 0 ? { file, line, column: places[3 * row + 2] } : undefined;
    return last.place;
  }

  #run(cursor: Cursor, header: LineHeader, directory: string | undefined): void {
    const { addressStep, lineBase, lineRange, operandCounts } = header;
    const firstSpecial = operandCounts.length + 1;
    const paths = new Map<number, string | undefined>();
    const path = (file: number): string | undefined =>
      paths.get(file) ?? paths.set(file, pathOf(header, file, directory)).get(file);
    let sequence = new Sequence(path);
    let section: Section | undefined;
    let [address, file, line, column] = [0, 1, 1, 0];
    while (cursor.at < cursor.end) {
      const opcode = cursor.byte();
      if (opcode >= firstSpecial || opcode === OPCODE.copy) {
        if (opcode >= firstSpecial) {
          address += addressStep * Math.floor((opcode - firstSpecial) / lineRange);
          line += lineBase + ((opcode - firstSpecial) % lineRange);
        }
        sequence.addresses.push(address);
        sequence.places.push(file, line, column);
      } else if (opcode === OPCODE.address) address += addressStep * cursor.varying();
      else if (opcode === OPCODE.line) line += cursor.varying(true);
      else if (opcode === OPCODE.file) file = cursor.varying();
      else if (opcode === OPCODE.column) column = cursor.varying();
      else if (opcode === OPCODE.constant) address += addressStep * Math.floor((255 - firstSpecial) / lineRange);
      else if (opcode === OPCODE.fixed) address += cursor.unsigned(2);
      else if (opcode !== OPCODE.extended)
        for (let left = operandCounts[opcode - 1]; left > 0; left--) cursor.varying();
      else {
        const end = cursor.varying() + cursor.at;
        const extended = end > cursor.at ? cursor.byte() : 0;
        if (extended === EXTENDED.address) {
          address = cursor.relocated(end - cursor.at);
          section = cursor.base;
        } else if (extended === EXTENDED.file) {
          header.files.push(readOldFile(cursor, cursor.text()));
        } else if (extended === EXTENDED.end) {
          sequence.end = address;
          if (sequence.addresses[0] < address) this.#add(section, sequence);
          sequence = new Sequence(path);
          [address, file, line, column] = [0, 1, 1, 0];
        }
        cursor.skip(end - cursor.at);
      }
    }
  }

  #add(section: Section | undefined, sequence: Sequence): void {
    const space = this.#spaces.get(section) ?? { sequences: [], starts: [] };
    space.sequences.push(sequence);
    this.#spaces.set(section, space);
  }
}
