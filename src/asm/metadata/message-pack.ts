import { Encoder } from '@msgpack/msgpack';
import { MAX_METADATA_VALUES } from '../../base/limits.ts';
import { ByteBuffer } from '../byte-buffer.ts';
import { Mapping, MetadataFault, type Node } from './tree.ts';

/** Numbers come before text. */
function byKey(a: Node, b: Node): number {
  return Number(typeof a === 'string') - Number(typeof b === 'string') || ((a as string) < (b as string) ? -1 : 1);
}

/** The library takes no keys that are numbers, which PAL has, so it is given the scalars one by one. */
export function pack(root: Node): Uint8Array {
  const output = new ByteBuffer();
  const encoder = new Encoder({ useBigInt64: true });
  const floats = new Encoder({ forceFloat32: true, forceIntegerToFloat: true });
  const doubles = new Encoder({ forceIntegerToFloat: true });
  const packed = new Map<Node, Uint8Array>();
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
      for (const key of [...node.keys()].sort(byKey)) {
        write(key);
        write(node.get(key) as Node);
      }
    } else if (Array.isArray(node)) {
      writeCount(node.length, 0x90, 0xdc);
      node.forEach(write);
    } else if (typeof node === 'object' && node) {
      const fitsSingle = Math.abs(node.float) >= 2 ** -126 && Number.isFinite(Math.fround(node.float));
      output.append((fitsSingle ? floats : doubles).encodeSharedRef(node.float));
    } else {
      if (!packed.has(node)) packed.set(node, encoder.encode(node));
      output.append(packed.get(node) as Uint8Array);
    }
  }
  write(root);
  return output.contents();
}
