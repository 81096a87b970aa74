import { hex } from '../base/hex.ts';
import { type ByteSource, Slice } from '../base/source.ts';
import type { CompressedBundle, CompressionMethod } from './compressed.ts';

/** Unpacks `stream`, which should give `size` bytes, and allocates no more than that. It may throw anything. */
export type Decompress = (stream: Uint8Array, size: number) => Uint8Array;

/** Each loads its decompressor. It is called only for a file that needs it, and at most once for that file. */
export type Decompressors = Readonly<Record<CompressionMethod, () => Promise<Decompress>>>;

/**
 * Presents the compressed bundles of one file as sources. Only the one read last is held in memory, and another is
 * unpacked again when it is read.
 */
export class Unpacker {
  readonly #decompressors: Decompressors;
  readonly #loaded: Partial<Record<CompressionMethod, Decompress>> = {};
  #held: { readonly bundle: CompressedBundle; readonly content: Uint8Array } | undefined;

  constructor(decompressors: Decompressors) {
    this.#decompressors = decompressors;
  }

  async open(bundle: CompressedBundle): Promise<Slice> {
    const decompress = this.#loaded[bundle.method] ?? (await this.#decompressors[bundle.method]());
    this.#loaded[bundle.method] = decompress;
    const source: ByteSource = {
      name: `${bundle.bytes.name} (unpacked from offset ${hex(bundle.bytes.start)})`,
      size: bundle.contentSize,
      // A copy, so that whoever keeps a few bytes does not keep the whole bundle.
      read: (offset, length) => new Uint8Array(this.#contentOf(bundle, decompress).subarray(offset, offset + length)),
    };
    return new Slice(source);
  }

  #contentOf(bundle: CompressedBundle, decompress: Decompress): Uint8Array {
    if (this.#held?.bundle !== bundle) {
      this.#held = undefined;
      this.#held = { bundle, content: unpack(bundle, decompress) };
    }
    return this.#held.content;
  }
}

function unpack({ method, stream, contentSize }: CompressedBundle, decompress: Decompress): Uint8Array {
  const packed = stream.read();
  let content: Uint8Array;
  try {
    content = decompress(packed, contentSize);
  } catch {
    throw stream.fault(`${method} stream`, 0, 'it does not unpack; the file is cut or damaged');
  }
  if (content.length !== contentSize) {
    throw stream.fault(`${method} stream`, 0, `it unpacks to ${content.length} bytes, not ${contentSize}`);
  }
  return content;
}
