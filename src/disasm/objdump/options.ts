import type { Output } from '../../base/output.ts';
import type { Mode } from '../../codec/machine.ts';
import type { Section } from '../../elf/elf-file.ts';
import type { Rename } from '../marks.ts';

/** What llvm-objdump's flags select. */
export interface ObjdumpOptions {
  readonly mode: Mode;
  /** The sections and symbols to show. Empty for all. */
  readonly sections: ReadonlySet<string>;
  readonly symbols: ReadonlySet<string>;
  readonly startAddress: number;
  readonly stopAddress: number;
  /** Read every section as code, and data symbols too. */
  readonly all: boolean;
  readonly zeros: boolean;
  readonly relocations: boolean;
  readonly symbolizeOperands: boolean;
  readonly leadingAddresses: boolean;
  /** How the names of symbols are shown, if not as they are. */
  readonly rename?: Rename;
  readonly notesAt?: NotesAt;
}

/** Writes the lines that go in front of an instruction. It is asked about each, in the order of the listing. */
export type NotesAt = (section: Section, address: number, output: Output) => void;

export function isChosen({ name }: Section, { sections }: ObjdumpOptions): boolean {
  return sections.size === 0 || sections.has(name);
}
