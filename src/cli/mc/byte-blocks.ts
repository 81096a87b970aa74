import type { SourceText } from '../../asm/source-text.ts';
import { readText } from '../../base/bytes.ts';

/** Bytes that are disassembled together. The next block overwrites them. */
export interface ByteBlock {
  readonly bytes: DataView;
  /** Where each byte stands in the text. */
  readonly offsets: Uint32Array;
  length: number;
  /** Whether it stood in brackets, which makes an invalid instruction end it and fail the run. */
  isAtomic: boolean;
}

const [HASH, COMMA, ZERO, OPEN, CLOSE, LOWER_X] = Array.from('#,0[]x', (character) => character.charCodeAt(0));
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
export function readByteBlocks(
  source: SourceText,
  hex: boolean,
  take: (block: ByteBlock) => void,
  fail: (offset: number, message: string) => void,
): void {
  const text = source.bytes;
  const most = (text.length + 1) >> 1;
  const block = {
    bytes: new DataView(new ArrayBuffer(most)),
    offsets: new Uint32Array(most),
    length: 0,
    isAtomic: false,
  };
  function endBlock(): void {
    take(block);
    block.length = 0;
  }
  let opening = 0;
  for (let at = 0; at < text.length; ) {
    const code = text[at];
    if (isSeparator(code)) at++;
    else if (code === HASH) at = source.endOfLine(at);
    else if (code === OPEN || code === CLOSE) {
      endBlock();
      const opens = code === OPEN;
      if (opens === block.isAtomic) fail(at, opens ? 'brackets cannot be nested' : "this ']' closes nothing");
      block.isAtomic = opens;
      opening = at++;
    } else {
      const start = at;
      while (at < text.length && !endsToken(text[at])) at++;
      if (hex ? addPairs(block, text, start, at) : addByte(block, integerIn(text, start, at), start)) continue;
      endBlock();
      fail(start, hex ? 'expected pairs of hex digits' : 'expected a byte, such as 0xbf');
      at = source.endOfLine(start);
    }
  }
  endBlock();
  if (block.isAtomic) fail(opening, "this '[' is never closed");
}

function addByte(block: ByteBlock, value: number, offset: number): boolean {
  if (!(value <= 0xff)) return false;
  block.bytes.setUint8(block.length, value);
  block.offsets[block.length++] = offset;
  return true;
}

/** Adds all pairs of a token, or none. */
function addPairs(block: ByteBlock, text: Uint8Array, start: number, end: number): boolean {
  const { length } = block;
  let at = start;
  while (at + 2 <= end && addByte(block, pairAt(text, at), at)) at += 2;
  if (at < end) block.length = length;
  return at === end;
}

/** NaN if it is none. A leading zero means octal, as in C. */
function integerIn(text: Uint8Array, start: number, end: number): number {
  if (end - start === 4 && text[start] === ZERO && text[start + 1] === LOWER_X) return pairAt(text, start + 2);
  const token = readText(text.subarray(start, end));
  if (!INTEGER.test(token)) return Number.NaN;
  return token[0] === '0' && token[1] <= '7' ? Number.parseInt(token, 8) : Number(token);
}
