// What llvm-objdump prints for -h, -t and -r.
import { hex, hexDigits } from '../../base/hex.ts';
import type { Output } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import * as elf from '../../elf/constants.ts';
import type { Section } from '../../elf/elf-file.ts';
import { holdsRelocations, type Relocation, relocationName } from '../../elf/relocations.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { isChosen, type ObjdumpOptions } from './options.ts';

const VISIBILITIES = ['', ' .internal', ' .hidden', ' .protected'];
const PSEUDO_SECTIONS: Readonly<Record<number, string>> = { [elf.SHN_ABS]: '*ABS*', [elf.SHN_COMMON]: '*COM*' };
/** The last three of a symbol's flag columns, by its type. */
const TYPE_COLUMNS: Readonly<Record<number, string>> = {
  [elf.STT_OBJECT]: '  O',
  [elf.STT_COMMON]: '  O',
  [elf.STT_FUNC]: '  F',
  [elf.STT_SECTION]: ' d ',
  [elf.STT_FILE]: ' df',
  // It has the number of GNU's indirect functions, and LLVM shows it as one.
  [elf.STT_AMDGPU_HSA_KERNEL]: 'i  ',
};

export function writeSectionHeaders(output: Output, object: CodeObject, options: ObjdumpOptions): void {
  const sections = object.elf.sections.filter((section) => isChosen(section, options));
  const width = sections.reduce((widest, { name }) => Math.max(widest, terminalSafe(name).length), 13);
  output.text(`\nSections:\nIdx ${'Name'.padEnd(width)} Size     VMA              Type\n`);
  for (const section of sections) {
    const { index, name, size, address } = section;
    const title = `${String(index).padStart(3)} ${terminalSafe(name).padEnd(width)}`;
    output.text(`${title} ${hexDigits(size, 8)} ${hexDigits(address, 16)} ${kindsOf(section).join(', ')}\n`);
  }
}

function kindsOf({ flags, type, name }: Section): string[] {
  const isText = (flags & elf.SHF_EXECINSTR) !== 0;
  const isLoaded = (flags & elf.SHF_ALLOC) !== 0;
  const kinds = {
    TEXT: isText,
    DATA: isLoaded && !isText && type !== elf.SHT_NOBITS,
    BSS: (flags & (elf.SHF_ALLOC | elf.SHF_WRITE)) !== 0 && type === elf.SHT_NOBITS,
    DEBUG: /^\.z?debug|^\.gdb_index$/.test(name),
  };
  return Object.entries(kinds).flatMap(([kind, applies]) => (applies ? kind : []));
}

export function writeSymbolTable(output: Output, object: CodeObject, options: ObjdumpOptions): void {
  output.text('\nSYMBOL TABLE:\n');
  const table = object.elf.sections.find(({ type }) => type === elf.SHT_SYMTAB);
  for (const symbol of table ? object.symbolsIn(table).slice(1) : []) {
    const { section, sectionIndex, binding, other, exactValue } = symbol;
    // A common symbol keeps its alignment as its value, and LLVM shows its size in that column.
    const [value, size] = sectionIndex === elf.SHN_COMMON ? [symbol.size, exactValue] : [exactValue, symbol.size];
    if (value < options.startAddress || value > options.stopAddress) continue;
    const flags = `${scopeOf(symbol)}${binding === elf.STB_WEAK ? 'w' : ' '}  ${TYPE_COLUMNS[symbol.type] ?? '   '}`;
    const place = section ? terminalSafe(section.name) : (PSEUDO_SECTIONS[sectionIndex] ?? '*UND*');
    const visibility = VISIBILITIES[other] ?? ` ${hex(other, 2)}`;
    output.text(
      `${hexDigits(value, 16)} ${flags} ${place}\t${hexDigits(size, 16)}${visibility} ${nameOf(symbol, options)}\n`,
    );
  }
}

function scopeOf({ section, sectionIndex, binding }: ElfSymbol): string {
  if (binding === elf.STB_GNU_UNIQUE) return 'u';
  if (binding === elf.STB_WEAK || !(section || sectionIndex === elf.SHN_ABS)) return ' ';
  return binding === elf.STB_LOCAL ? 'l' : 'g';
}

function nameOf({ type, section, name }: ElfSymbol, { rename }: ObjdumpOptions): string {
  return terminalSafe(type === elf.STT_SECTION && section ? section.name : (rename?.(name) ?? name));
}

export function writeRelocationTables(output: Output, object: CodeObject, options: ObjdumpOptions): void {
  const { sections } = object.elf;
  const tables = sections.filter(
    (table) => holdsRelocations(table) && table.size > 0 && !(table.flags & elf.SHF_ALLOC) && isChosen(table, options),
  );
  for (const section of new Set(tables.flatMap(({ info }) => sections[info] ?? []))) {
    output.text(`\nRELOCATION RECORDS FOR [${terminalSafe(section.name)}]:\n`);
    output.text(`${'OFFSET'.padEnd(16)} ${'TYPE'.padEnd(24)} VALUE\n`);
    for (const relocation of object.relocationsFor(section)) {
      if (relocation.offset < options.startAddress || relocation.offset > options.stopAddress) continue;
      const [type, value] = describeRelocation(relocation, options);
      output.text(`${hexDigits(relocation.offset, 16)} ${type.padEnd(24)} ${value}\n`);
    }
  }
}

export function describeRelocation(
  { type, symbol, addend = 0n }: Relocation,
  options: ObjdumpOptions,
): [type: string, value: string] {
  const distance = addend === 0n ? '' : addend < 0n ? `-${hex(-addend)}` : `+${hex(addend)}`;
  return [relocationName(type) ?? 'Unknown', (symbol ? nameOf(symbol, options) : '*ABS*') + distance];
}
