import type { SourceText } from '../../asm/source-text.ts';
import { readText } from '../../base/bytes.ts';
import { viewOf } from '../../base/source.ts';

import { CLOSE_SQUARE as CLOSE, COMMA, HASH, OPEN_SQUARE as OPEN } from '../../lexer/tokens.ts';

/** Bytes that are disassembled together. A long block comes in pieces, each of which overwrites the last. */
export interface ByteBlock {
  readonly bytes: DataView;
  /** Where each byte stands in the text. */
  readonly offsets: Uint32Array;
  length: number;
  /** Whether it stood in brackets, which makes an invalid instruction end it and fail the run. */
  isAtomic: boolean;
}

export interface BlockListener {
  /** Gives how many bytes it has used. The others begin the next piece, unless this one `isLast`. */
  take(block: ByteBlock, isLast: boolean): number;
  fail(offset: number, message: string): void;
}

const PIECE_BYTES = 4096;
const ZERO = 48;
const LOWER_X = 120;
const LAST_SPACE = 32;
const INTEGER = /^(?:0x[\da-f]+|0b[01]+|0o[0-7]+|0[0-7]*|[1-9]\d*)$/i;
/** The value of each hex digit. Other characters make any pair that they are in too large for a byte. */
const DIGITS = Int16Array.from({ length: 256 }, (_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(value) ? 0x100 : value;
});

const isSeparator = (code: number): boolean => code <= LAST_SPACE || code === COMMA;
const endsToken = (code: number): boolean => isSeparator(code) || code === HASH || code === OPEN || code === CLOSE;
const pairAt = (text: Uint8Array, at: number): number => 16 * DIGITS[text[at]] + DIGITS[text[at + 1]];

/** Splits input as `llvm-mc -disassemble` takes it: integers, or with `hex` pairs of digits, and optional brackets. */
export function readByteBlocks(source: SourceText, hex: boolean, listener: BlockListener): void {
  const text = source.bytes;
  const view = viewOf(text);
  const bytes = new Uint8Array(PIECE_BYTES);
  const block = { bytes: viewOf(bytes), offsets: new Uint32Array(PIECE_BYTES), length: 0, isAtomic: false };
  function endBlock(): void {
    listener.take(block, true);
    block.length = 0;
  }
  function add(value: number, offset: number): void {
    if (block.length === PIECE_BYTES) {
      const used = listener.take(block, false);
      bytes.copyWithin(0, used);
      block.offsets.copyWithin(0, used);
      block.length -= used;
    }
    bytes[block.length] = value;
    block.offsets[block.length++] = offset;
  }
  /** Adds all bytes of a token, or none. */
  function addToken(start: number, end: number): boolean {
    if (!hex) {
      const value = integerIn(text, start, end);
      if (value <= 0xff) add(value, start);
      return value <= 0xff;
    }
    for (let at = start; at < end; at += 2) if (at + 1 === end || pairAt(text, at) > 0xff) return false;
    for (let at = start; at < end; at += 2) add(pairAt(text, at), at);
    return true;
  }

  let opening = 0;
  for (let at = 0; at < text.length; ) {
    const code = text[at];
    if (isSeparator(code)) at++;
    else if (code === HASH) at = source.endOfLine(at);
    else if (code === OPEN || code === CLOSE) {
      endBlock();
      const opens = code === OPEN;
      if (opens === block.isAtomic) listener.fail(at, opens ? 'brackets cannot be nested' : "this ']' closes nothing");
      block.isAtomic = opens;
      opening = at++;
    } else {
      const start = at;
      if (!hex) at = addUsualBytes(block, view, start);
      if (at > start) continue;
      while (at < text.length && !endsToken(text[at])) at++;
      if (addToken(start, at)) continue;
      endBlock();
      listener.fail(start, hex ? 'expected pairs of hex digits' : 'expected a byte, such as 0xbf');
      at = source.endOfLine(start);
    }
  }
  endBlock();
  if (block.isAtomic) listener.fail(opening, "this '[' is never closed");
}

/** Adds bytes that are written like `0xbf`, while the piece has room. Gives where it stopped. */
function addUsualBytes(block: ByteBlock, text: DataView, start: number): number {
  const { bytes, offsets } = block;
  const last = text.byteLength - 6;
  let { length } = block;
  let at = start;
  while (length < PIECE_BYTES && at <= last) {
    const token = text.getInt32(at, true);
    const value = 16 * DIGITS[(token >> 16) & 0xff] + DIGITS[token >>> 24];
    if ((token & 0xffff) !== (ZERO | (LOWER_X << 8)) || value > 0xff || !isSeparator(text.getUint8(at + 4))) break;
    bytes.setUint8(length, value);
    offsets[length++] = at;
    at += text.getUint8(at + 5) <= LAST_SPACE ? 6 : 5;
  }
  block.length = length;
  return at;
}

/** NaN if it is none. A leading zero means octal, as in C. */
function integerIn(text: Uint8Array, start: number, end: number): number {
  if (end - start === 4 && text[start] === ZERO && text[start + 1] === LOWER_X) return pairAt(text, start + 2);
  const token = readText(text.subarray(start, end));
  if (!INTEGER.test(token)) return Number.NaN;
  return token[0] === '0' && token[1] <= '7' ? Number.parseInt(token, 8) : Number(token);
}
