// MessagePack metadata as the YAML that assembles to the same bytes.

import { decode, encode } from '@msgpack/msgpack';
import { sameBytes } from '../../base/bytes.ts';
import { REQUIRED_KEYS } from '../../object/metadata-keys.ts';

const PLAIN = /^(?:[a-z_]|\.[a-z_])(?:[\w.$*+ -]*[\w.$*])?$/i;
/** What an assembler would read as a number or a truth value even in quotes, or at least some of that. */
const LOOKS_TYPED = /^\s*(?:$|[-+]?(?:\.?\d|\.?(?:inf|nan)(?:$|inity$|\())|(?:y|n|yes|no|on|off|true|false|null|~)$)/i;
const KEY_COLUMNS = 17;

type Mapping = Readonly<Record<string, unknown>>;

class Inexpressible extends Error {}

/** Undefined where the note is not what an assembler writes: sorted keys, the shortest forms, and no odd types. */
export function metadataYaml(bytes: Uint8Array): string | undefined {
  try {
    const document = decode(bytes, { maxArrayLength: bytes.length }) as Mapping;
    if (!hasRequiredKeys(document, '') || !sameBytes(encode(document, { sortKeys: true }), bytes)) return undefined;
    return `---\n${blockText(document, '', '')}...\n`;
  } catch {
    return undefined;
  }
}

function hasRequiredKeys(map: Mapping, role: string): boolean {
  return (
    REQUIRED_KEYS[role].every((key) => key in map) &&
    Object.keys(REQUIRED_KEYS).every(
      (key) => !(key in map) || (map[key] as Mapping[]).every((item) => hasRequiredKeys(item, key)),
    )
  );
}

/** The lines of a list or a map. The first begins with `lead`, and the others with `indent`. */
function blockText(block: object, lead: string, indent: string): string {
  const inner = `${indent}  `;
  let text = '';
  if (Array.isArray(block)) {
    for (const item of block) {
      const head = `${text ? indent : lead}- `;
      text += isBlock(item) ? blockText(item, head, inner) : `${head}${scalarText(item)}\n`;
    }
    return text;
  }
  for (const [key, value] of Object.entries(block)) {
    if (LOOKS_TYPED.test(key)) throw new Inexpressible();
    const head = `${scalarText(key)}:`;
    text += text ? indent : lead;
    text += isBlock(value)
      ? `${head}\n${blockText(value, inner, inner)}`
      : `${head.padEnd(KEY_COLUMNS - 1)} ${scalarText(value)}\n`;
  }
  return text;
}

function isBlock(value: unknown): value is object {
  if (Array.isArray(value)) return value.length > 0;
  return value?.constructor === Object && Object.keys(value).length > 0;
}

function scalarText(value: unknown): string {
  if (typeof value === 'string')
    return (LOOKS_TYPED.test(value) ? '!str ' : '') + (PLAIN.test(value) ? value : quoted(value));
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return String(value);
  if (Array.isArray(value)) return '[]';
  if (value?.constructor === Object) return '{}';
  throw new Inexpressible();
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[^ -~]/gu,
    (character) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`,
  );
}
