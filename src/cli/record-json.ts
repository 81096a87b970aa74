import { Output, utf8Bytes } from '../base/output.ts';
import { safeJson } from '../base/safe-text.ts';
import type { Form } from '../codec/form.ts';
import type { Decoded } from '../syntax/decoded.ts';
import { Instruction } from '../syntax/instruction.ts';
import type { JsonArray } from './json.ts';
import { RecordTemplate } from './record-template.ts';

/** Room for the meanings of about ten thousand instructions, and for that of the longest one many times over. */
const KEPT_BYTES = 1 << 27;
const MEANING_BYTES = 1 << 16;

/** Writes instruction records. Most of one is the same wherever its words stand, and is copied from the last time. */
export class RecordWriter {
  readonly #json: JsonArray;
  /** Those of each form, by size. */
  readonly #templates = new Map<Form | undefined, RecordTemplate[]>();
  readonly #meanings = new Map<Decoded, Uint8Array>();
  readonly #kept = new Output(() => this.#meanings.clear(), KEPT_BYTES);
  #last: Instruction | undefined;
  #surroundings: Uint8Array = new Uint8Array();

  constructor(json: JsonArray) {
    this.#json = json;
  }

  /** `more` are further fields for this record. */
  add(instruction: Instruction, more?: object): void {
    const { offset, address, symbol, object, target } = instruction;
    const last = this.#last;
    if (!last || symbol !== last.symbol || object !== last.object)
      this.#surroundings = utf8Bytes(`,${membersOf({ symbol, object, target })}`);
    this.#last = instruction;
    const output = this.#json.next();
    output.ascii('{"offset":');
    output.decimal(offset);
    if (address !== undefined) {
      output.ascii(',"address":');
      output.decimal(address);
    }
    output.append(this.#surroundings);
    if (more) output.text(membersOf(more));
    const meaning = this.#meanings.get(Instruction.decodedOf(instruction));
    if (meaning) output.append(meaning);
    else this.#writeMeaning(output, instruction);
  }

  /** The rest of its record, to the closing brace. */
  #writeMeaning(output: Output, instruction: Instruction): void {
    const decoded = Instruction.decodedOf(instruction);
    // The hint in a problem follows from the words after it, and the target of a branch from its place.
    if (!decoded.valid) output.text(safeJson(instruction.meaning()).slice(1));
    else if (decoded.form?.branch) this.#templateOf(instruction).write(output, instruction);
    else {
      const kept = this.#kept;
      kept.reserve(MEANING_BYTES);
      const start = kept.position;
      this.#templateOf(instruction).write(kept, instruction);
      const meaning = kept.bytes.subarray(start, kept.position);
      this.#meanings.set(decoded, meaning);
      output.append(meaning);
    }
  }

  #templateOf(instruction: Instruction): RecordTemplate {
    const { form, size } = Instruction.decodedOf(instruction);
    let bySize = this.#templates.get(form);
    if (!bySize) {
      bySize = [];
      this.#templates.set(form, bySize);
    }
    bySize[size] ??= new RecordTemplate(instruction);
    return bySize[size];
  }
}

/** The members of an object, each followed by a comma. */
function membersOf(value: object): string {
  const members = safeJson(value).slice(1, -1);
  return members && `${members},`;
}
