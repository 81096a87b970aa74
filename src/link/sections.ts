// Which sections of a program become one section of the linked object.

import { alignUp } from '../base/bytes.ts';
import {
  SHF_ALLOC,
  SHF_EXCLUDE,
  SHF_GROUP,
  SHF_WRITE,
  SHN_COMMON,
  SHT_NOBITS,
  SHT_PROGBITS,
} from '../elf/constants.ts';
import { type Program, type ProgramSection, type ProgramSymbol, sizeOf } from '../elf/program.ts';
import { SectionImage } from '../elf/write.ts';

/** `.text.NAME` joins `.text`, and so on. The longer of two names that begin alike comes first. */
const JOINED = /^\.(text|rodata|data\.rel\.ro|data|bss\.rel\.ro|bss|init_array|fini_array|ctors|dtors)(?=\.|$)/;
const PRIORITY = /^\.(?:init|fini)_array\.(\d+)$/;
const LOWEST_PRIORITY = 65536;

export interface Placement {
  readonly output: SectionImage;
  readonly offset: number;
}

export interface JoinedSections {
  /** In the order in which the program first names them. They have sizes, and no bytes yet. */
  readonly outputs: SectionImage[];
  /** Of each section that is kept, and of each common symbol. */
  readonly placements: ReadonlyMap<ProgramSection | ProgramSymbol, Placement>;
}

export function joinSections(program: Program): JoinedSections {
  const members = new Map<string, { origin: ProgramSection | ProgramSymbol; section: ProgramSection }[]>();
  function add(origin: ProgramSection | ProgramSymbol, section: ProgramSection): void {
    const name = JOINED.exec(section.name)?.[0] ?? section.name;
    const known = members.get(name);
    if (known) known.push({ origin, section });
    else members.set(name, [{ origin, section }]);
  }
  for (const symbol of program.symbols) {
    if (symbol.section !== SHN_COMMON) continue;
    const { size, value } = symbol;
    add(symbol, {
      name: '.bss',
      type: SHT_NOBITS,
      flags: SHF_ALLOC | SHF_WRITE,
      alignment: Number(value),
      bytes: new Uint8Array(),
      size,
    });
  }
  for (const section of program.sections) {
    if (!(section.flags & SHF_EXCLUDE) && section.name !== '.note.GNU-stack') add(section, section);
  }

  const placements = new Map<ProgramSection | ProgramSymbol, Placement>();
  const outputs = [...members].map(([name, parts]) => {
    const [{ section: first }] = parts;
    const output = new SectionImage(name, first.type, 0, 1, first.entrySize);
    for (const { origin, section } of parts.sort((a, b) => priorityOf(a.section) - priorityOf(b.section))) {
      const offset = alignUp(output.size, section.alignment || 1);
      placements.set(origin, { output, offset });
      output.size = offset + sizeOf(section);
      output.flags |= section.flags & ~SHF_GROUP;
      output.alignment = Math.max(output.alignment, section.alignment);
      if (section.type !== output.type) output.type = SHT_PROGBITS;
      if ((section.entrySize ?? 0) !== output.entrySize) output.entrySize = 0;
    }
    return output;
  });
  return { outputs, placements };
}

function priorityOf({ name }: ProgramSection): number {
  return Number(PRIORITY.exec(name)?.[1] ?? LOWEST_PRIORITY);
}
