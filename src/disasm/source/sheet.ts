import { hexDigits } from '../../base/hex.ts';
import { countUpTo } from '../../base/search.ts';
import type { Section } from '../../elf/elf-file.ts';

/** The order of the lines that stand at one offset. */
export const RANK = { end: 0, padding: 1, symbol: 2, label: 3, guard: 4, block: 5 } as const;

/** Lines that stand at an offset, and perhaps for `size` bytes from it. */
export interface Insert {
  readonly offset: number;
  readonly rank: number;
  readonly size?: number;
  /** `here` is an expression for the offset: a dot, unless that lies inside an instruction or a block. */
  text(here: string): string;
  /** More text, as UTF-8. */
  readonly rest?: readonly Uint8Array[];
}

/** An expression that stands for some bytes. */
export interface Patch {
  readonly size: number;
  /** `place` is an expression for where the bytes are. */
  expression(place: string): string;
  /** The bytes are the offset of a branch, and the expression is its target. */
  readonly isBranch?: boolean;
  /** An instruction's text would get another size of literal. */
  readonly onlyAsData?: boolean;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** An offset in a section. */
export interface Place {
  readonly sheet: Sheet;
  readonly offset: number;
}

/** One section on its way to source: its bytes, and all that is written among them or in their stead. */
export class Sheet {
  readonly section: Section;
  readonly bytes: Uint8Array;
  readonly inserts: Insert[] = [];
  readonly patches = new Map<number, Patch>();
  /** The name by which code refers to an offset. */
  readonly names = new Map<number, string>();
  /** Those of the offsets whose name is that of a global symbol. */
  readonly globals = new Set<number>();
  /** The name of each offset that a branch leads to. */
  readonly branchNames = new Map<number, string>();
  /** Where instructions are, in order. Each range begins with one. */
  code: readonly Range[] = [];
  /** The offsets that must stay aligned after an edit, each with its alignment. */
  readonly alignments = new Map<number, number>();
  /** Lines that go in front of the padding for one of those. */
  readonly beforePadding = new Map<number, string>();
  /** Where symbols end. */
  readonly ends = new Set<number>();
  readonly #labelPrefix: string;
  readonly #labels = new Set<string>();
  #codeBounds: Float64Array | undefined;

  constructor(section: Section, bytes: Uint8Array, labelPrefix: string) {
    this.section = section;
    this.bytes = bytes;
    this.#labelPrefix = labelPrefix;
  }

  isCode(offset: number): boolean {
    this.#codeBounds ??= Float64Array.from(this.code.flatMap(({ start, end }) => [start, end]));
    return countUpTo(this.#codeBounds, offset) % 2 === 1;
  }

  insert(offset: number, rank: number, text: string, size = 0): void {
    this.inserts.push({ offset, rank, size, text: () => text });
  }

  /** Defines a name at an offset, which may lie outside the section. */
  define(name: string, offset: number, rank: number): void {
    if (offset < 0 || offset > this.section.size) {
      this.insert(0, RANK.label, `.set ${name}, .${offset < 0 ? '' : '+'}${offset}\n`);
    } else {
      this.inserts.push({ offset, rank, text: (here) => (here === '.' ? `${name}:\n` : `.set ${name}, ${here}\n`) });
    }
  }

  /** A local label that is named after its address. */
  label(offset: number): string {
    return this.#label('', offset, RANK.label);
  }

  /** A symbol at the offset, or else a label. */
  nameAt(offset: number): string {
    const name = this.names.get(offset) ?? this.label(offset);
    this.names.set(offset, name);
    return name;
  }

  /** A branch to a global symbol would be left to the linker, so it gets a label. */
  nameBranchTarget(offset: number): void {
    if (!this.branchNames.has(offset))
      this.branchNames.set(offset, this.globals.has(offset) ? this.label(offset) : this.nameAt(offset));
  }

  /** A label that stays right behind what ends at the offset: an instruction that reads the counter, or a function. */
  labelBehind(kind: 'pc' | 'end', offset: number): string {
    return this.#label(`${kind}_`, offset, RANK.end);
  }

  #label(kind: string, offset: number, rank: number): string {
    const name = `${this.#labelPrefix}${kind}${hexDigits(this.section.address + offset).replace('-', 'minus_')}`;
    if (!this.#labels.has(name)) this.define(name, offset, rank);
    this.#labels.add(name);
    return name;
  }
}
