import { type Field, fieldWidth } from '../../model/bits.ts';

/** Keys of up to this many bits have a slot each. Longer ones share that many slots. */
const SLOT_BITS = 11;
/** A piece of a key: the word that it is in, its lowest bit there, its mask, and its lowest bit in the key. */
const PIECE_STRIDE = 4;

/** Results that depend only on at most 32 bits of an instruction, under those bits. */
export class Kept<Result> {
  readonly #pieces: Int32Array;
  readonly #isExact: boolean;
  readonly #keys: Int32Array;
  readonly #results: (Result | undefined)[];

  constructor(key: Field) {
    const width = fieldWidth(key);
    const pieces: number[] = [];
    for (let i = 0, place = 0; i < key.length; place += key[i + 1], i += 2)
      pieces.push(key[i] >> 5, key[i] & 31, -1 >>> (32 - key[i + 1]), place);
    this.#pieces = Int32Array.from(pieces);
    this.#isExact = width <= SLOT_BITS;
    this.#keys = new Int32Array(this.#isExact ? 0 : 1 << SLOT_BITS);
    this.#results = new Array(1 << Math.min(width, SLOT_BITS)).fill(undefined);
  }

  /** For the instruction whose first word is `code[at]`. */
  get(code: Int32Array, at: number): Result | undefined {
    const key = this.#keyOf(code, at);
    if (this.#isExact) return this.#results[key];
    const slot = sharedSlot(key);
    return this.#keys[slot] === key ? this.#results[slot] : undefined;
  }

  set(words: Int32Array, result: Result): void {
    const key = this.#keyOf(words, 0);
    const slot = this.#isExact ? key : sharedSlot(key);
    if (!this.#isExact) this.#keys[slot] = key;
    this.#results[slot] = result;
  }

  #keyOf(code: Int32Array, at: number): number {
    const pieces = this.#pieces;
    let key = 0;
    for (let i = 0; i < pieces.length; i += PIECE_STRIDE)
      key |= ((code[at + pieces[i]] >> pieces[i + 1]) & pieces[i + 2]) << pieces[i + 3];
    return key;
  }
}

const sharedSlot = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
