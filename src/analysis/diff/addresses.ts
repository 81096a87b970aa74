// Names for the addresses that code holds, which stay the same when the code moves.
import { countUpTo } from '../../base/search.ts';
import { ET_REL, SHF_ALLOC, SHF_EXECINSTR, SHT_NOBITS, STT_SECTION } from '../../elf/constants.ts';
import type { Section } from '../../elf/elf-file.ts';
import type { Relocation } from '../../elf/relocations.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import type { CodeObject } from '../../object/code-object.ts';

interface Sorted<Item> {
  readonly items: readonly Item[];
  readonly addresses: readonly number[];
}

function sorted<Item>(items: Item[], addressOf: (item: Item) => number): Sorted<Item> {
  return { items: items.sort((a, b) => addressOf(a) - addressOf(b)), addresses: items.map(addressOf) };
}

/** What an address leads to. */
export interface Referent {
  readonly name: string;
  /** The symbol that holds it, if the object defines one. */
  readonly symbol?: ElfSymbol;
}

function withOffset(name: string, offset: number): string {
  return offset === 0 ? name : `${name}${offset > 0 ? '+' : ''}${offset}`;
}

export class AddressNames {
  readonly #object: CodeObject;
  readonly #symbols = new Map<Section, Sorted<ElfSymbol>>();
  readonly #relocations = new Map<Section, Sorted<Relocation>>();

  constructor(object: CodeObject) {
    this.#object = object;
  }

  /** Those that a linker has yet to apply to a part of a section. */
  relocationsIn(section: Section, start: number, end: number): readonly Relocation[] {
    return this.#object.elf.type === ET_REL ? this.#relocationsOf(section, start, end) : [];
  }

  /** What a relocation points at. `bias` is the part of its addend that only leads back to the program counter. */
  ofRelocation({ symbol, addend = 0n }: Relocation, bias = 0): Referent {
    const offset = Number(addend) - bias;
    if (symbol?.section) return this.#inSection(symbol.section, symbol.value + offset);
    return symbol ? { name: withOffset(symbol.name, offset) } : this.#anywhere(offset);
  }

  /** An address that code in a section works out. That of a slot in the GOT is named after what the slot holds. */
  ofAddress(from: Section, address: number): Referent {
    const { type, sections } = this.#object.elf;
    if (type === ET_REL) return this.#inSection(from, address);
    const [slot] = this.#relocationsOf(sections[0], address, address + 1);
    return slot ? this.ofRelocation(slot) : this.#anywhere(address);
  }

  /**
   * What a variable or table starts out with, less the zeros at its end. A label without a size reaches to the next
   * symbol. Code and descriptors are compared as such, and give nothing.
   */
  dataOf({ name, section, value, size }: ElfSymbol): Uint8Array {
    if (!section || section.flags & SHF_EXECINSTR || section.type === SHT_NOBITS || name.endsWith('.kd')) {
      return new Uint8Array(0);
    }
    const { addresses } = this.#symbolsOf(section);
    const end = size > 0 ? value + size : (addresses[countUpTo(addresses, value)] ?? section.address + section.size);
    const bytes = this.#object.elf.contents(section).read(value - section.address, end - value, 'data');
    return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  }

  #anywhere(address: number): Referent {
    const holder = this.#object.elf.sections.find(
      (each) => each.flags & SHF_ALLOC && address >= each.address && address < each.address + each.size,
    );
    return holder ? this.#inSection(holder, address) : { name: String(address) };
  }

  /** Data without a symbol goes by its section alone. */
  #inSection(section: Section, address: number): Referent {
    const { items, addresses } = this.#symbolsOf(section);
    const symbol = items[countUpTo(addresses, address) - 1];
    const isInside = symbol && (symbol.size === 0 || address < symbol.value + symbol.size);
    return isInside ? { name: withOffset(symbol.name, address - symbol.value), symbol } : { name: section.name };
  }

  #symbolsOf(section: Section): Sorted<ElfSymbol> {
    const known =
      this.#symbols.get(section) ??
      sorted(
        this.#object.symbolsOf(section).filter(({ type }) => type !== STT_SECTION),
        ({ value }) => value,
      );
    this.#symbols.set(section, known);
    return known;
  }

  #relocationsOf(section: Section, start: number, end: number): readonly Relocation[] {
    const known =
      this.#relocations.get(section) ?? sorted(this.#object.relocationsFor(section), ({ offset }) => offset);
    this.#relocations.set(section, known);
    return known.items.slice(countUpTo(known.addresses, start - 1), countUpTo(known.addresses, end - 1));
  }
}
