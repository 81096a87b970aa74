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
    for (const element of elements) this.addParts(safeJson(element));
    return this;
  }

  /** Adds an element that is JSON already. */
  addParts(start: string, rest?: Uint8Array): void {
    this.#output.text(`${this.#isEmpty ? '[' : ','}\n${start}`);
    if (rest) this.#output.append(rest);
    this.#isEmpty = false;
  }

  close(): void {
    this.#output.text(this.#isEmpty ? '[]\n' : '\n]\n');
  }
}
