// The instructions of a function as texts that hold no addresses.

import { hexDigits } from '../../base/hex.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import { followCounter, usesCounter } from '../../flow/addresses.ts';
import type { DecodedCode } from '../../flow/decoded.ts';
import type { Operations } from '../../flow/operations.ts';
import type { CodeFunction } from '../../object/functions.ts';
import type { AddressNames, Referent } from './addresses.ts';

const LAST_OPERAND = /\S+$/;
const LITERAL = /\blit\w*\(.*?\)|\b0x[\da-f]+\b|(?<= )-?\d+(?=,|$)/;
const REGISTER = /(?<=[ (|[,-])([vsa])(?:\d+\b|\[(\d+):(\d+)\])/g;
/** Stands for any place in the same function. */
const LABEL = '.L';

const knownTexts = new WeakMap<Operations, string[]>();

export class CodeTexts {
  readonly code: DecodedCode;
  readonly address: number;
  readonly texts: string[];
  /** For each instruction whose text has a `LABEL`: the offset that it stands for. */
  readonly goals = new Map<number, number>();
  /** By name, those whose addresses the code takes. */
  readonly symbols = new Map<string, ElfSymbol>();

  constructor(code: DecodedCode, bytes: Uint8Array, { section, address }: CodeFunction, names: AddressNames) {
    const known = knownTexts.get(code.operations) ?? [];
    knownTexts.set(code.operations, known);
    this.code = code;
    this.address = address;
    this.texts = [];
    for (let index = 0; index < code.count; index++) {
      known[code.ids[index]] ??= code.text(index);
      this.texts.push(known[code.ids[index]]);
    }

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
      this.texts[index] = this.texts[index].replace(operand, () => (isInside ? name : `<${name}>`));
    };
    for (let index = 0; index < code.count; index++) {
      const [form, at] = [code.form(index), code.offsets[index]];
      if (form?.branch) rewrite(index, LAST_OPERAND, at + form.branch.distance(code.words(index)));
      const taken = form && usesCounter(code.machine, form) ? followCounter(code.machine, bytes, at, end) : 'unused';
      if (typeof taken === 'string') continue;
      for (const { instruction, offset } of taken.literals) {
        rewrite(code.indexAt(instruction), LITERAL, taken.counter + taken.distance, offset - taken.counter);
      }
    }
    for (const index of relocations.keys()) rewrite(index, LITERAL, 0);
  }

  /** The texts without the numbers of their registers. */
  get shapes(): string[] {
    const shapes = new Map<string, string>();
    const blank = (_: string, file: string, first = '0', last = '0'): string =>
      `${file}*${Number(last) - Number(first)}`;
    return this.texts.map(
      (text) => shapes.get(text) ?? (shapes.set(text, text.replace(REGISTER, blank)).get(text) as string),
    );
  }

  /** With the label that `disasm` would make up. */
  lineAt(index: number): { address: number; text: string } {
    const goal = this.goals.get(index);
    const text = this.texts[index];
    return {
      address: this.address + this.code.offsets[index],
      text: goal === undefined ? text : text.replace(LABEL, LABEL + hexDigits(this.address + goal)),
    };
  }
}
