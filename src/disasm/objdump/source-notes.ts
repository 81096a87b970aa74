// The lines that llvm-objdump -l puts in front of instructions.
import { utf8Bytes } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { countUpTo } from '../../base/search.ts';
import { LineTable, type SourceLine } from '../../dwarf/line-table.ts';
import { Scopes } from '../../dwarf/scopes.ts';
import { SHF_ALLOC, STT_AMDGPU_HSA_KERNEL, STT_FUNC, STT_NOTYPE, STT_OBJECT } from '../../elf/constants.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import type { CodeObject } from '../../object/code-object.ts';
import type { NotesAt, ObjdumpOptions } from './options.ts';

const NAMING_TYPES = [STT_NOTYPE, STT_OBJECT, STT_FUNC, STT_AMDGPU_HSA_KERNEL];

/** As in LLVM, the address alone decides. In a relocatable object, the symbol may thus be of another section. */
function symbolFinder(object: CodeObject): (address: number) => ElfSymbol | undefined {
  const symbols = object.symbols
    .filter(({ section, type }) => section && section.flags & SHF_ALLOC && NAMING_TYPES.includes(type))
    .sort((a, b) => a.value - b.value || a.size - b.size);
  const addresses = symbols.map(({ value }) => value);
  return (address) => {
    const symbol = symbols[countUpTo(addresses, address) - 1];
    return symbol && (symbol.size === 0 || address < symbol.value + symbol.size) ? symbol : undefined;
  };
}

export function sourceNotes(object: CodeObject, { rename }: ObjdumpOptions): NotesAt {
  const table = new LineTable(object);
  const scopes = new Scopes(table.units);
  const symbolAt = symbolFinder(object);
  let lastName: string | undefined;
  let last: SourceLine | undefined;
  const openings = new Map<string, Uint8Array>();
  return (section, address, output) => {
    const name = symbolAt(address)?.name ?? scopes.functionAt(address);
    const place = scopes.covers(address) ? table.at(section, address) : undefined;
    const isNewName = name !== undefined && name !== lastName;
    if (isNewName) {
      const shown = terminalSafe(rename?.(name) ?? name);
      output.text(`; ${shown}${shown.endsWith('()') ? '' : '()'}:\n`);
    }
    if (place && (isNewName || place.line !== last?.line || place.file !== last.file)) {
      if (!openings.has(place.file)) openings.set(place.file, utf8Bytes(`; ${terminalSafe(place.file)}:`));
      output.append(openings.get(place.file) as Uint8Array);
      output.decimal(place.line);
      output.ascii('\n');
    }
    lastName = name;
    last = place;
  };
}
