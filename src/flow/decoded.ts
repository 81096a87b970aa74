import rules from '../../isa/rules/liveness.json' with { type: 'json' };
import { countUpTo } from '../base/search.ts';
import { viewOf } from '../base/source.ts';
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import type { Words } from '../model/bits.ts';
import { type Operations, operationsFor, SETS_MODE, TRANSFERS } from './operations.ts';
import { newInts } from './slab.ts';

/** The instructions of a function, by index. What equal instructions share is in `operations`, under their `ids`. */
export class DecodedCode {
  readonly machine: Machine;
  readonly operations: Operations;
  readonly bytes: Uint8Array;
  readonly count: number;
  /** In bytes from the start of the code. One more entry says where the last instruction ends. */
  readonly offsets: Int32Array;
  readonly ids: Int32Array;
  private distinctModels: readonly number[] | undefined;

  constructor(machine: Machine, bytes: Uint8Array, keepsPadding = true) {
    const operations = operationsFor(machine);
    const code = viewOf(bytes);
    const end = bytes.length;
    const room = (end >> 2) + 1;
    const both = newInts(2 * room);
    let count = 0;
    let at = 0;
    for (let mode = 0; at + 4 <= end; count++) {
      const id = operations.intern(code, at, end, mode);
      both[count] = at;
      both[room + count] = id;
      at += operations.sizes[id];
      if (operations.flags[id] & (SETS_MODE | TRANSFERS)) mode = operations.modeAfter(id, mode);
    }
    both[count] = at;
    if (!keepsPadding) count = countUnpadded(operations, both.subarray(room, room + count));
    this.machine = machine;
    this.operations = operations;
    this.bytes = bytes;
    this.count = count;
    this.offsets = both.subarray(0, count + 1);
    this.ids = both.subarray(room, room + count);
  }

  /** Undefined where the words are no known instruction. */
  form(index: number): Form | undefined {
    return this.operations.forms[this.ids[index]];
  }

  /** In an array that the next call overwrites. */
  words(index: number): Words {
    return this.operations.words(this.ids[index]);
  }

  /** A view for code that is not hot; the rest reads `operations.uses` in place. */
  uses(index: number): Int32Array {
    const { uses, useStarts } = this.operations;
    return uses.subarray(useStarts[this.ids[index]], useStarts[this.ids[index] + 1]);
  }

  /** Whether an instruction is in a class of `isa/rules`. */
  is(index: number, selector: string): boolean {
    return this.operations.is(this.ids[index], selector);
  }

  /** The models of its operations, each once. */
  models(): readonly number[] {
    this.distinctModels ??= this.operations.modelsOf(this.ids);
    return this.distinctModels;
  }

  /** Whether any instruction is in a class that does not go by the numbers of registers. */
  has(selector: string): boolean {
    return this.models().some((id) => this.operations.is(id, selector));
  }

  text(index: number): string {
    return this.operations.text(this.ids[index]);
  }

  /** The instruction that holds the byte at an offset: -1 before the code, and `count` after it. */
  indexAt(offset: number): number {
    return countUpTo(this.offsets, offset) - 1;
  }
}

/** The instructions of a function, without any padding that follows its last jump or end. */
export function decodeUnpadded(machine: Machine, bytes: Uint8Array): DecodedCode {
  return new DecodedCode(machine, bytes, false);
}

function countUnpadded(operations: Operations, ids: Int32Array): number {
  const last = ids.findLastIndex((id) => operations.words(id)[0] !== 0 && !operations.is(id, rules.padding));
  const flow = last < 0 ? undefined : operations.forms[ids[last]]?.traits.flow;
  return flow === 'end' || flow === 'return' || flow === 'branch' ? last + 1 : ids.length;
}
