// The values of numbers and strings that are more than their digits or bytes.
import { type Integer, toInteger } from './operators.ts';
import { BACKSLASH, FLOAT, INTEGER, UNKNOWN } from './tokens.ts';
import { textOf } from './words.ts';

const ESCAPES: Readonly<Record<string, number>> = { b: 8, t: 9, n: 10, f: 12, r: 13 };

/** What a character means after a backslash. */
export function escaped(byte: number): number {
  return ESCAPES[String.fromCharCode(byte)] ?? byte;
}

export function withoutEscapes(raw: Uint8Array): Uint8Array {
  if (!raw.includes(BACKSLASH)) return raw;
  const bytes: number[] = [];
  for (let i = 0; i < raw.length; i++) {
    if (raw[i] !== BACKSLASH) {
      bytes.push(raw[i]);
      continue;
    }
    const [code = '', octal, hex] =
      /^([0-7]{1,3})|^x([\da-f]+)|^./is.exec(textOf(raw, i + 1, Math.min(i + 12, raw.length))) ?? [];
    if (octal || hex) bytes.push(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex.slice(-2), 16));
    else bytes.push(escaped(raw[i + 1]));
    i += code.length;
  }
  return Uint8Array.from(bytes);
}

/** The token for some text in lower case; undefined if it is no number. */
export function numberOf(text: string): { kind: number; value: Integer } | undefined {
  if (/^\d+\.\d+$/.test(text)) return { kind: FLOAT, value: Number(text) };
  if (/^(0x[\da-f]{1,12}|[1-9]\d{0,14})$/.test(text)) return { kind: INTEGER, value: Number(text) };
  const integer = /^(0x[\da-f]{1,64}|0b[01]{1,256}|0[0-7]{0,64}|[1-9]\d{0,63})u?l?l?$/.exec(text)?.[1];
  if (integer) {
    const value = BigInt(integer.replace(/^0(?=\d)/, '0o'));
    return { kind: value >> 64n ? UNKNOWN : INTEGER, value: toInteger(value) };
  }
  const [, whole, fraction, exponent] = /^0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/.exec(text) ?? [];
  if (exponent) {
    const scale = Number(exponent) - 4 * (fraction?.length ?? 0);
    return { kind: FLOAT, value: Number(`0x0${whole}${fraction ?? ''}`) * 2 ** scale };
  }
  return /^\d*[.e]/.test(text) && !Number.isNaN(Number(text)) ? { kind: FLOAT, value: Number(text) } : undefined;
}
