import { InputError } from '../../base/errors.ts';
import { utf8Bytes } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import {
  ET_REL,
  SHN_ABS,
  SHN_AMDGPU_LDS,
  SHN_COMMON,
  SHN_UNDEF,
  STB_GLOBAL,
  STB_LOCAL,
  STB_WEAK,
  STT_AMDGPU_HSA_KERNEL,
  STT_FILE,
  STT_FUNC,
  STT_OBJECT,
  STT_SECTION,
  STV_DEFAULT,
} from '../../elf/constants.ts';
import type { Section } from '../../elf/elf-file.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { type Place, RANK, type Sheet } from './sheet.ts';
import { nameText, stringText } from './spelling.ts';

const VISIBILITIES = ['', '.internal', '.hidden', '.protected'];
const TYPES: Readonly<Record<number, string>> = { [STT_FUNC]: 'function', [STT_OBJECT]: 'object' };

/** A symbol as the source has it. */
export interface SourceSymbol {
  readonly origin: ElfSymbol;
  /** In quotes if it needs them. Local symbols of one name are told apart. */
  readonly text: string;
  /** What it was before a linker made hidden symbols local. */
  readonly binding: number;
  readonly visibility: number;
  readonly place: Place | undefined;
}

/** The symbols that source must define or declare, by their origin. */
export function sourceSymbols(object: CodeObject, sheets: ReadonlyMap<Section, Sheet>): Map<ElfSymbol, SourceSymbol> {
  const linked = object.elf.type !== ET_REL;
  const wanted = object.symbols.filter(
    ({ type, name, section }) =>
      type !== STT_SECTION && type !== STT_FILE && name !== '' && (!section || sheets.has(section)),
  );
  const taken = new Set(wanted.filter(({ binding }) => binding !== STB_LOCAL).map(({ name }) => name));
  const copies = new Map<string, number>();
  const symbols = new Map<ElfSymbol, SourceSymbol>();
  for (const origin of wanted) {
    const { section, value } = origin;
    const visibility = origin.other & 3;
    let name = origin.name;
    if (origin.binding === STB_LOCAL) {
      if (origin.sectionIndex === SHN_UNDEF) continue;
      while (taken.has(name)) {
        copies.set(origin.name, (copies.get(origin.name) ?? 1) + 1);
        name = `${origin.name}.${copies.get(origin.name)}`;
      }
      taken.add(name);
    } else if (terminalSafe(name) !== name || name.includes('\ufffd')) {
      throw new InputError(
        `${object.elf.bytes.name}: source cannot spell the name of the symbol '${terminalSafe(name)}'`,
      );
    }
    const binding = linked && origin.binding === STB_LOCAL && visibility !== STV_DEFAULT ? STB_GLOBAL : origin.binding;
    const place = section && { sheet: sheets.get(section) as Sheet, offset: value - section.address };
    symbols.set(origin, { origin, text: nameText(name), binding, visibility, place });
  }
  return symbols;
}

export function bindingLine({ text, binding }: SourceSymbol): string {
  return binding === STB_LOCAL ? '' : `\t${binding === STB_WEAK ? '.weak' : '.globl'} ${text}\n`;
}

export function visibilityLine(text: string, visibility: number): string {
  return visibility === STV_DEFAULT ? '' : `\t${VISIBILITIES[visibility]} ${text}\n`;
}

function attributeLines(symbol: SourceSymbol, visibility: number): string {
  const { text, origin } = symbol;
  const type = TYPES[origin.type] ? `\t.type ${text},@${TYPES[origin.type]}\n` : '';
  const oldKernel = origin.type === STT_AMDGPU_HSA_KERNEL ? `\t.amdgpu_hsa_kernel ${text}\n` : '';
  return bindingLine(symbol) + visibilityLine(text, visibility) + type + oldKernel;
}

/** Lets references to its place use the symbol, unless the loader may bind that to something else. */
export function offerName({ text, binding, visibility, place, origin }: SourceSymbol): void {
  if (!place || (binding !== STB_LOCAL && visibility === STV_DEFAULT) || binding === STB_WEAK) return;
  const { sheet, offset } = place;
  if (sheet.names.has(offset) && !(origin.type in TYPES)) return;
  sheet.names.set(offset, text);
  if (binding !== STB_LOCAL) sheet.globals.add(offset);
}

/** Defines a symbol in its section, with a size that follows edits. */
export function placeSymbol(
  symbol: SourceSymbol,
  { sheet, offset }: Place,
  visibility: number = symbol.visibility,
): void {
  const { text, origin } = symbol;
  const { size } = sheet.section;
  const attributes = attributeLines(symbol, visibility);
  const start = Math.min(Math.max(offset, 0), size);
  if (attributes) sheet.insert(start, RANK.symbol, `\n${attributes}`);
  sheet.define(text, offset, RANK.symbol);
  if (origin.size === 0) return;
  const end = offset + origin.size;
  if (offset < 0 || end > size) {
    sheet.insert(start, RANK.symbol, `\t.size ${text}, ${origin.size}\n`);
  } else {
    sheet.ends.add(end);
    sheet.inserts.push({ offset: end, rank: RANK.end, text: (here) => `\t.size ${text}, ${here}-${text}\n` });
  }
}

/** The lines for a symbol that lies in no section. */
export function unplacedLines(symbol: SourceSymbol): string {
  const { text, origin, visibility } = symbol;
  const { sectionIndex, size, value } = origin;
  const attributes = attributeLines(symbol, visibility);
  if (sectionIndex === SHN_COMMON) return `${attributes}\t.comm ${text}, ${size}, ${value}\n`;
  if (sectionIndex === SHN_AMDGPU_LDS) return `${attributes}\t.amdgpu_lds ${text}, ${size}, ${value}\n`;
  if (sectionIndex !== SHN_ABS) return attributes;
  return `${attributes}\t.set ${text}, ${BigInt.asIntN(64, origin.exactValue)}\n${size > 0 ? `\t.size ${text}, ${size}\n` : ''}`;
}

export function fileLines({ symbols }: CodeObject): string {
  return symbols
    .filter(({ type }) => type === STT_FILE)
    .map(({ name }) => `\t.file ${stringText(utf8Bytes(name))}\n`)
    .join('');
}
