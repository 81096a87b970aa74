// Metadata from YAML to MessagePack, with the types and the order of keys that LLVM gives it.
import { Encoder } from '@msgpack/msgpack';
import {
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';
import { MAX_METADATA_VALUES } from '../base/limits.ts';
import { REQUIRED_KEYS } from '../object/metadata-keys.ts';
import { ByteBuffer } from './section.ts';

type Scalar = string | number | bigint | boolean | null | { readonly float: number };
type Node = Scalar | Node[] | Mapping;

class Mapping extends Map<Node, Node> {
  /** Where its first key stands in the text. */
  position = 0;
}

export class MetadataFault extends Error {
  /** Counted from 0. */
  line = 0;
  /** What stands before the fault in its line. */
  before = '';
  private readonly position: number;

  constructor(message: string, position: number) {
    super(`in the metadata: ${message}`);
    this.position = position;
  }

  /** `parsed` differs from `written` only in its indentation. */
  locate(parsed: string, written: string): void {
    this.line = parsed.slice(0, this.position).split('\n').length - 1;
    const after = parsed.slice(this.position).split('\n', 1)[0];
    const whole = written.split('\n')[this.line];
    this.before = whole.slice(0, Math.max(whole.length - after.length, 0));
  }
}

/** Deeper than any `- ` that can stand before a key. */
const BRACKET_INDENT = ' '.repeat(16);
const INTEGER = /^(-?)(0x[\da-f]+|0b[01]+|0o[0-7]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Keys whose value is text whatever it looks like: a kernel may well be named `true`. */
const TEXT_KEYS: readonly Node[] = ['.name', '.symbol', '.type_name', '.language'];

/** As in LLVM, quotes do not make a number text; only the tag `!str` does. */
function scalarOf(text: string, tag: string): Scalar {
  if (tag === '!str' || text[0] === '_' || /^\.[a-z]/.test(text)) return text;
  if (tag === '!nil') return null;
  const [, sign, digits] = (tag !== '!float' && INTEGER.exec(text)) || [];
  if (digits) {
    const value = (sign ? -1n : 1n) * BigInt(digits.replace(/^0(?=\d)/, '0o'));
    if (value >= -(2n ** 31n) && value < 2n ** 32n) return Number(value);
    if (value >= -(2n ** 63n) && value < 2n ** 64n) return value;
  }
  if (text === 'true' || text === 'false') return text === 'true';
  return FLOAT.test(text) ? { float: Number(text) } : text;
}

function treeOf(yaml: string, events: readonly Event[], isHsa: boolean): Node {
  const anchors = new Map<string, Node>();
  let next = 1;
  const positionAt = (index: number): number =>
    Math.max((events[index] as ScalarEvent | undefined)?.valueStart ?? 0, 0);

  function read(role: Node | undefined): Node {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return null;
    const anchor = event.anchorStart < 0 ? '' : yaml.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      if (anchors.has(anchor)) return anchors.get(anchor) as Node;
      throw new MetadataFault(`there is no anchor ${anchor}`, event.anchorStart);
    }
    const node =
      event.type === EVENT_ID.SCALAR
        ? readScalar(event, role)
        : event.type === EVENT_ID.MAPPING
          ? readMapping()
          : readList();
    if (anchor) anchors.set(anchor, node);
    return node;
  }

  function readScalar(event: ScalarEvent, role: Node | undefined): Node {
    const text = getScalarValue(yaml, event);
    if (isHsa && TEXT_KEYS.includes(role ?? null)) return text;
    if (text === '' && event.style === SCALAR_STYLE.PLAIN && event.tagStart < 0) return [];
    // PAL registers are written with their names: `0x2c0a (SPI_SHADER_PGM_RSRC1_PS)`.
    const bare = role === undefined && !isHsa ? text.replace(/^(0x[\da-f]+|\d+) \(\w+\)$/i, '$1') : text;
    return scalarOf(bare, event.tagStart < 0 ? '' : yaml.slice(event.tagStart, event.tagEnd));
  }

  function readList(): Node {
    const list: Node[] = [];
    while (events[next].type !== EVENT_ID.POP) list.push(read(null));
    next++;
    return list;
  }

  function readMapping(): Node {
    const mapping = new Mapping();
    mapping.position = positionAt(next);
    while (events[next].type !== EVENT_ID.POP) {
      const position = positionAt(next);
      const key = read(undefined);
      if (mapping.has(key)) throw new MetadataFault(`${key} is given twice`, position);
      mapping.set(key, read(key));
    }
    next++;
    return mapping;
  }
  return read(null);
}

function verify(node: Node, role: string, position: number): void {
  if (!(node instanceof Mapping)) throw new MetadataFault(`expected a map${role && ` in ${role}`}`, position);
  const missing = REQUIRED_KEYS[role].filter((key) => !node.has(key));
  if (missing.length) throw new MetadataFault(`this lacks ${missing.join(', ')}`, node.position);
  const key = role === '' ? 'amdhsa.kernels' : '.args';
  const list = role === key ? [] : (node.get(key) ?? []);
  if (!Array.isArray(list)) throw new MetadataFault(`${key} must be a list`, node.position);
  for (const item of list) verify(item, key, node.position);
}

/** Numbers come before text. */
function byKey([a]: [Node, Node], [b]: [Node, Node]): number {
  return Number(typeof a === 'string') - Number(typeof b === 'string') || ((a as string) < (b as string) ? -1 : 1);
}

/** The library takes no keys that are numbers, which PAL has, so it is given the scalars one by one. */
function pack(root: Node): Uint8Array {
  const output = new ByteBuffer();
  const encoder = new Encoder({ useBigInt64: true });
  const floats = new Encoder({ forceFloat32: true, forceIntegerToFloat: true });
  const doubles = new Encoder({ forceIntegerToFloat: true });
  let values = 0;

  function writeCount(count: number, short: number, long: number): void {
    const size = count < 16 ? 0 : count < 2 ** 16 ? 2 : 4;
    output.appendInteger(size ? long + (size >> 2) : short + count, 1);
    for (let i = size - 1; i >= 0; i--) output.appendInteger(count >> (8 * i), 1);
  }

  function write(node: Node): void {
    if (++values > MAX_METADATA_VALUES) throw new MetadataFault(`there are more than ${MAX_METADATA_VALUES} values`, 0);
    if (node instanceof Mapping) {
      writeCount(node.size, 0x80, 0xde);
      for (const entry of [...node].sort(byKey)) entry.forEach(write);
    } else if (Array.isArray(node)) {
      writeCount(node.length, 0x90, 0xdc);
      node.forEach(write);
    } else if (typeof node === 'object' && node) {
      const fitsSingle = Math.abs(node.float) >= 2 ** -126 && Number.isFinite(Math.fround(node.float));
      output.append((fitsSingle ? floats : doubles).encodeSharedRef(node.float));
    } else {
      output.append(encoder.encodeSharedRef(node));
    }
  }
  write(root);
  return output.contents();
}

/** LLVM also takes tabs as indentation, an indented `...`, and any indentation inside brackets. No line is moved. */
function withStrictIndentation(yaml: string): string {
  let depth = 0;
  let outer = '';
  return yaml.replace(/^([ \t]*)(.*)$/gm, (_, blanks: string, rest: string) => {
    const inBrackets = depth > 0;
    if (!inBrackets) outer = ' '.repeat(blanks.length);
    for (const [token] of rest.matchAll(/"(?:\\.|[^"\\])*"|'[^']*'|#.*|[[\]{}]/g)) {
      if ('[{'.includes(token)) depth++;
      else if (']}'.includes(token)) depth = Math.max(depth - 1, 0);
    }
    return rest.trim() === '...' ? rest : outer + (inBrackets ? BRACKET_INDENT : '') + rest;
  });
}

function packYaml(yaml: string, isHsa: boolean): Uint8Array {
  const root = treeOf(yaml, parseEvents(yaml, {}), isHsa);
  if (isHsa) verify(root, '', 0);
  return pack(root);
}

export function packMetadata(yaml: string, isHsa: boolean): Uint8Array {
  for (let text = yaml; ; text = withStrictIndentation(yaml)) {
    try {
      return packYaml(text, isHsa);
    } catch (error) {
      if (error instanceof YAMLException && text === yaml && withStrictIndentation(yaml) !== yaml) continue;
      const fault = error instanceof YAMLException ? new MetadataFault(error.reason, error.mark?.position ?? 0) : error;
      if (fault instanceof MetadataFault) fault.locate(text, yaml);
      throw fault;
    }
  }
}
