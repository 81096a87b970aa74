// The order, addresses and segments of a linked object's sections.

import { alignUp } from '../base/bytes.ts';
import {
  HEADER_SIZE,
  PF_R,
  PF_W,
  PF_X,
  PT_DYNAMIC,
  PT_GNU_RELRO,
  PT_GNU_STACK,
  PT_LOAD,
  PT_NOTE,
  PT_PHDR,
  SEGMENT_HEADER_SIZE,
  SHF_ALLOC,
  SHF_EXECINSTR,
  SHF_WRITE,
  SHT_DYNAMIC,
  SHT_FINI_ARRAY,
  SHT_INIT_ARRAY,
  SHT_NOBITS,
  SHT_NOTE,
  SHT_PROGBITS,
} from '../elf/constants.ts';
import type { Segment } from '../elf/elf-file.ts';
import type { SectionImage } from '../elf/write.ts';

const PAGE_SIZE = 0x1000;
export const RELRO_PADDING = '.relro_padding';
const RELRO_NAMES = ['.dynamic', '.got', '.data.rel.ro', '.bss.rel.ro', '.ctors', '.dtors', RELRO_PADDING];
/** The program headers, the dynamic section, the part that becomes read-only, and the stack. */
export const FIXED_SEGMENTS = 4;

/** Whether the loader makes the section read-only once it has relocated it. */
function isRelro({ name, type, flags }: SectionImage): boolean {
  return (
    (flags & SHF_WRITE) !== 0 && (type === SHT_INIT_ARRAY || type === SHT_FINI_ARRAY || RELRO_NAMES.includes(name))
  );
}

/** Notes, tables, constants, code, relocated data, other data; in each, what takes no room in the file comes last. */
function rankOf(section: SectionImage): number {
  const { flags, type } = section;
  if (!(flags & SHF_ALLOC)) return 14;
  let kind = type === SHT_NOTE ? 0 : type === SHT_PROGBITS ? 2 : 1;
  if (flags & SHF_EXECINSTR) kind = flags & SHF_WRITE ? 4 : 3;
  else if (flags & SHF_WRITE) kind = isRelro(section) ? 5 : 6;
  return 2 * kind + Number(type === SHT_NOBITS);
}

export function sortSections(sections: readonly SectionImage[]): SectionImage[] {
  return sections.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function accessOf({ flags }: SectionImage): number {
  return PF_R | (flags & SHF_WRITE ? PF_W : 0) | (flags & SHF_EXECINSTR ? PF_X : 0);
}

/** Cuts a list where `belongTogether` fails for two neighbours. */
function runsOf(
  sections: readonly SectionImage[],
  belongTogether: (a: SectionImage, b: SectionImage) => boolean,
): SectionImage[][] {
  const runs: SectionImage[][] = [];
  sections.forEach((section, index) => {
    if (index > 0 && belongTogether(sections[index - 1], section)) runs.at(-1)?.push(section);
    else runs.push([section]);
  });
  return runs;
}

function segmentOver(type: number, flags: number, sections: readonly SectionImage[], alignment: number): Segment {
  const { offset, address } = sections[0];
  const last = sections[sections.length - 1];
  return {
    type,
    flags,
    offset,
    address,
    fileSize: last.fileEnd - offset,
    memorySize: last.address + last.size - address,
    alignment,
  };
}

/** Gives the sorted sections that are loaded their addresses and offsets. Returns the segments, and their end in the file. */
export function layOut(loaded: readonly SectionImage[]): { segments: Segment[]; end: number } {
  const loads = runsOf(
    loaded,
    (a, b) =>
      accessOf(a) === accessOf(b) && isRelro(a) === isRelro(b) && (a.type !== SHT_NOBITS || b.type === SHT_NOBITS),
  );
  const notes = runsOf(
    loaded.filter(({ type }) => type === SHT_NOTE),
    (a, b) => a.alignment === b.alignment && a.index + 1 === b.index,
  );
  // An empty segment is left out in the end, but its header keeps its room.
  const size = (FIXED_SEGMENTS + loads.length + notes.length) * SEGMENT_HEADER_SIZE;
  let address = HEADER_SIZE + size;
  let end = address;

  const loadSegments = loads.map((sections, index): Segment => {
    const alignment = sections.reduce((most, section) => Math.max(most, section.alignment), PAGE_SIZE);
    const [first] = sections;
    // A segment begins on a page of its own, at the same place in it, so that the file needs no padding.
    if (index > 0) address = alignUp(address, PAGE_SIZE) + (address % PAGE_SIZE);
    for (const section of sections) {
      section.address = alignUp(address, section.alignment);
      if (section === first) section.offset = alignUp(end - section.address, alignment) + section.address;
      else section.offset = section.type === SHT_NOBITS ? end : first.offset + section.address - first.address;
      if (section.name === RELRO_PADDING) section.size = alignUp(address, PAGE_SIZE) - address;
      else address = section.address + section.size;
      end = section.fileEnd;
    }
    const segment = segmentOver(PT_LOAD, accessOf(first), sections, alignment);
    return index > 0 ? segment : { ...segment, offset: 0, address: 0, fileSize: end, memorySize: address };
  });

  const dynamic = loaded.filter(({ type }) => type === SHT_DYNAMIC);
  const others = [
    ...loadSegments.filter(({ memorySize }) => memorySize > 0),
    segmentOver(PT_DYNAMIC, PF_R | PF_W, dynamic, 8),
    segmentOver(PT_GNU_RELRO, PF_R, loaded.filter(isRelro), 1),
    { type: PT_GNU_STACK, flags: PF_R | PF_W, offset: 0, address: 0, fileSize: 0, memorySize: 0, alignment: 0 },
    ...notes.map((run) => segmentOver(PT_NOTE, PF_R, run, run[0].alignment)),
  ];
  const headers = {
    type: PT_PHDR,
    flags: PF_R,
    offset: HEADER_SIZE,
    address: HEADER_SIZE,
    fileSize: size,
    memorySize: size,
    alignment: 8,
  };
  return { segments: [headers, ...others], end };
}
