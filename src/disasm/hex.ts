import { hexDigits } from '../base/hex.ts';
import type { Output } from '../base/output.ts';

const BYTES_PER_ROW = 8;

/** Writes `value` as `hexDigits` does, with no string in between, and returns the number of digits. */
export function writeHex(output: Output, value: number): number {
  let digits = 1;
  for (let rest = value; rest >= 16; rest = Math.floor(rest / 16)) digits++;
  output.reserve(digits);
  for (let index = digits - 1, rest = value; index >= 0; index--, rest = Math.floor(rest / 16)) {
    const digit = rest & 15;
    output.bytes[output.position + index] = digit + (digit < 10 ? 48 : 87);
  }
  output.position += digits;
  return digits;
}

/** Data among code, in hex and as characters. */
export function writeData(output: Output, bytes: Uint8Array, address: number): void {
  for (let at = 0; at < bytes.length; at += BYTES_PER_ROW) {
    const row = [...bytes.subarray(at, at + BYTES_PER_ROW)];
    const digits = row.map((byte) => ` ${hexDigits(byte, 2)}`).join('');
    const characters = String.fromCharCode(...row).replace(/[^ -~]/g, '.');
    output.text(`${hexDigits(address + at).padStart(8)}:${digits.padEnd(3 * BYTES_PER_ROW + 9)}${characters}\n`);
  }
}
