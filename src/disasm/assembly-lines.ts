import { mappedInstructions } from '../asm/mapped-instructions.ts';
import type { Assembly } from '../asm/types.ts';
import type { CodeObject } from '../object/code-object.ts';
import type { LineFinder } from './views.ts';

/** For the relocatable object of an assembly: the line that `.loc` gives an instruction, or else its own line. */
export function linesOfAssembly(assembly: Assembly, { elf }: CodeObject): LineFinder {
  const instructionAt = mappedInstructions(assembly, elf);
  return {
    isEmpty: assembly.map.length === 0,
    at(section, address) {
      const found = instructionAt(section, address);
      const place = found?.loc ?? found;
      return place && place.line > 0 ? { file: place.file, line: place.line, column: place.column } : undefined;
    },
  };
}
