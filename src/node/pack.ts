import { type Bytes, toBytes } from '../api/bytes.ts';
import { memorySource, Slice } from '../base/source.ts';
import { CodeObject } from '../object/code-object.ts';
import { joined } from '../object/repack.ts';

export interface PackedObject {
  readonly bytes: Bytes;
  /** The number of the entry to replace. Without it, that is the one with the same target and kernel names. */
  readonly index?: number;
}

/** A bundle or host binary with rebuilt code objects in it. Throws an `InputError` where one is ambiguous or cannot fit. */
export async function pack(file: Bytes, objects: readonly PackedObject[]): Promise<Uint8Array> {
  const source = memorySource(toBytes(file));
  const replacements = objects.map(({ bytes, index }, place) => ({
    object: new CodeObject(new Slice(memorySource(toBytes(bytes), `<object ${place}>`))),
    index,
  }));
  const { repack } = await import('./repack.ts');
  return joined(new Slice(source), (await repack(source, replacements)).splices);
}
