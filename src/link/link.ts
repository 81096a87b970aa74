import { allocate } from '../base/bytes.ts';
import {
  ET_DYN,
  SHF_ALLOC,
  SHF_WRITE,
  SHT_NOBITS,
  SHT_STRTAB,
  SHT_SYMTAB,
  STB_LOCAL,
  STT_NOTYPE,
  STT_SECTION,
  STV_HIDDEN,
  SYMBOL_SIZE,
} from '../elf/constants.ts';
import { isSection, type Program } from '../elf/program.ts';
import { stringTable } from '../elf/string-table.ts';
import { numberSections, SectionImage, type SymbolEntry, symbolTableBytes, writeElf } from '../elf/write.ts';
import { DynamicTables } from './dynamic.ts';
import { layOut, RELRO_PADDING, sortSections } from './layout.ts';
import { Relocator } from './relocate.ts';
import { type JoinedSections, joinSections } from './sections.ts';
import { addressOf, entryOf, isAbsolute, isDynamic, placementOf } from './symbols.ts';

export { LinkError, type LinkProblem } from './link-error.ts';

/** The symbol that a linker defines at the start of `.dynamic`. */
const DYNAMIC_SYMBOL = '_DYNAMIC';

/** A loadable code object, laid out as `ld.lld -shared` does it. Throws a `LinkError` for references that cannot be loaded. */
export function link(program: Program): Uint8Array {
  const joined = joinSections(program);
  const relocator = new Relocator(program, joined);
  const tables = new DynamicTables(program.symbols, relocator.loadTimeAddresses, joined);
  const symbolTable = new SectionImage('.symtab', SHT_SYMTAB, 0, 8, SYMBOL_SIZE);
  const sectionNames = new SectionImage('.shstrtab', SHT_STRTAB, 0, 1);
  const symbolNames = new SectionImage('.strtab', SHT_STRTAB, 0, 1);
  const sections = sortSections([
    ...joined.outputs,
    ...tables.sections,
    ...(relocator.got.size > 0 ? [relocator.got] : []),
    new SectionImage(RELRO_PADDING, SHT_NOBITS, SHF_ALLOC | SHF_WRITE, 1),
    symbolTable,
    sectionNames,
    symbolNames,
  ]);
  numberSections(sections);
  const { segments, end } = layOut(sections.filter(({ flags }) => flags & SHF_ALLOC));

  copyContents(joined);
  relocator.apply();
  tables.fill();

  const entries = symbolEntries(program, joined, tables.dynamic);
  const names = stringTable(entries.map(({ symbol }) => symbol.name));
  symbolNames.fill(names.bytes);
  symbolTable.fill(symbolTableBytes(entries, names.offsets)).link = symbolNames;
  symbolTable.info = 1 + entries.filter(({ symbol }) => symbol.binding === STB_LOCAL).length;
  const { bytes, offsets } = stringTable(sections.map(({ name }) => name));
  sectionNames.fill(bytes);
  let next = end;
  for (const [index, section] of sections.entries()) {
    section.nameOffset = offsets[index];
    if (!(section.flags & SHF_ALLOC)) next = section.placeAt(next);
  }

  const start = program.symbols.find((symbol) => symbol.name === '_start' && symbol.binding !== STB_LOCAL);
  const entry = start ? Number(addressOf(start, joined)) : 0;
  const { osAbi, abiVersion, flags } = program;
  return writeElf({ osAbi, abiVersion, flags, type: ET_DYN, entry, segments, sections, sectionNames });
}

function copyContents({ outputs, placements }: JoinedSections): void {
  for (const output of outputs) if (output.type !== SHT_NOBITS) output.fill(allocate(output.size));
  for (const [origin, { output, offset }] of placements) {
    if (isSection(origin) && output.type !== SHT_NOBITS) output.bytes.set(origin.bytes, offset);
  }
}

/** The local symbols, then those that their visibility makes local, then the global ones. */
function symbolEntries(program: Program, joined: JoinedSections, dynamic: SectionImage): SymbolEntry[] {
  const kept = program.symbols.filter(
    (symbol) => symbol.type !== STT_SECTION && (isAbsolute(symbol) || placementOf(symbol, joined)),
  );
  const locals = kept.filter(({ binding }) => binding === STB_LOCAL);
  const hidden = kept.filter((symbol) => symbol.binding !== STB_LOCAL && !isDynamic(symbol));
  const own = { name: DYNAMIC_SYMBOL, type: STT_NOTYPE, binding: STB_LOCAL, other: STV_HIDDEN, size: 0 };
  return [
    ...[...locals, ...hidden].map((symbol) => entryOf(symbol, joined)),
    { symbol: own, sectionIndex: dynamic.index, value: dynamic.address },
    ...kept.filter(isDynamic).map((symbol) => entryOf(symbol, joined)),
  ];
}
