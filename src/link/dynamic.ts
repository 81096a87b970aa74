import { bytesUntilNul, writeU64 } from '../base/bytes.ts';
import { viewOf } from '../base/source.ts';
import {
  R_AMDGPU_ABS64,
  R_AMDGPU_RELATIVE64,
  RELA_SIZE,
  SHF_ALLOC,
  SHF_WRITE,
  SHT_DYNAMIC,
  SHT_DYNSYM,
  SHT_GNU_HASH,
  SHT_HASH,
  SHT_RELA,
  SHT_STRTAB,
  SYMBOL_SIZE,
} from '../elf/constants.ts';
import type { ProgramSymbol } from '../elf/program.ts';
import { stringTable } from '../elf/string-table.ts';
import { relaTableBytes, SectionImage, symbolTableBytes } from '../elf/write.ts';
import { gnuBucketCount, gnuHash, gnuHashTable, sysvHashTable } from './hash-tables.ts';
import type { LoadTimeAddress } from './relocate.ts';
import type { JoinedSections } from './sections.ts';
import { addressOf, entryOf, isDynamic, isPreemptible, isUndefined } from './symbols.ts';

const DT = {
  NULL: 0,
  HASH: 4,
  STRTAB: 5,
  SYMTAB: 6,
  RELA: 7,
  RELASZ: 8,
  RELAENT: 9,
  STRSZ: 10,
  SYMENT: 11,
  INIT_ARRAY: 25,
  FINI_ARRAY: 26,
  INIT_ARRAYSZ: 27,
  FINI_ARRAYSZ: 28,
  GNU_HASH: 0x6ffffef5,
  RELACOUNT: 0x6ffffff9,
};
const TAG_SIZE = 16;

/** The sections that the loader reads. They have their sizes from the start, and their bytes after `fill`. */
export class DynamicTables {
  readonly dynamic: SectionImage = new SectionImage('.dynamic', SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, 8, TAG_SIZE);
  readonly #symbolTable = new SectionImage('.dynsym', SHT_DYNSYM, SHF_ALLOC, 8, SYMBOL_SIZE);
  readonly #gnuHash = new SectionImage('.gnu.hash', SHT_GNU_HASH, SHF_ALLOC, 8);
  readonly #hash = new SectionImage('.hash', SHT_HASH, SHF_ALLOC, 4, 4);
  readonly #strings = new SectionImage('.dynstr', SHT_STRTAB, SHF_ALLOC, 1);
  readonly #relocations = new SectionImage('.rela.dyn', SHT_RELA, SHF_ALLOC, 8, RELA_SIZE);
  readonly #symbols: readonly { symbol: ProgramSymbol; nameOffset: number }[];
  readonly #addresses: readonly LoadTimeAddress[];
  readonly #joined: JoinedSections;

  constructor(symbols: readonly ProgramSymbol[], addresses: readonly LoadTimeAddress[], joined: JoinedSections) {
    const visible = symbols.filter(isDynamic);
    const { bytes, offsets } = stringTable(visible.map(({ name }) => name));
    const named = visible.map((symbol, index) => {
      const name = bytesUntilNul(bytes, offsets[index]);
      return { symbol, name, nameOffset: offsets[index], hash: gnuHash(name) };
    });
    const imported = named.filter(({ symbol }) => isUndefined(symbol));
    const defined = named.filter(({ symbol }) => !isUndefined(symbol));
    const buckets = gnuBucketCount(defined.length);
    const ordered = [...imported, ...defined.sort((a, b) => (a.hash % buckets) - (b.hash % buckets))];
    this.#symbols = ordered;
    this.#addresses = addresses;
    this.#joined = joined;

    this.#strings.fill(bytes);
    this.#gnuHash.fill(
      gnuHashTable(
        defined.map(({ hash }) => hash),
        imported.length + 1,
      ),
    );
    this.#hash.fill(sysvHashTable(ordered.map(({ name }) => name)));
    this.#symbolTable.size = (ordered.length + 1) * SYMBOL_SIZE;
    this.#symbolTable.info = 1;
    this.#relocations.size = addresses.length * RELA_SIZE;
    this.dynamic.size = this.#tags().length * TAG_SIZE;
    for (const section of [this.#symbolTable, this.dynamic]) section.link = this.#strings;
    for (const section of [this.#gnuHash, this.#hash, this.#relocations]) section.link = this.#symbolTable;
  }

  get sections(): SectionImage[] {
    return [this.#symbolTable, this.#gnuHash, this.#hash, this.dynamic, this.#strings, this.#relocations].filter(
      ({ size }) => size > 0,
    );
  }

  fill(): void {
    const entries = this.#symbols.map(({ symbol }) => entryOf(symbol, this.#joined));
    this.#symbolTable.fill(
      symbolTableBytes(
        entries,
        this.#symbols.map(({ nameOffset }) => nameOffset),
      ),
    );

    const indices = new Map(this.#symbols.map(({ symbol }, index) => [symbol, index + 1]));
    const relocations = this.#addresses.map(({ place, target, addend }) => {
      const offset = place.output.address + place.offset;
      return isPreemptible(target)
        ? { offset, type: R_AMDGPU_ABS64, symbolIndex: indices.get(target) ?? 0, addend }
        : { offset, type: R_AMDGPU_RELATIVE64, symbolIndex: 0, addend: addressOf(target, this.#joined) + addend };
    });
    this.#relocations.fill(
      relaTableBytes(relocations.sort((a, b) => a.symbolIndex - b.symbolIndex || a.offset - b.offset)),
    );

    const view = viewOf(this.dynamic.fill(new Uint8Array(this.dynamic.size)).bytes);
    for (const [index, value] of this.#tags().flat().entries()) writeU64(view, 8 * index, value);
  }

  #tags(): [number, number][] {
    const tags: [number, number][] = [];
    const { address, size } = this.#relocations;
    const relative = this.#addresses.filter(({ target }) => !isPreemptible(target)).length;
    if (size > 0) tags.push([DT.RELA, address], [DT.RELASZ, size], [DT.RELAENT, RELA_SIZE]);
    if (relative > 0) tags.push([DT.RELACOUNT, relative]);
    tags.push(
      [DT.SYMTAB, this.#symbolTable.address],
      [DT.SYMENT, SYMBOL_SIZE],
      [DT.STRTAB, this.#strings.address],
      [DT.STRSZ, this.#strings.size],
      [DT.GNU_HASH, this.#gnuHash.address],
      [DT.HASH, this.#hash.address],
    );
    const [first, last] = ['.init_array', '.fini_array'].map((wanted) =>
      this.#joined.outputs.find(({ name }) => name === wanted),
    );
    if (first) tags.push([DT.INIT_ARRAY, first.address], [DT.INIT_ARRAYSZ, first.size]);
    if (last) tags.push([DT.FINI_ARRAY, last.address], [DT.FINI_ARRAYSZ, last.size]);
    return [...tags, [DT.NULL, 0]];
  }
}
