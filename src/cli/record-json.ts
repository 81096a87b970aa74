import { utf8Bytes } from '../base/output.ts';
import { safeJson } from '../base/safe-text.ts';
import type { Decoded } from '../syntax/decoded.ts';
import { Instruction } from '../syntax/instruction.ts';
import type { JsonArray } from './json.ts';

/** Writes instruction records. Most of one is the same wherever its words stand, and is made into JSON once. */
export class RecordWriter {
  readonly #json: JsonArray;
  readonly #meanings = new WeakMap<Decoded, Uint8Array>();
  #last: Instruction | undefined;
  #surroundings = '';

  constructor(json: JsonArray) {
    this.#json = json;
  }

  /** `more` are further fields for this record. */
  add(instruction: Instruction, more?: object): void {
    const { offset, address, symbol, object, target } = instruction;
    const last = this.#last;
    if (!last || symbol !== last.symbol || object !== last.object)
      this.#surroundings = membersOf({ symbol, object, target });
    this.#last = instruction;
    const place = `{"offset":${offset},${address === undefined ? '' : `"address":${address},`}${this.#surroundings}`;
    this.#json.addParts(more ? place + membersOf(more) : place, this.#meaningOf(instruction));
  }

  /** The rest of its record, to the closing brace. */
  #meaningOf(instruction: Instruction): Uint8Array {
    const decoded = Instruction.decodedOf(instruction);
    let bytes = this.#meanings.get(decoded);
    if (!bytes) {
      bytes = utf8Bytes(safeJson(instruction.meaning()).slice(1));
      // The target of a branch follows from its place, and the hint in a problem from the words after it.
      if (!decoded.form?.branch && decoded.valid) this.#meanings.set(decoded, bytes);
    }
    return bytes;
  }
}

/** The members of an object, each followed by a comma. */
function membersOf(value: object): string {
  const members = safeJson(value).slice(1, -1);
  return members && `${members},`;
}
