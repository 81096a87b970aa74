import type { Assembly, MappedInstruction } from '../asm/types.ts';
import { SHF_EXECINSTR } from '../elf/constants.ts';
import type { CodeObject } from '../object/code-object.ts';
import type { LineFinder } from './views.ts';

/** For the relocatable object of an assembly: the line that `.loc` gives an instruction, or else its own line. */
export function linesOfAssembly({ map, program }: Assembly, { elf }: CodeObject): LineFinder {
  const byOffset = program.sections.map(() => new Map<number, MappedInstruction>());
  for (const each of map) byOffset[each.section].set(each.offset, each);
  // The object has more sections than the program, but those with code come in the same order.
  const inOrder = byOffset.filter((_, index) => program.sections[index].flags & SHF_EXECINSTR);
  const sections = new Map(
    elf.sections.filter(({ flags }) => flags & SHF_EXECINSTR).map((section, index) => [section, inOrder[index]]),
  );
  return {
    isEmpty: map.length === 0,
    at(section, address) {
      const found = sections.get(section)?.get(address);
      const place = found?.loc ?? found;
      return place && place.line > 0 ? { file: place.file, line: place.line, column: place.column } : undefined;
    },
  };
}
