import { type Output, utf8Bytes } from '../base/output.ts';
import { safeJson } from '../base/safe-text.ts';
import type { Form } from '../codec/form.ts';
import { Instruction } from '../syntax/instruction.ts';
import type { JsonArray } from './json.ts';
import { KeptMeanings } from './kept-meanings.ts';
import { type MeaningOf, RecordTemplate } from './record-template.ts';

/** Writes instruction records. */
export class RecordWriter {
  readonly #json: JsonArray;
  /** Those of each form, by size. */
  readonly #templates = new Map<Form | undefined, RecordTemplate[]>();
  readonly #meanings = new KeptMeanings();
  readonly #meaningOf: MeaningOf;
  #last: Instruction | undefined;
  #surroundings: Uint8Array = new Uint8Array();

  /** `meaningOf` may put other descriptions into the records. */
  constructor(json: JsonArray, meaningOf: MeaningOf = (instruction) => instruction.meaning()) {
    this.#meaningOf = meaningOf;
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
    this.#meanings.write(output, instruction, this.#writeMeaning);
  }

  /** The rest of its record, to the closing brace. */
  readonly #writeMeaning = (output: Output, instruction: Instruction): void => {
    if (Instruction.decodedOf(instruction).valid) this.#templateOf(instruction).write(output, instruction);
    else output.text(safeJson(this.#meaningOf(instruction)).slice(1));
  };

  #templateOf(instruction: Instruction): RecordTemplate {
    const { form, size } = Instruction.decodedOf(instruction);
    let bySize = this.#templates.get(form);
    if (!bySize) {
      bySize = [];
      this.#templates.set(form, bySize);
    }
    bySize[size] ??= new RecordTemplate(instruction, this.#meaningOf);
    return bySize[size];
  }
}

/** The members of an object, each followed by a comma. */
function membersOf(value: object): string {
  const members = safeJson(value).slice(1, -1);
  return members && `${members},`;
}
