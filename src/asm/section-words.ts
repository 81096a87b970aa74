// How `.section` spells flags and types.
import * as elf from '../elf/constants.ts';

export const SECTION_FLAGS: Readonly<Record<string, number>> = {
  w: elf.SHF_WRITE,
  a: elf.SHF_ALLOC,
  x: elf.SHF_EXECINSTR,
  M: elf.SHF_MERGE,
  S: elf.SHF_STRINGS,
  o: elf.SHF_LINK_ORDER,
  G: elf.SHF_GROUP,
  T: elf.SHF_TLS,
  R: elf.SHF_GNU_RETAIN,
  e: elf.SHF_EXCLUDE,
};

export const SECTION_TYPES: ReadonlyMap<string, number> = new Map([
  ['progbits', elf.SHT_PROGBITS],
  ['nobits', elf.SHT_NOBITS],
  ['note', elf.SHT_NOTE],
  ['init_array', elf.SHT_INIT_ARRAY],
  ['fini_array', elf.SHT_FINI_ARRAY],
  ['preinit_array', 16],
  ['llvm_offloading', 0x6fff4c0b],
]);
