import { SHF_GROUP, SHF_LINK_ORDER, SHT_SYMTAB, TABLE_TYPES } from '../../src/elf/constants.ts';
import type { ElfFile } from '../../src/elf/elf-file.ts';
import { readGroups } from '../../src/elf/groups.ts';
import type { Program, ProgramSection, ProgramSymbol } from '../../src/elf/program.ts';
import { holdsRelocations, readRelocations } from '../../src/elf/relocations.ts';
import { readSymbols } from '../../src/elf/symbols.ts';

type Draft = { -readonly [Key in keyof ProgramSection]: ProgramSection[Key] };

/** A relocatable file as the program that `writeObject` would make it from. */
export function readProgram(elf: ElfFile): Program {
  const drafts = elf.sections.map((section): Draft | undefined => {
    if (TABLE_TYPES.includes(section.type) || holdsRelocations(section)) return undefined;
    const { name, type, alignment, entrySize, size } = section;
    return {
      name,
      type,
      flags: section.flags & ~SHF_GROUP,
      alignment,
      entrySize,
      size,
      bytes: elf.contents(section).read(),
    };
  });
  const table = elf.sections.find(({ type }) => type === SHT_SYMTAB);
  const stored = table ? readSymbols(elf, table) : [];
  const symbols = stored.map(
    ({ name, type, binding, other, section, sectionIndex, value, exactValue, size }): ProgramSymbol => ({
      name,
      type,
      binding,
      other,
      size,
      section: section ? (drafts[section.index] ?? 0) : sectionIndex,
      value: section ? value : exactValue,
    }),
  );

  for (const section of elf.sections) {
    const draft = drafts[section.index];
    const relocated = drafts[section.info];
    if (draft && section.flags & SHF_LINK_ORDER) draft.linkedTo = drafts[section.link];
    if (holdsRelocations(section) && relocated) {
      relocated.relocations = readRelocations(elf, section, stored).map(({ offset, type, symbol, addend }) => {
        if (addend === undefined) throw elf.sectionFault(section, 'relocations without addends are not supported');
        return { offset, type, addend, target: symbol && symbols[symbol.index] };
      });
    }
  }
  for (const { signature, comdat, members } of readGroups(elf)) {
    const group = symbols[signature] && { signature: symbols[signature], comdat };
    for (const member of members) if (drafts[member]) drafts[member].group = group;
  }
  const { osAbi, abiVersion, flags } = elf;
  return {
    osAbi,
    abiVersion,
    flags,
    sections: drafts.filter((draft) => draft !== undefined),
    symbols: symbols.slice(1),
  };
}
