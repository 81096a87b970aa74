import type { Output } from '../base/output.ts';
import { safeJson } from '../base/safe-text.ts';

/** Streams one JSON array, with an element on each line. */
export class JsonArray {
  readonly #output: Output;
  #isEmpty = true;

  constructor(output: Output) {
    this.#output = output;
  }

  add(elements: Iterable<unknown>): this {
    for (const element of elements) this.next().text(safeJson(element));
    return this;
  }

  /** Starts an element, which the caller writes. */
  next(): Output {
    this.#output.ascii(this.#isEmpty ? '[\n' : ',\n');
    this.#isEmpty = false;
    return this.#output;
  }

  close(): void {
    this.#output.text(this.#isEmpty ? '[]\n' : '\n]\n');
  }
}
