import { utf8Bytes } from '../base/output.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { STT_COMMON, STT_FILE, STT_FUNC, STT_OBJECT, STT_SECTION } from '../elf/constants.ts';
import type { Section } from '../elf/elf-file.ts';
import type { ElfSymbol } from '../elf/symbols.ts';
import type { CodeObject } from '../object/code-object.ts';

const PLAIN_OPERAND = /^[\w$.@]+$/;

export type Rename = (name: string) => string;

/** A name for an address in a listing: a symbol, or one that the listing makes up. */
export class Mark {
  readonly address: number;
  readonly type: number;
  readonly #origin: Pick<ElfSymbol, 'name' | 'nameBytes'>;
  #text: Uint8Array | undefined;
  #operand: Uint8Array | undefined;
  #renamed: Uint8Array | undefined;

  constructor(address: number, type: number, origin: ElfSymbol | string) {
    this.address = address;
    this.type = type;
    this.#origin = typeof origin === 'string' ? { name: origin, nameBytes: utf8Bytes(origin) } : origin;
  }

  get name(): string {
    return this.#origin.name;
  }

  /** The name as UTF-8 that is safe to print. */
  get text(): Uint8Array {
    if (!this.#text) {
      const bytes = this.#origin.nameBytes;
      this.#text = isPrintableAscii(bytes) ? bytes : utf8Bytes(terminalSafe(this.name));
    }
    return this.#text;
  }

  /** Like `text`. One listing always gives the same `rename`. */
  shown(rename: Rename | undefined): Uint8Array {
    if (!rename) return this.text;
    this.#renamed ??= utf8Bytes(terminalSafe(rename(this.name)));
    return this.#renamed;
  }

  /** The name as an assembler reads it: in quotes unless it is an identifier. */
  get operand(): Uint8Array {
    this.#operand ??= PLAIN_OPERAND.test(this.name)
      ? this.text
      : utf8Bytes(`"${terminalSafe(this.name.replace(/["\\]/g, '\\$&'))}"`);
    return this.#operand;
  }

  get isData(): boolean {
    return this.type === STT_OBJECT || this.type === STT_COMMON;
  }
}

function isPrintableAscii(bytes: Uint8Array): boolean {
  for (let index = 0; index < bytes.length; index++) if (bytes[index] < 0x20 || bytes[index] > 0x7e) return false;
  return true;
}

/** LLVM's order, which decides the name that is shown where several share an address: the last one. */
export function compareMarks(a: Mark, b: Mark): number {
  return a.address - b.address || (a.name === b.name ? a.type - b.type : a.name < b.name ? -1 : 1);
}

/** The named symbols of a section, or of no section, in order. */
export function marksIn(object: CodeObject, section: Section | undefined): Mark[] {
  return object
    .symbolsOf(section)
    .filter((symbol) => symbol.type !== STT_FILE && symbol.type !== STT_SECTION)
    .map((symbol) => new Mark(symbol.value, symbol.type, symbol))
    .filter((mark) => mark.text.length > 0)
    .sort(compareMarks);
}

/** The bytes of a section from one address that has marks to the next. */
export interface Stretch {
  readonly marks: readonly Mark[];
  /** The one that names it: code goes before data. */
  readonly title: Mark;
  /** Offsets in the section. */
  readonly start: number;
  readonly end: number;
}

/** Cuts a section at its sorted `marks`. Where none is at the start, one with the section's name is added to them. */
export function stretchesOf(section: Section, marks: Mark[]): Stretch[] {
  const { address, size } = section;
  if (marks[0]?.address !== address) {
    marks.push(new Mark(address, STT_FUNC, section.name));
    marks.sort(compareMarks);
  }
  const stretches: Stretch[] = [];
  for (let first = 0, next = 0; first < marks.length; first = next) {
    while (marks[next]?.address === marks[first].address) next++;
    const start = marks[first].address - address;
    const end = next < marks.length ? Math.min(marks[next].address - address, size) : size;
    if (start < 0 || start >= end) continue;
    const here = marks.slice(first, next);
    const title = here.findLast(({ isData }) => !isData) ?? marks[next - 1];
    stretches.push({ marks: here, title, start: start | 0, end: end | 0 });
  }
  return stretches;
}
