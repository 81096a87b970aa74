import type { Operations } from '../../flow/operations.ts';

const REGISTER = /(?<=[ (|[,-])([vsa])(?:\d+\b|\[(\d+):(\d+)\])/g;
const NOT_YET = -1;

function withoutNumber(_: string, file: string, first = '0', last = '0'): string {
  return `${file}*${Number(last) - Number(first)}`;
}

/** Numbers the texts of instructions, so that they compare fast. */
export class Vocabulary {
  readonly texts: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** For each text: one that is known to have its shape, which may be itself; and the number of that shape. */
  private readonly likes: number[] = [];
  private readonly shapes: number[] = [];
  /** For each text. All 0, except inside `countShared`. */
  private readonly tallies: number[] = [];
  private readonly byOperation = new WeakMap<Operations, number[]>();

  numberOf(text: string): number {
    const known = this.numbers.get(text);
    if (known !== undefined) return known;
    const number = this.texts.push(text) - 1;
    this.numbers.set(text, number);
    this.likes.push(number);
    this.shapes.push(NOT_YET);
    this.tallies.push(0);
    return number;
  }

  /** The number of each operation's text. */
  numbersOf(operations: Operations): readonly number[] {
    const numbers = this.byOperation.get(operations) ?? [];
    this.byOperation.set(operations, numbers);
    for (let id = numbers.length; id < operations.count; id++) {
      const number = this.numberOf(operations.text(id));
      const form = operations.forms[id];
      numbers.push(number);
      const differsInRegistersOnly = form && !form.branch && operations.sizes[id] === form.encoding.size;
      if (differsInRegistersOnly) this.likes[number] = numbers[operations.models[id]];
    }
    return numbers;
  }

  /** The number of a text without the numbers of its registers. */
  shapeOf(number: number): number {
    const like = this.likes[number];
    if (this.shapes[like] === NOT_YET) {
      this.shapes[like] = this.numberOf(this.texts[like].replace(REGISTER, withoutNumber));
    }
    return this.shapes[like];
  }

  /** How many of some texts have a partner among others, if order does not count. */
  countShared(some: Int32Array, others: Int32Array): number {
    const { tallies } = this;
    let shared = 0;
    for (let i = 0; i < some.length; i++) tallies[some[i]]++;
    for (let i = 0; i < others.length; i++) {
      if (tallies[others[i]] === 0) continue;
      tallies[others[i]]--;
      shared++;
    }
    for (let i = 0; i < some.length; i++) tallies[some[i]] = 0;
    return shared;
  }
}
