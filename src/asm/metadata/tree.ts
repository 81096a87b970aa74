// Metadata as a tree, with the types that LLVM gives its scalars.

type Scalar = string | number | bigint | boolean | null | { readonly float: number };
export type Node = Scalar | Node[] | Mapping;

export class Mapping extends Map<Node, Node> {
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

/** Most values, which need no BigInt. */
const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,8})$/;
const INTEGER = /^(-?)(0x[\da-f]+|0b[01]+|0o[0-7]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Keys whose value is text whatever it looks like: a kernel may well be named `true`. */
export const TEXT_KEYS: readonly Node[] = ['.name', '.symbol', '.type_name', '.language'];

/** As in LLVM, quotes do not make a number text; only the tag `!str` does. */
export function scalarOf(text: string, tag: string): Scalar {
  if (tag === '!str' || text[0] === '_' || /^\.[a-z]/.test(text)) return text;
  if (tag === '!nil') return null;
  if (tag === '' && SMALL_DECIMAL.test(text)) return Number(text);
  const [, sign, digits] = (tag !== '!float' && INTEGER.exec(text)) || [];
  if (digits) {
    const value = (sign ? -1n : 1n) * BigInt(digits.replace(/^0(?=\d)/, '0o'));
    if (value >= -(2n ** 31n) && value < 2n ** 32n) return Number(value);
    if (value >= -(2n ** 63n) && value < 2n ** 64n) return value;
  }
  if (text === 'true' || text === 'false') return text === 'true';
  return FLOAT.test(text) ? { float: Number(text) } : text;
}
