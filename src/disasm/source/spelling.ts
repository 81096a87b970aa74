// How names, numbers and comments are written so that an assembler reads them back.

import type { Output } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';

const IDENTIFIER = /^(?:[a-z_]|\.[a-z_])[\w$.]*$/i;
/** What an operand would take for a register or a modifier. */
const RESERVED =
  /^(?:(?:[sva]|acc|ttmp)\d*(?:\.[lh])?|(?:vcc|exec|flat_scratch|xnack_mask|tba|tma)(?:_lo|_hi|z)?|m0|scc|null|off|pc|lds_direct|(?:src_)?(?:shared|private)_(?:base|limit)|src_\w+|abs|neg|sext|lit|lit64)$/i;

const SHORT_TEXT = 40;

export function nameText(name: string): string {
  return IDENTIFIER.test(name) && !RESERVED.test(name) ? name : `"${terminalSafe(name.replace(/["\\]/g, '\\$&'))}"`;
}

/** A quoted string of these bytes. */
export function stringText(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) {
    if (byte === 10) text += '\\n';
    else if (byte < 32 || byte > 126) text += `\\${byte.toString(8).padStart(3, '0')}`;
    else text += (byte === 34 || byte === 92 ? '\\' : '') + String.fromCharCode(byte);
  }
  return `"${text}"`;
}

/** `+4`, `-4` or nothing. */
export function plus(amount: number | bigint): string {
  return amount > 0 ? `+${amount}` : amount < 0 ? `${amount}` : '';
}

export function comment(text: string): string {
  return `// ${terminalSafe(text)}\n`;
}

/** Stops the assembly with `message` if `condition`, the line that opens a conditional, holds. */
export function guard(condition: string, message: string): string {
  return `${condition}\n\t.error "${message}"\n.endif\n`;
}

/** As `output.text`. Labels are many, and copying a few characters costs less than a call to the encoder of UTF-8. */
export function writeShort(output: Output, text: string): void {
  output.reserve(SHORT_TEXT);
  const { bytes, position } = output;
  let seen = text.length > SHORT_TEXT ? 128 : 0;
  for (let index = 0; index < text.length && seen < 128; index++) {
    seen |= text.charCodeAt(index);
    bytes[position + index] = text.charCodeAt(index);
  }
  if (seen < 128) output.position += text.length;
  else output.text(text);
}
