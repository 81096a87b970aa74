// The code in what a user pastes. Where a line has words they are the truth, and its text is passed over.

import { GrowingBytes } from '../base/growing-bytes.ts';
import { MAX_REPEATED_BYTES } from '../base/limits.ts';
import { utf8Bytes } from '../base/output.ts';
import { viewOf } from '../base/source.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { signExtend } from '../model/bits.ts';
import { Encoder } from '../syntax/encoder.ts';
import type { Flow } from '../syntax/records.ts';
import type { BranchTarget } from './decoder/records.ts';
import { type ListedLine, labelIn, readLine, repetitionsIn, withoutColours } from './dialects.ts';
import { type Fail, readHex } from './pasted-words.ts';

export interface Listing {
  readonly code: Uint8Array;
  /** What the lines say, by their offset in `code`. */
  readonly addresses: ReadonlyMap<number, number>;
  readonly labels: ReadonlyMap<number, string>;
}

/** Where an instruction is in a listing, and where it leads. */
export interface Place {
  address?: number;
  label?: string;
  branchTarget?: BranchTarget;
}

/** A branch without words that names a label, which may come later. */
interface Jump {
  readonly offset: number;
  readonly label: string;
  readonly position: number;
}

const encoderFor = /* @__PURE__ */ perMachine((machine) => new Encoder(machine));
/** CLRX's labels. */
const JUMP = /(?<=[\s,])\.L\w+$/;

/** With the first machine that takes the text. */
function assemble(text: string, position: number, machines: Iterable<Machine>, fail: Fail): Uint8Array {
  const source = utf8Bytes(text);
  let error: Encoder['error'] | undefined;
  for (const machine of machines) {
    const encoder = encoderFor(machine);
    const count = encoder.encode(source, 0, source.length);
    if (count >= 0) return new Uint8Array(encoder.words.slice(0, count).buffer);
    error ??= encoder.error;
  }
  return fail(
    position + (error?.offset ?? 0),
    error?.message ?? 'this line has no words, and only a built-in target can assemble its text',
  );
}

/** Takes words or bytes in hex, or a listing with its titles and labels. `machines` assemble lines that have no words. */
export function readListing(pasted: string, machines: Iterable<Machine>, fail: Fail): Listing {
  // Web pages and mail put no-break spaces for blanks.
  const text = pasted.replace(/[^\S\r\n\t ]/g, ' ');
  const code = new GrowingBytes();
  const [addresses, labels, jumps] = [new Map<number, number>(), new Map<number, string>(), [] as Jump[]];
  const labelled = new Map<string, number>();
  const bytesOf = ({ content, isText }: ListedLine, position: number): ArrayLike<number> => {
    if (!isText) return readHex(content, position, fail);
    const jump = JUMP.exec(content);
    if (jump) jumps.push({ offset: code.length, label: jump[0], position: position + jump.index });
    return assemble(content.replace(JUMP, '0'), position, machines, fail);
  };
  let last: ArrayLike<number> = [];
  let repeated = 0;
  for (const { 0: raw, index } of text.matchAll(/[^\r\n]+/g)) {
    const line = withoutColours(raw);
    const listed = readLine(line);
    if (listed) {
      if (listed.address !== undefined) addresses.set(code.length, listed.address);
      last = bytesOf(listed, index + listed.column);
      code.append(last);
      continue;
    }
    const label = labelIn(line);
    if (label) {
      labels.set(code.length, label);
      labelled.set(label, code.length);
    }
    const times = repetitionsIn(line) ?? 0;
    if (times > 0 && last.length === 0) fail(index, 'there is no instruction before this line to repeat');
    repeated += times * last.length;
    if (repeated > MAX_REPEATED_BYTES) fail(index, `repetitions may stand for ${MAX_REPEATED_BYTES >> 20} MB of code`);
    for (let i = 0; i < times; i++) code.append(last);
  }
  if (code.length === 0) return { code: Uint8Array.from(readHex(text, 0, fail)), addresses, labels };

  for (const { offset, label, position } of jumps) {
    const target = labelled.get(label) ?? fail(position, `the listing has no label ${label}`);
    const [from, to] = [addresses.get(offset), addresses.get(target)];
    const distance = from === undefined || to === undefined ? target - offset : to - from;
    const words = distance / 4 - 1;
    if (signExtend(words, 16) !== words) fail(position, `a branch cannot reach ${label} from here`);
    viewOf(code.bytes).setInt16(offset, words, true);
  }
  return { code: code.finish(), addresses, labels };
}

/** The place of each instruction of a listing. Lines may be left out, so branches go by addresses where there are any. */
export function placeInListing(
  records: Iterable<{ readonly offset: number; readonly flow: Flow }>,
  { addresses, labels }: Listing,
  resolveBranches = false,
): Place[] {
  const places: Place[] = [];
  /** Each instruction's index by its position, anew wherever addresses start again, as in another section. */
  let scope = new Map<number, number>();
  const branches: { place: Place; position: number; scope: typeof scope }[] = [];
  let base: number | undefined;
  let last = -1;
  for (const record of records) {
    const { offset } = record;
    const [listed, label] = [addresses.get(offset), labels.get(offset)];
    if (listed !== undefined) base = listed - offset;
    const position = (base ?? 0) + offset;
    const place: Place = { ...(base !== undefined && { address: position }), ...(label && { label }) };
    places.push(place);
    if (!resolveBranches) continue;
    if (position <= last) scope = new Map();
    scope.set(position, places.length - 1);
    last = position;
    const { target } = record.flow;
    if (target !== null) branches.push({ place, position: position + target - offset, scope });
  }
  for (const { place, position, scope } of branches) {
    const index = scope.get(position) ?? null;
    const address = place.address === undefined ? null : position;
    place.branchTarget = { address, label: (index === null ? null : places[index].label) ?? null, index };
  }
  return places;
}
