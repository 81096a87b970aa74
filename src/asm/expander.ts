import { viewOf } from '../base/source.ts';
import { CALL_NUMBER, NOTHING, type Template } from './macro.ts';
import { Text } from './text.ts';

const CHUNK_BYTES = 1 << 16;
/** Room for the digits of a counter. */
const NUMBER_BYTES = 16;
const RECENT_EXPANSIONS = 1024;
const MAX_KEY_LENGTH = 1024;
const END_OF_ARGUMENT = -1;

/** The values of a call: argument `i` lies in `bytes` from `bounds[2 * i]` up to `bounds[2 * i + 1]`. */
export interface Arguments {
  readonly bytes: Uint8Array;
  readonly bounds: readonly number[];
}

/** At most how long an expansion is. */
export function expandedSize({ pieces }: Template, { bounds }: Arguments): number {
  let size = 0;
  for (let i = 0; i < pieces.length; i += 3) {
    const insert = pieces[i + 2];
    size += pieces[i + 1] - pieces[i] + (insert < 0 ? NUMBER_BYTES : bounds[2 * insert + 1] - bounds[2 * insert]);
  }
  return size;
}

/** Writes expansions one after another into large chunks, which live as long as a place refers to them. */
export class Expander {
  private bytes = new Uint8Array(0);
  private view = viewOf(this.bytes);
  private used = 0;
  /** By the hash of their arguments. The same arguments give the same text, and so its memo. */
  private readonly recent = new Map<number, { template: Template; key: number[]; text: Text }>();
  private readonly key: number[] = [];

  expand(template: Template, values: Arguments, size: number, callNumber: number, round: number): Text {
    const { body, parameters } = template.macro;
    if (template.pieces.length === 3) return body;
    if (template.counts || size > CHUNK_BYTES) return this.write(template, values, size, callNumber, round);
    const { key } = this;
    const { bytes, bounds } = values;
    let length = 0;
    let hash = body.line;
    for (let i = 0; i < 2 * parameters.length; i += 2) {
      for (let at = bounds[i]; at < bounds[i + 1]; at++) {
        key[length++] = bytes[at];
        hash = (hash * 37 + bytes[at]) & 0xffffff;
      }
      key[length++] = END_OF_ARGUMENT;
    }
    const slot = (hash ^ (hash >> 10)) & (RECENT_EXPANSIONS - 1);
    const known = this.recent.get(slot);
    if (known?.template === template) {
      let same = 0;
      while (same < length && known.key[same] === key[same]) same++;
      if (same === length) return known.text;
    }
    const text = this.write(template, values, size, callNumber, round);
    if (length <= MAX_KEY_LENGTH) this.recent.set(slot, { template, key: key.slice(0, length), text });
    return text;
  }

  private write(
    { macro: { body }, pieces }: Template,
    values: Arguments,
    size: number,
    callNumber: number,
    round: number,
  ): Text {
    if (this.used + size + 4 > this.bytes.length) {
      this.bytes = new Uint8Array(Math.max(size + 4, CHUNK_BYTES));
      this.view = viewOf(this.bytes);
      this.used = 0;
    }
    const { bytes, view, used: start } = this;
    const source = body.view;
    let at = start;
    for (let i = 0; i < pieces.length; i += 3) {
      // Words may reach past the piece: the line that closes the body follows it, and the chunk has room to spare.
      const length = pieces[i + 1] - pieces[i];
      for (let k = 0; k < length; k += 4) view.setInt32(at + k, source.getInt32(pieces[i] + k, true), true);
      at += length;
      const insert = pieces[i + 2];
      if (insert >= 0) {
        for (let k = values.bounds[2 * insert]; k < values.bounds[2 * insert + 1]; k++) bytes[at++] = values.bytes[k];
      } else if (insert !== NOTHING) {
        const digits = String(insert === CALL_NUMBER ? callNumber : round);
        for (let k = 0; k < digits.length; k++) bytes[at++] = digits.charCodeAt(k);
      }
    }
    this.used = at;
    return new Text(body.file, body.line, bytes, view, start, at);
  }
}
