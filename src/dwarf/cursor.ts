import { bytesUntilNul, textOf } from '../base/bytes.ts';
import type { InputError } from '../base/errors.ts';
import type { Slice } from '../base/source.ts';
import type { Section } from '../elf/elf-file.ts';
import type { Relocation } from '../elf/relocations.ts';

/** In place of a 32-bit length, this announces the 64-bit format. */
const WIDE_FORMAT = 0xffffffff;

export interface DebugSection {
  readonly name: string;
  readonly stored: Slice;
  readonly bytes: Uint8Array;
  readonly relocations: ReadonlyMap<number, Relocation>;
  /** The strings that have been read, by offset, each with its number of bytes. Many entries share one. */
  readonly texts: Map<number, readonly [string, number]>;
  /** How many more bytes may be read. All sections of a file share it. */
  readonly allowance: { bytes: number };
}

/** Reads the values of a debug section in turn. */
export class Cursor {
  at: number;
  /** Of the unit that is being read. */
  end: number;
  offsetSize = 4;
  /** In a relocatable file: the section that the last `relocated` value counts from. */
  base: Section | undefined;
  readonly #section: DebugSection;

  constructor(section: DebugSection, at: number) {
    this.#section = section;
    this.at = at;
    this.end = section.bytes.length;
  }

  fault(problem: string): InputError {
    const { stored, name } = this.#section;
    return stored.fault(name, Math.min(this.at, stored.size), problem);
  }

  /** Returns where the bytes start. */
  skip(length: number): number {
    const start = this.#advance(length);
    this.#section.allowance.bytes -= length;
    if (this.#section.allowance.bytes < 0) throw this.fault('its entries overlap too often; the file is damaged');
    return start;
  }

  #advance(length: number): number {
    if (!(length >= 0 && this.at + length <= this.end)) throw this.fault('it is cut short; the file is damaged');
    this.at += length;
    return this.at - length;
  }

  byte(): number {
    return this.#section.bytes[this.skip(1)];
  }

  unsigned(size: number): number {
    const at = this.skip(size);
    let value = 0;
    for (let index = Math.min(size, 8) - 1; index >= 0; index--) value = value * 256 + this.#section.bytes[at + index];
    return value;
  }

  /** An address, or an offset in another section. */
  relocated(size: number = this.offsetSize): number {
    const relocation = this.#section.relocations.get(this.at);
    const stored = this.unsigned(size);
    this.base = relocation?.symbol?.section;
    return relocation ? (relocation.symbol?.value ?? 0) + Number(relocation.addend ?? stored) : stored;
  }

  /** A LEB128 number. */
  varying(isSigned = false): number {
    let value = 0;
    for (let scale = 1; ; ) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      scale = Math.min(scale * 128, 2 ** 70);
      if (byte < 0x80) return isSigned && byte & 0x40 ? value - scale : value;
    }
  }

  text(): string {
    const { bytes, texts } = this.#section;
    const known = texts.get(this.at);
    if (known) {
      this.#advance(known[1]);
      return known[0];
    }
    const own = bytesUntilNul(bytes, this.at);
    const text = textOf(own);
    texts.set(this.skip(own.length + 1), [text, own.length + 1]);
    return text;
  }

  /** Reads the length of the unit that starts here and passes over it. Returns a cursor for what is in it. */
  unit(): Cursor {
    const short = this.unsigned(4);
    const unit = new Cursor(this.#section, this.skip(short === WIDE_FORMAT ? this.unsigned(8) : short));
    unit.end = this.at;
    unit.offsetSize = short === WIDE_FORMAT ? 8 : 4;
    return unit;
  }
}
