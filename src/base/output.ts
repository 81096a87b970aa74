import { viewOf } from './source.ts';

/** Takes finished bytes. They are overwritten as soon as it returns. */
export type Sink = (bytes: Uint8Array) => void;

/** Small enough to stay in a core's cache, large enough that system calls do not show in a profile. */
const BUFFER_BYTES = 1 << 17;

const DIGIT_ZERO = 48;

const utf8 = new TextEncoder();

export function utf8Bytes(text: string): Uint8Array {
  return utf8.encode(text);
}

/** One reused buffer in front of a sink. Hot loops `reserve` room, write through `view` and move `position`. */
export class Output {
  readonly bytes: Uint8Array = new Uint8Array(BUFFER_BYTES);
  readonly view: DataView = viewOf(this.bytes);
  position = 0;
  /** While this stays the same, what was written is still in `bytes`. */
  flushes = 0;
  readonly #sink: Sink;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  reserve(length: number): void {
    if (this.position + length > BUFFER_BYTES) this.flush();
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.position++] = value;
  }

  text(text: string): void {
    for (let rest = text; ; this.flush()) {
      const { read, written } = utf8.encodeInto(rest, this.bytes.subarray(this.position));
      this.position += written;
      if (read === rest.length) return;
      rest = rest.slice(read);
    }
  }

  /** For short text of our own, on which `text` would spend most of its time calling the encoder. */
  ascii(text: string): void {
    this.reserve(text.length);
    const { bytes, position } = this;
    for (let i = 0; i < text.length; i++) bytes[position + i] = text.charCodeAt(i);
    this.position += text.length;
  }

  /** A whole number that is not negative. */
  decimal(value: number): void {
    if (value > 0x7fffffff) {
      this.ascii(String(value));
      return;
    }
    let digits = 1;
    for (let power = 10; power <= value; power *= 10) digits++;
    this.reserve(digits);
    const { bytes, position } = this;
    for (let index = digits - 1, rest = value | 0; index >= 0; index--, rest = (rest / 10) | 0) {
      bytes[position + index] = DIGIT_ZERO + (rest % 10);
    }
    this.position += digits;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    if (bytes.length > BUFFER_BYTES) {
      this.#sink(bytes);
      return;
    }
    this.bytes.set(bytes, this.position);
    this.position += bytes.length;
  }

  flush(): void {
    const length = this.position;
    this.position = 0;
    this.flushes++;
    if (length > 0) this.#sink(this.bytes.subarray(0, length));
  }
}
