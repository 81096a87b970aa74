import { groupBy } from '../base/group.ts';
import { countUpTo } from '../base/search.ts';
import type { ElfFile, Section } from '../elf/elf-file.ts';
import type { Assembly, MappedInstruction } from './types.ts';

export type InstructionAt = (section: Section | undefined, address: number) => MappedInstruction | undefined;

/** Finds what the map of an assembly says of an address in the object that was made from it. */
export function mappedInstructions({ map, program }: Assembly, elf: ElfFile): InstructionAt {
  // The file has the program's sections in their order, among others.
  const byName = groupBy(elf.sections.toReversed(), ({ name }) => name);
  const byIndex = groupBy(map, ({ section }) => section);
  const bySection = new Map(
    program.sections.map(({ name }, index) => {
      const instructions = byIndex.get(index) ?? [];
      return [byName.get(name)?.pop(), { instructions, offsets: instructions.map(({ offset }) => offset) }];
    }),
  );
  return (section, address) => {
    const own = bySection.get(section);
    const offset = address - (section?.address ?? 0);
    const found = own?.instructions[countUpTo(own.offsets, offset) - 1];
    return found?.offset === offset ? found : undefined;
  };
}
