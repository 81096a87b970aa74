// The figures in a MessagePack note, without the arguments and names that make up nine tenths of it.
import { hasText } from '../base/bytes.ts';
import type { MetadataMap } from './metadata.ts';

export const KERNEL_LIST = 'amdhsa.kernels';
const SYMBOL = '.symbol';

const INTEGER = 0;
const SIGNED = 1;
const TEXT = 2;
const LIST = 3;
const MAP = 4;
const OTHER = 5;

/** For the codes from 0xc0 to 0xdf: the kind, and the bytes of its value or length, and those that follow besides. */
// biome-ignore format: one row for each family
const CODES: readonly (readonly [kind: number, size: number, bytesBeyond?: number])[] = [
  [OTHER, 0], [OTHER, 0, Number.NaN], [OTHER, 0], [OTHER, 0],
  [OTHER, 1], [OTHER, 2], [OTHER, 4],
  [OTHER, 1, 1], [OTHER, 2, 1], [OTHER, 4, 1],
  [OTHER, 0, 4], [OTHER, 0, 8],
  [INTEGER, 1], [INTEGER, 2], [INTEGER, 4], [INTEGER, 8],
  [SIGNED, 1], [SIGNED, 2], [SIGNED, 4], [SIGNED, 8],
  [OTHER, 0, 2], [OTHER, 0, 3], [OTHER, 0, 5], [OTHER, 0, 9], [OTHER, 0, 17],
  [TEXT, 1], [TEXT, 2], [TEXT, 4],
  [LIST, 2], [LIST, 4],
  [MAP, 2], [MAP, 4],
];

const utf8 = new TextDecoder();

class Skimmer {
  /** Of the item last met: its value, or how many bytes, items or pairs it has. */
  private amount = 0;
  private at = 0;
  private readonly bytes: Uint8Array;
  /** The keys that have been met, by their place in a kernel's map. All kernels of a file tend to have the same. */
  private readonly keys: string[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  document(): MetadataMap {
    const kernels: MetadataMap[] = [];
    for (let pairs = this.open(MAP); pairs > 0; pairs--) {
      if (this.text() !== KERNEL_LIST) this.skip();
      else for (let left = this.open(LIST); left > 0; left--) kernels.push(this.kernel());
    }
    if (this.at !== this.bytes.length) throw new RangeError();
    return { [KERNEL_LIST]: kernels };
  }

  private kernel(): MetadataMap {
    const figures: Record<string, unknown> = {};
    for (let place = 0, pairs = this.open(MAP); place < pairs; place++) {
      const key = this.key(place);
      const start = this.at;
      const kind = this.next();
      const count = this.amount;
      if (kind === SIGNED) throw new RangeError();
      if (kind === INTEGER) figures[key] = count;
      else if (kind === TEXT && key === SYMBOL) figures[key] = this.lastText();
      else if (kind === LIST && count === 3 && key !== '.args') figures[key] = [0, 1, 2].map(() => this.open(INTEGER));
      else {
        this.at = start;
        this.skip();
      }
    }
    return figures;
  }

  private key(place: number): string {
    const length = this.open(TEXT);
    const known = this.keys[place];
    if (known?.length !== length || !hasText(this.bytes, known, this.at - length)) this.keys[place] = this.lastText();
    return this.keys[place];
  }

  private text(): string {
    this.open(TEXT);
    return this.lastText();
  }

  private lastText(): string {
    return utf8.decode(this.bytes.subarray(this.at - this.amount, this.at));
  }

  private open(kind: number): number {
    if (this.next() !== kind) throw new RangeError();
    return this.amount;
  }

  /** The commonest codes are handled here, as this is where the time goes. */
  skip(): void {
    const { bytes } = this;
    let { at } = this;
    for (let left = 1; left > 0; left--) {
      const code = at < bytes.length ? bytes[at] : -1;
      if (code >= 0xa0 && code < 0xc0) at += code - 0x9f;
      else if (code >= 0 && code < 0x90) {
        if (code >= 0x80) left += 2 * (code - 0x80);
        at++;
      } else {
        this.at = at;
        const kind = this.next();
        at = this.at;
        if (kind === LIST || kind === MAP) left += (kind === MAP ? 2 : 1) * this.amount;
      }
    }
    this.at = at;
  }

  /** Passes over an item, or the head of a list or map, and returns its kind. */
  private next(): number {
    const { bytes } = this;
    if (!(this.at < bytes.length)) throw new RangeError();
    const code = bytes[this.at++];
    if (code >= 0xe0) return OTHER;
    if (code < 0xc0) {
      const kind = code < 0x80 ? INTEGER : code < 0x90 ? MAP : code < 0xa0 ? LIST : TEXT;
      this.amount = code & (kind === INTEGER ? 0x7f : kind === TEXT ? 0x1f : 0x0f);
      if (kind === TEXT) this.at += this.amount;
      return kind;
    }
    const row = CODES[code - 0xc0];
    const kind = row[0];
    let amount = 0;
    for (let left = row[1]; left > 0; left--) amount = amount * 256 + bytes[this.at++];
    this.amount = amount;
    if (kind === TEXT || kind === OTHER) this.at += amount + (row[2] ?? 0);
    return kind;
  }
}

/** Each kernel's symbol, whole numbers and triples of those. Undefined if the note is damaged, or of an unusual shape. */
export function skimKernels(bytes: Uint8Array): MetadataMap | undefined {
  try {
    return new Skimmer(bytes).document();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Throws unless every list and map of a document has the items that it claims. */
export function checkLengths(bytes: Uint8Array): void {
  new Skimmer(bytes).skip();
}
