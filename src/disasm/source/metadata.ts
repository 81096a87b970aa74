// MessagePack metadata as the YAML that assembles to the same bytes. A library's notes run to megabytes, and each value
// must be seen in its stored form, so this goes from bytes to bytes.

import { hasText } from '../../base/bytes.ts';
import { hexDigits } from '../../base/hex.ts';
import { MAX_METADATA_DEPTH } from '../../base/limits.ts';
import { Output } from '../../base/output.ts';
import { viewOf } from '../../base/source.ts';
import { REQUIRED_KEYS } from '../../object/metadata-keys.ts';
import { writeShort } from './spelling.ts';

const PLAIN = /^\.?[a-z_](?:[\w.$*+ -]*[\w.$*])?$/i;
/** What an assembler may read as a number or a truth value, even in quotes. */
const LOOKS_TYPED = /^\s*(?:$|[-+]?(?:\.?\d|\.?(?:inf|nan)(?:$|inity$|\())|(?:y|n|yes|no|on|off|true|false|null|~)$)/i;
/** The longest such word that begins with a letter, and those letters. */
const [LONGEST_TYPED, TYPED_INITIALS] = [8, 'yYnNoOtTfFiI'];
const KEY_COLUMNS = 16;
const [NEWLINE, SPACE, DASH, DOT, COLON, UNDERSCORE] = [10, 32, 45, 46, 58, 95];
const [MAP, LIST, STRING] = [0x80, 0x90, 0xa0];

class Inexpressible extends Error {}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** Undefined where the note is not what an assembler writes: sorted keys, the shortest forms, and no odd types. */
export function metadataYaml(bytes: Uint8Array): Uint8Array[] | undefined {
  const chunks: Uint8Array[] = [];
  const output = new Output((chunk) => chunks.push(chunk.slice()));
  try {
    new Transcoder(bytes, output).writeDocument();
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
  output.flush();
  return chunks;
}

class Transcoder {
  readonly #bytes: Uint8Array;
  readonly #output: Output;
  readonly #required = new Map(Object.entries(REQUIRED_KEYS).map(([role, keys]) => [role, keys.toSorted()]));
  #at = 0;
  /** What `#readHead` found: the count of a map, list or string. */
  #count = 0;

  constructor(bytes: Uint8Array, output: Output) {
    this.#bytes = bytes;
    this.#output = output;
  }

  writeDocument(): void {
    this.#writeValue(this.#readHead(), 0, '');
    this.#expect(this.#at === this.#bytes.length);
  }

  /** Writes from the current column on. `role` names the keys that the maps in this value must have. */
  #writeValue(head: number, indent: number, role: string | undefined): void {
    this.#expect(indent < 2 * MAX_METADATA_DEPTH && (role === undefined || head === MAP));
    if (head === MAP) this.#writeMap(indent, role);
    else if (head === LIST) this.#writeList(indent, undefined);
    else if (head === STRING) this.#writeString(false);
    else writeShort(this.#output, this.#readScalar(head));
    if (head !== MAP && head !== LIST) this.#output.byte(NEWLINE);
  }

  #writeList(indent: number, role: string | undefined): void {
    const count = this.#count;
    if (count === 0) writeShort(this.#output, '[]\n');
    for (let index = 0; index < count; index++) {
      if (index > 0) this.#writeSpaces(indent);
      this.#output.byte(DASH);
      this.#output.byte(SPACE);
      this.#writeValue(this.#readHead(), indent + 2, role);
    }
  }

  #writeMap(indent: number, role: string | undefined): void {
    const count = this.#count;
    const required = (role !== undefined && this.#required.get(role)) || [];
    const inner = role === '' ? 'amdhsa.kernels' : role === 'amdhsa.kernels' ? '.args' : undefined;
    let found = 0;
    if (count === 0) writeShort(this.#output, '{}\n');
    for (let index = 0, last = 0, lastLength = -1; index < count; index++) {
      if (index > 0) this.#writeSpaces(indent);
      this.#expect(this.#readHead() === STRING);
      const key = this.#at;
      const length = this.#count;
      this.#expect(this.#sortsBefore(last, lastLength, key, length));
      last = key;
      lastLength = length;
      if (found < required.length && this.#spells(required[found])) found++;
      const listRole = inner !== undefined && this.#spells(inner) ? inner : undefined;
      this.#writeString(true);
      this.#output.byte(COLON);

      const head = this.#readHead();
      const isBlock = (head === MAP || head === LIST) && this.#count > 0;
      if (isBlock) this.#output.byte(NEWLINE);
      this.#writeSpaces(isBlock ? indent + 2 : Math.max(KEY_COLUMNS - length, 1));
      this.#expect(listRole === undefined || head === LIST);
      if (head === LIST) this.#writeList(indent + 2, listRole);
      else this.#writeValue(head, indent + 2, undefined);
    }
    this.#expect(found === required.length);
  }

  #writeString(isKey: boolean): void {
    const bytes = this.#bytes;
    const output = this.#output;
    const start = this.#at;
    const end = start + this.#count;
    this.#at = end;
    if (this.#isWord(start, end)) {
      output.reserve(end - start);
      if (end - start > KEY_COLUMNS * 4) output.append(bytes.subarray(start, end));
      else for (let at = start; at < end; at++) output.bytes[output.position++] = bytes[at];
      return;
    }
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(start, end));
    const isTyped = LOOKS_TYPED.test(text);
    this.#expect(!text.includes('\ufffd') && !(isKey && (isTyped || !PLAIN.test(text))));
    output.text((isTyped ? '!str ' : '') + (PLAIN.test(text) ? text : quoted(text)));
  }

  /** Whether the bytes are a name that nobody could take for anything else. Nearly all strings are. */
  #isWord(start: number, end: number): boolean {
    const bytes = this.#bytes;
    const first = bytes[start];
    const opens =
      first === DOT ? isLetter(bytes[start + 1]) && end - start > 4 : first === UNDERSCORE || isLetter(first);
    if (
      !opens ||
      start === end ||
      (end - start <= LONGEST_TYPED && TYPED_INITIALS.includes(String.fromCharCode(first)))
    )
      return false;
    for (let at = start; at < end; at++) {
      const code = bytes[at];
      if (!isLetter(code) && code !== UNDERSCORE && code !== DOT && (code < 48 || code > 57)) return false;
    }
    return true;
  }

  /** Returns `MAP`, `LIST` or `STRING` with the count, or else the first byte of a scalar. */
  #readHead(): number {
    const head = this.#readUnsigned(1);
    let kind = head;
    if (head >= MAP && head < 0xc0) {
      kind = head < STRING ? head & 0xf0 : STRING;
      this.#count = head - kind;
    } else if (head >= 0xd9 && head <= 0xdf) {
      kind = head <= 0xdb ? STRING : head <= 0xdd ? LIST : MAP;
      const size = kind === STRING ? 1 << (head - 0xd9) : 2 << (head & 1);
      this.#count = this.#readUnsigned(size);
      this.#expect(this.#count >= (size === 1 ? 32 : size === 2 && kind !== STRING ? 16 : 2 ** (4 * size)));
    }
    this.#expect(kind !== STRING || this.#at + this.#count <= this.#bytes.length);
    return kind;
  }

  #readScalar(head: number): string {
    if (head < MAP || head >= 0xe0) return String((head << 24) >> 24);
    if (head === 0xc2 || head === 0xc3) return String(head === 0xc3);
    this.#expect(head >= 0xcc && head <= 0xd3);
    const size = 1 << (head & 3);
    const start = this.#at;
    const low = this.#readUnsigned(size);
    if (head < 0xd0 && size < 8) {
      this.#expect(low >= (size === 1 ? 128 : 2 ** (4 * size)));
      return String(low);
    }
    const bits = size === 8 ? viewOf(this.#bytes).getBigUint64(start) : BigInt(low);
    const value = head < 0xd0 ? bits : BigInt.asIntN(8 * size, bits);
    this.#expect(head < 0xd0 ? value >= 2 ** 32 : value < (size === 1 ? -32 : -(2 ** (4 * size - 1))));
    return String(value);
  }

  #readUnsigned(size: number): number {
    this.#expect(this.#at + size <= this.#bytes.length);
    let value = 0;
    for (let index = 0; index < size; index++) value = value * 256 + this.#bytes[this.#at++];
    return value;
  }

  /** Of the string whose head was just read. */
  #spells(key: string): boolean {
    return key.length === this.#count && hasText(this.#bytes, key, this.#at);
  }

  #sortsBefore(a: number, aLength: number, b: number, bLength: number): boolean {
    const bytes = this.#bytes;
    for (let index = 0; index < aLength && index < bLength; index++) {
      if (bytes[a + index] !== bytes[b + index]) return bytes[a + index] < bytes[b + index];
    }
    return aLength < bLength;
  }

  #writeSpaces(count: number): void {
    const output = this.#output;
    output.reserve(count);
    for (let index = 0; index < count; index++) output.bytes[output.position++] = SPACE;
  }

  #expect(holds: boolean): void {
    if (!holds) throw new Inexpressible();
  }
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/gu, (character) => `\\U${hexDigits(character.codePointAt(0) ?? 0, 8)}`);
}
