/** Lower-case digits with no prefix, padded with zeros to `width`. */
export function hexDigits(value: number | bigint, width = 1): string {
  return value.toString(16).padStart(width, '0');
}

/** With `0x` in front. */
export function hex(value: number | bigint, width = 1): string {
  return `0x${hexDigits(value, width)}`;
}

/** The low 32 bits, unsigned, with `0x` in front. */
export function hex32(value: number): string {
  return hex(value >>> 0);
}
