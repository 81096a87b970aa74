import { countUpTo } from '../base/search.ts';
import type { Machine } from '../codec/machine.ts';
import { ET_REL, STT_SECTION } from '../elf/constants.ts';
import { holdsCode, type Section } from '../elf/elf-file.ts';
import type { Relocation } from '../elf/relocations.ts';
import type { CodeObject } from '../object/code-object.ts';
import type { CodeFunction } from '../object/functions.ts';
import { addressUsesIn } from './addresses.ts';
import { DecodedCode } from './decoded.ts';

/** Finds which functions of an object a function calls, or takes the address of. */
export class CallFinder {
  readonly #object: CodeObject;
  readonly #sections = new Map<Section, { functions: CodeFunction[]; addresses: number[] }>();
  readonly #relocations = new Map<Section, Map<number, Relocation>>();

  constructor(object: CodeObject) {
    this.#object = object;
    for (const each of object.functions) {
      const known = this.#sections.get(each.section) ?? { functions: [], addresses: [] };
      known.functions.push(each);
      known.addresses.push(each.address);
      this.#sections.set(each.section, known);
    }
  }

  /** The last function that starts at or before an address. */
  functionAt(section: Section | undefined, address: number): CodeFunction | undefined {
    const known = section && this.#sections.get(section);
    return known?.functions[countUpTo(known.addresses, address) - 1];
  }

  /** A far call adds a literal to the program counter, which gives the callee or its slot in the GOT. */
  *calleesOf(caller: CodeFunction, machine: Machine): Generator<CodeFunction> {
    const { section, address } = caller;
    const code = new DecodedCode(machine, this.#object.codeOf(caller));
    for (const { index, target, taken } of addressUsesIn(code)) {
      const literal = taken?.literals[0]?.offset ?? code.offsets[index];
      const callee = taken
        ? this.#resolve(section, address + taken.counter, address + literal, taken.distance)
        : this.functionAt(section, address + target);
      if (callee) yield callee;
    }
  }

  #resolve(section: Section, counter: number, literalAddress: number, literal: number): CodeFunction | undefined {
    const { type, sections } = this.#object.elf;
    if (type === ET_REL) {
      const { symbol, addend = literal } = this.#relocationAt(section, literalAddress) ?? {};
      if (!symbol) return this.functionAt(section, counter + literal);
      const distance = symbol.type === STT_SECTION ? Number(addend) - (literalAddress - counter) : 0;
      return this.functionAt(symbol.section, symbol.value + distance);
    }
    // Dynamic relocations, which fill the GOT, name the null section as the one they apply to.
    const slot = this.#relocationAt(sections[0], counter + literal);
    const address = slot ? (slot.symbol?.value ?? 0) + Number(slot.addend ?? 0) : counter + literal;
    const holder = sections.find(
      (each) => holdsCode(each) && address >= each.address && address < each.address + each.size,
    );
    return this.functionAt(holder, address);
  }

  #relocationAt(section: Section, offset: number): Relocation | undefined {
    const known =
      this.#relocations.get(section) ??
      new Map(this.#object.relocationsFor(section).map((each) => [each.offset, each]));
    this.#relocations.set(section, known);
    return known.get(offset);
  }
}
