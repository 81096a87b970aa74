import { SHT_GROUP } from './constants.ts';
import type { ElfFile } from './elf-file.ts';

/** Sections that a linker keeps or drops together. Its signature and members are indices, which may not exist. */
export interface Group {
  readonly signature: number;
  readonly comdat: boolean;
  readonly members: readonly number[];
}

export function readGroups(elf: ElfFile): Group[] {
  return elf.sections
    .filter(({ type }) => type === SHT_GROUP)
    .map((section) => {
      const table = elf.table(section, 4);
      const [flags = 0, ...members] = Array.from({ length: table.byteLength / 4 }, (_, index) =>
        table.getUint32(4 * index, true),
      );
      return { signature: section.info, comdat: flags !== 0, members };
    });
}
