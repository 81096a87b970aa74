import type { Output } from '../base/output.ts';
import type { Decoded } from '../syntax/decoded.ts';
import { Instruction } from '../syntax/instruction.ts';

const CHUNK_BYTES = 1 << 20;
/** Room for the distinct instructions of a large code object. */
const MOST_CHUNKS = 128;

/** Writes what instructions mean. Real code repeats itself, so most of that is copied from the last time. */
export class KeptMeanings {
  readonly #kept = new Map<Decoded, Uint8Array>();
  #chunk = new Uint8Array();
  #chunks = 0;
  #used = 0;

  /** `write` must write the same for the same words, wherever they stand. */
  write(output: Output, instruction: Instruction, write: (output: Output, instruction: Instruction) => void): void {
    const decoded = Instruction.decodedOf(instruction);
    const kept = this.#kept.get(decoded);
    if (kept) output.append(kept);
    // The target of a branch follows from its place, and the hint in a problem from the words after it.
    else if (decoded.form?.branch || !decoded.valid) write(output, instruction);
    else {
      const { position, flushes } = output;
      write(output, instruction);
      if (output.flushes === flushes) this.#keep(decoded, output.bytes.subarray(position, output.position));
    }
  }

  #keep(decoded: Decoded, bytes: Uint8Array): void {
    if (this.#used + bytes.length > this.#chunk.length) {
      if (++this.#chunks % MOST_CHUNKS === 0) this.#kept.clear();
      this.#chunk = new Uint8Array(CHUNK_BYTES);
      this.#used = 0;
    }
    const start = this.#used;
    this.#used += bytes.length;
    this.#chunk.set(bytes, start);
    this.#kept.set(decoded, this.#chunk.subarray(start, this.#used));
  }
}
