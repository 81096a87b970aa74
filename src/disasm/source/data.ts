import { hex } from '../../base/hex.ts';
import { type Output, utf8Bytes } from '../../base/output.ts';
import { viewOf } from '../../base/source.ts';
import { COMMA, NEWLINE } from '../../lexer/tokens.ts';
import { wordText } from '../../model/bits.ts';
import type { Patch } from './sheet.ts';
import { stringText } from './spelling.ts';

const WORDS_PER_ROW = 8;
const ROW_BYTES = 16 + 12 * WORDS_PER_ROW;
const SHORTEST_ZERO_RUN = 32;
const SHORTEST_TEXT = 8;
const DIRECTIVES: Readonly<Record<number, string>> = { 2: '.short', 4: '.long', 8: '.quad' };
/** A tab and `.long`, and ` 0x`, as little-endian stores write them. */
const [LONG_HEAD, LONG_TAIL, HEX_PREFIX] = [0x6f6c2e09, 0x676e, 0x783020];
const DIGITS = utf8Bytes('0123456789ABCDEF');

export function patchLine({ size, expression, isBranch }: Patch): string {
  return `\t${DIRECTIVES[size]} ${isBranch ? `(${expression('.')}-.-4)/4` : expression('.')}\n`;
}

export function wordLiteral(word: number): string {
  return `0x${wordText(word)}`;
}

/** Bytes as strings if they are all text, and otherwise as words. */
export function writeData(output: Output, bytes: Uint8Array): void {
  if (isText(bytes)) writeStrings(output, bytes);
  else writeWords(output, bytes);
}

function isText(bytes: Uint8Array): boolean {
  let zeros = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === 0) zeros++;
    else if (byte > 126 || (byte < 32 && byte !== NEWLINE)) return false;
  }
  return bytes.length >= SHORTEST_TEXT && 4 * zeros < bytes.length;
}

function writeStrings(output: Output, bytes: Uint8Array): void {
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (end < bytes.length && bytes[end] !== 0 && bytes[end] !== NEWLINE) end++;
    const ended = bytes[end] === 0;
    output.text(`\t${ended ? '.asciz' : '.ascii'} ${stringText(bytes.subarray(start, ended ? end : end + 1))}\n`);
  }
}

function writeWords(output: Output, bytes: Uint8Array): void {
  const view = viewOf(bytes);
  const out = output.view;
  const wholeWords = bytes.length & ~3;
  for (let at = 0; at < wholeWords; ) {
    let zerosEnd = at;
    while (zerosEnd < wholeWords && view.getInt32(zerosEnd, true) === 0) zerosEnd += 4;
    if (zerosEnd - at >= SHORTEST_ZERO_RUN) {
      output.text(`\t.zero ${zerosEnd - at}\n`);
      at = zerosEnd;
      continue;
    }
    output.reserve(ROW_BYTES);
    let position = output.position + 6;
    out.setInt32(position - 6, LONG_HEAD, true);
    out.setUint16(position - 2, LONG_TAIL, true);
    for (const end = Math.min(at + 4 * WORDS_PER_ROW, wholeWords); at < end; at += 4, position += 12) {
      out.setInt32(position, HEX_PREFIX, true);
      const word = view.getInt32(at, true);
      for (let digit = 0; digit < 8; digit++) out.setUint8(position + 10 - digit, DIGITS[(word >>> (4 * digit)) & 15]);
      out.setUint8(position + 11, COMMA);
    }
    out.setUint8(position - 1, NEWLINE);
    output.position = position;
  }
  if (wholeWords < bytes.length) {
    output.text(`\t.byte ${Array.from(bytes.subarray(wholeWords), (byte) => hex(byte, 2)).join(', ')}\n`);
  }
}
