import type { Assembly, MappedInstruction } from '../asm/types.ts';
import type { LineFinder } from './views.ts';

/** For the relocatable object of an assembly: the line that `.loc` gives an instruction, or else its own line. */
export function linesOfAssembly({ map }: Assembly): LineFinder {
  const sections = new Map<number, Map<number, MappedInstruction>>();
  for (const each of map) {
    // The object's sections follow its null section.
    const index = each.section + 1;
    sections.set(index, (sections.get(index) ?? new Map()).set(each.offset, each));
  }
  return {
    isEmpty: map.length === 0,
    at(section, address) {
      const found = sections.get(section.index)?.get(address);
      const place = found?.loc ?? found;
      return place && place.line > 0 ? { file: place.file, line: place.line, column: place.column } : undefined;
    },
  };
}
