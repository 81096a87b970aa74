import { MAX_DEBUG_REREADS } from '../base/limits.ts';
import { ET_REL } from '../elf/constants.ts';
import type { ElfFile, Section } from '../elf/elf-file.ts';
import type { Relocation } from '../elf/relocations.ts';
import { isCompressed, unpack } from './compression.ts';
import { Cursor, type DebugSection } from './cursor.ts';

/** An ELF file that may have debug sections. A `CodeObject` is one. */
export interface DebugFile {
  readonly elf: ElfFile;
  relocationsFor(section: Section): Relocation[];
}

/** The debug sections of a file, each read when first used. One that is missing is empty. */
export class DebugSections {
  readonly #file: DebugFile;
  readonly #sections = new Map<string, DebugSection>();
  readonly #allowance = { bytes: 0 };

  constructor(file: DebugFile) {
    this.#file = file;
  }

  /** `name` is without `.debug_`. */
  cursor(name: string, at = 0): Cursor {
    const section = this.#sections.get(name) ?? this.#read(`.debug_${name}`);
    this.#sections.set(name, section);
    return new Cursor(section, at);
  }

  #read(name: string): DebugSection {
    const { elf } = this.#file;
    const section = elf.sections.find((each) => each.name === name);
    const stored = section ? elf.contents(section) : elf.bytes.slice(0, 0, name);
    const bytes = section && isCompressed(section) ? unpack(stored, name) : stored.read();
    const relocations = section && elf.type === ET_REL ? this.#file.relocationsFor(section) : [];
    const byOffset = new Map(relocations.map((each) => [each.offset, each]));
    const allowance = this.#allowance;
    allowance.bytes += bytes.length * MAX_DEBUG_REREADS;
    return { name, stored, bytes, relocations: byOffset, texts: new Map(), allowance };
  }
}
