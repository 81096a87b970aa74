import {
  ET_REL,
  HEADER_SIZE,
  RELA_SIZE,
  SHF_GROUP,
  SHF_INFO_LINK,
  SHT_GROUP,
  SHT_LLVM_ADDRSIG,
  SHT_RELA,
  SHT_STRTAB,
  SHT_SYMTAB,
  STB_LOCAL,
  STT_FILE,
  STT_SECTION,
  SYMBOL_SIZE,
} from './constants.ts';
import { type Program, type ProgramGroup, type ProgramSection, type ProgramSymbol, sizeOf } from './program.ts';
import { stringTable } from './string-table.ts';
import { numberSections, relaTableBytes, SectionImage, symbolTableBytes, wordBytes, writeElf } from './write.ts';

const GRP_COMDAT = 1;

/** A relocatable object, with its sections and symbols in the order that `llvm-mc` gives them. */
export function writeObject(program: Program): Uint8Array {
  const strings = new SectionImage('.strtab', SHT_STRTAB, 0, 1);
  const symbolTable = new SectionImage('.symtab', SHT_SYMTAB, 0, 8, SYMBOL_SIZE);
  const images = new Map<ProgramSection, SectionImage>();
  const relaImages = new Map<ProgramSection, SectionImage>();
  const groups = new Map<ProgramGroup, { image: SectionImage; members: SectionImage[] }>();
  const sections = [strings];

  for (const section of program.sections) {
    const { name, type, group } = section;
    if (group && !groups.has(group)) {
      const image = new SectionImage('.group', SHT_GROUP, 0, 4, 4);
      groups.set(group, { image, members: [] });
      sections.push(image);
    }
    const grouped = group ? SHF_GROUP : 0;
    const image = new SectionImage(name, type, section.flags | grouped, section.alignment, section.entrySize);
    image.fill(section.bytes).size = sizeOf(section);
    images.set(section, image);
    const added = [image];
    if (section.relocations?.length) {
      added.push(new SectionImage(`.rela${name}`, SHT_RELA, SHF_INFO_LINK | grouped, 8, RELA_SIZE));
      relaImages.set(section, added[1]);
    }
    sections.push(...added);
    if (group) groups.get(group)?.members.push(...added);
  }
  sections.push(symbolTable);
  numberSections(sections);

  const { symbols, locals, indices } = orderSymbols(program);
  const indexOf = (section: ProgramSection | number): number =>
    typeof section === 'number' ? section : (images.get(section)?.index ?? 0);
  const names = stringTable(
    symbols.map(({ name, type }) => (type === STT_SECTION ? '' : name)).concat(sections.map(({ name }) => name)),
  );
  strings.fill(names.bytes);
  for (const [index, section] of sections.entries()) section.nameOffset = names.offsets[symbols.length + index];
  const entries = symbols.map((symbol) => ({ symbol, sectionIndex: indexOf(symbol.section), value: symbol.value }));
  symbolTable.fill(symbolTableBytes(entries, names.offsets));
  symbolTable.link = strings;
  symbolTable.info = 1 + locals;

  for (const [section, image] of images) {
    image.link = section.type === SHT_LLVM_ADDRSIG ? symbolTable : section.linkedTo && images.get(section.linkedTo);
  }
  for (const [section, image] of relaImages) {
    const relocations = (section.relocations ?? []).map(({ offset, type, target, addend }) => ({
      offset,
      type,
      addend,
      symbolIndex: (target && indices.get(target)) ?? 0,
    }));
    image.fill(relaTableBytes(relocations)).link = symbolTable;
    image.info = indexOf(section);
  }
  for (const [{ comdat, signature }, { image, members }] of groups) {
    image.fill(wordBytes([comdat ? GRP_COMDAT : 0, ...members.map(({ index }) => index)])).link = symbolTable;
    image.info = indices.get(signature) ?? 0;
  }

  const groupImages = [...groups.values()].map(({ image }) => image);
  let end = HEADER_SIZE;
  for (const image of [...images.values(), ...groupImages, symbolTable, ...relaImages.values(), strings])
    end = image.placeAt(end);
  const { osAbi, abiVersion, flags } = program;
  return writeElf({ osAbi, abiVersion, flags, type: ET_REL, entry: 0, segments: [], sections, sectionNames: strings });
}

type Target = ProgramSymbol | ProgramSection;

/**
 * The symbols in the order of the table, with one for each section that a relocation names; how many of them are local;
 * and the index of each that a relocation or group names.
 */
function orderSymbols(program: Program): { symbols: ProgramSymbol[]; locals: number; indices: Map<Target, number> } {
  const indices = new Map<Target, number>();
  for (const { relocations = [], group } of program.sections) {
    for (const { target } of relocations) if (target) indices.set(target, 0);
    if (group) indices.set(group.signature, 0);
  }
  const [files, local, others]: ProgramSymbol[][] = [[], [], []];
  const withSymbols = new Set<ProgramSection | number>();
  program.symbols.forEach((symbol) => {
    (symbol.type === STT_FILE ? files : symbol.binding === STB_LOCAL ? local : others).push(symbol);
    if (symbol.type === STT_SECTION) withSymbols.add(symbol.section);
  });
  const ofSections = program.sections
    .filter((section) => indices.has(section) && !withSymbols.has(section))
    .map((section) => ({ name: '', type: STT_SECTION, binding: STB_LOCAL, other: 0, section, value: 0, size: 0 }));
  const symbols = files.concat(ofSections, local, others);
  symbols.forEach((symbol, index) => {
    if (indices.has(symbol)) indices.set(symbol, index + 1);
    if (symbol.type === STT_SECTION && typeof symbol.section !== 'number') indices.set(symbol.section, index + 1);
  });
  return { symbols, locals: symbols.length - others.length, indices };
}
