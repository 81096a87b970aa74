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
    for (const element of elements) {
      this.#output.text(`${this.#isEmpty ? '[' : ','}\n${safeJson(element)}`);
      this.#isEmpty = false;
    }
    return this;
  }

  close(): void {
    this.#output.text(this.#isEmpty ? '[]\n' : '\n]\n');
  }
}
