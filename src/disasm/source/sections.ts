// Which sections of an object its source has, and the lines that open them.

import { SECTION_FLAGS, SECTION_TYPES } from '../../asm/section-words.ts';
import { hex } from '../../base/hex.ts';
import {
  ET_REL,
  PT_LOAD,
  PT_NOTE,
  SHF_ALLOC,
  SHF_EXCLUDE,
  SHF_EXECINSTR,
  SHF_LINK_ORDER,
  SHF_MERGE,
  SHF_STRINGS,
  SHT_DYNAMIC,
  SHT_DYNSYM,
  SHT_GNU_HASH,
  SHT_HASH,
  SHT_LLVM_ADDRSIG,
  SHT_NOTE,
  TABLE_TYPES,
} from '../../elf/constants.ts';
import { type ElfFile, holdsCode, type Section } from '../../elf/elf-file.ts';
import { holdsRelocations } from '../../elf/relocations.ts';
import { FIXED_SEGMENTS, RELRO_PADDING } from '../../link/layout.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { nameText } from './spelling.ts';

/** The flags that say nothing of other sections. */
const OWN_FLAGS = 'awxMSTR';
const LINKER_TYPES = [SHT_DYNAMIC, SHT_DYNSYM, SHT_HASH, SHT_GNU_HASH];
/** They describe addresses, and would be wrong after an edit. */
const DEBUG_DATA = /^\.(?:z?debug|stack_sizes|llvm_bb_addr_map|gnu_debug)/;

export const GOT = '.got';

/** The sections to write, code first where the order does not matter, and those that are lost. */
export function chooseSections(elf: ElfFile): { kept: Section[]; leftOut: Section[] } {
  const linked = elf.type !== ET_REL;
  const own = elf.sections.filter((section) => {
    const { name, type, size } = section;
    if (TABLE_TYPES.includes(type) || holdsRelocations(section) || (type === SHT_LLVM_ADDRSIG && size === 0))
      return false;
    return !(linked && (LINKER_TYPES.includes(type) || name === GOT || name === RELRO_PADDING));
  });
  const isLost = ({ name, flags }: Section): boolean =>
    !(flags & SHF_ALLOC) && (DEBUG_DATA.test(name) || (flags & (SHF_EXCLUDE | SHF_LINK_ORDER)) !== 0);
  const order = (section: Section): number =>
    holdsCode(section) ? 0 : section.type === SHT_NOTE ? 2 : section.flags & SHF_ALLOC ? 1 : 3;
  const kept = own.filter((section) => !isLost(section));
  return { kept: linked ? kept.sort((a, b) => order(a) - order(b)) : kept, leftOut: own.filter(isLost) };
}

/** Whether the headers and tables in front of a linked object's data take the room that they will take when it is rebuilt. */
export function hasUsualTables(object: CodeObject): boolean {
  const { sections, segments } = object.elf;
  const [symbols, ...hashes] = [SHT_DYNSYM, SHT_HASH, SHT_GNU_HASH].map((wanted) =>
    sections.find(({ type }) => type === wanted),
  );
  const fixed = segments.filter(({ type }) => type !== PT_LOAD && type !== PT_NOTE);
  if (!symbols || hashes.includes(undefined) || fixed.length !== FIXED_SEGMENTS) return false;
  const namesSize = object.symbolsIn(symbols).reduce((size, { nameBytes }) => size + nameBytes.length + 1, 0);
  return object.elf.linkedSection(symbols).size === namesSize;
}

export interface SectionContext {
  /** `,SIGNATURE` or `,SIGNATURE,comdat`. */
  readonly group: string | undefined;
  /** Whether an earlier section has its name. */
  readonly repeated: boolean;
  readonly linked: boolean;
}

export function sectionLines(section: Section, { group, repeated, linked }: SectionContext): string {
  const { name, type, entrySize, alignment, index } = section;
  // Equal entries were merged when it was linked; merging them again could move them.
  const merges = entrySize > 0 && !(linked && section.flags & SHF_ALLOC);
  const flags = merges ? section.flags : section.flags & ~(SHF_MERGE | SHF_STRINGS);
  const letters = [...OWN_FLAGS].filter((letter) => flags & SECTION_FLAGS[letter]);
  const typeName = [...SECTION_TYPES].find(([, number]) => number === type)?.[0];
  const details = `${flags & SHF_MERGE ? `,${entrySize}` : ''}${group ?? ''}${repeated ? `,unique,${index}` : ''}`;
  const isPlainText = name === '.text' && flags === (SHF_ALLOC | SHF_EXECINSTR) && !details;
  const opening = isPlainText
    ? '.text'
    : `.section ${nameText(name)},"${letters.join('')}${group ? 'G' : ''}",@${typeName ?? hex(type)}${details}`;
  return `\n\t${opening}\n${alignment > 1 ? `\t.p2align ${31 - Math.clz32(alignment)}\n` : ''}`;
}
