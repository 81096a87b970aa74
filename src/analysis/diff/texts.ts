// The instructions of a function as texts that hold no addresses.

import { hexDigits } from '../../base/hex.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import { addressUsesIn } from '../../flow/addresses.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import type { CodeFunction } from '../../object/functions.ts';
import type { AddressNames, Referent } from './addresses.ts';
import type { Vocabulary } from './vocabulary.ts';

const LAST_OPERAND = /\S+$/;
const LITERAL = /\blit\w*\(.*?\)|\b0x[\da-f]+\b|(?<= )-?\d+(?=,|$)/;
/** Stands for any place in the same function. */
const LABEL = '.L';

export class CodeTexts {
  readonly code: DecodedCode;
  readonly address: number;
  /** By their numbers in the vocabulary. */
  readonly texts: Int32Array;
  /** For each instruction whose text has a `LABEL`: the offset that it stands for. */
  readonly goals = new Map<number, number>();
  /** By name, those whose addresses the code takes. */
  readonly symbols = new Map<string, ElfSymbol>();
  private readonly vocabulary: Vocabulary;

  constructor(code: DecodedCode, place: CodeFunction, names: AddressNames, vocabulary: Vocabulary) {
    this.code = code;
    this.address = place.address;
    this.vocabulary = vocabulary;
    this.texts = lookUp(code.ids, vocabulary.numbersOf(code.operations));
    this.nameAddresses(place, names);
  }

  private nameAddresses({ section, address }: CodeFunction, names: AddressNames): void {
    const { code, texts, vocabulary } = this;
    const end = code.offsets[code.count];
    const relocations = new Map(
      names.relocationsIn(section, address, address + end).map((each) => [code.indexAt(each.offset - address), each]),
    );
    const rewrite = (index: number, operand: RegExp, goal: number, bias = 0): void => {
      const relocation = relocations.get(index);
      relocations.delete(index);
      const isInside = !relocation && goal >= 0 && goal < end;
      if (isInside) this.goals.set(index, goal);
      const { name, symbol }: Referent = relocation
        ? names.ofRelocation(relocation, bias)
        : isInside
          ? { name: LABEL }
          : names.ofAddress(section, address + goal);
      if (symbol) this.symbols.set(symbol.name, symbol);
      const text = vocabulary.texts[texts[index]];
      texts[index] = vocabulary.numberOf(text.replace(operand, () => (isInside ? name : `<${name}>`)));
    };
    for (const { index, target, taken } of addressUsesIn(code)) {
      if (!taken) rewrite(index, LAST_OPERAND, target);
      else {
        for (const { instruction, offset } of taken.literals) {
          rewrite(code.indexAt(instruction), LITERAL, target, offset - taken.counter);
        }
      }
    }
    for (const index of relocations.keys()) rewrite(index, LITERAL, 0);
  }

  shapes(): Int32Array {
    const { texts, vocabulary } = this;
    const shapes = new Int32Array(texts.length);
    for (let index = 0; index < texts.length; index++) shapes[index] = vocabulary.shapeOf(texts[index]);
    return shapes;
  }

  /** No alignment of whole texts matches more than this. */
  countShared(other: CodeTexts): number {
    return this.vocabulary.countShared(this.texts, other.texts);
  }

  /** With the label that `disasm` would make up. */
  lineAt(index: number): { address: number; text: string } {
    const goal = this.goals.get(index);
    const text = this.vocabulary.texts[this.texts[index]];
    return {
      address: this.address + this.code.offsets[index],
      text: goal === undefined ? text : text.replace(LABEL, LABEL + hexDigits(this.address + goal)),
    };
  }
}

function lookUp(ids: Int32Array, numbers: readonly number[]): Int32Array {
  const found = new Int32Array(ids.length);
  for (let index = 0; index < ids.length; index++) found[index] = numbers[ids[index]];
  return found;
}
