// How names, numbers and comments are written so that an assembler reads them back.

import { terminalSafe } from '../../base/safe-text.ts';

const IDENTIFIER = /^(?:[a-z_]|\.[a-z_])[\w$.]*$/i;
/** What an operand would take for a register or a modifier. */
const RESERVED =
  /^(?:(?:[sva]|acc|ttmp)\d*(?:\.[lh])?|(?:vcc|exec|flat_scratch|xnack_mask|tba|tma)(?:_lo|_hi|z)?|m0|scc|null|off|pc|lds_direct|(?:src_)?(?:shared|private)_(?:base|limit)|src_\w+|abs|neg|sext|lit|lit64)$/i;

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
