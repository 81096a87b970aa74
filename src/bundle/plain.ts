import { hasText, readText, readU64 } from '../base/bytes.ts';
import { MAX_ENTRY_NAME_BYTES } from '../base/limits.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type Slice, viewOf } from '../base/source.ts';

/** Starts a bundle, and the name of each section that holds one entry in a host object. */
export const BUNDLE_MAGIC = '__CLANG_OFFLOAD_BUNDLE__';
const HEADER_SIZE = BUNDLE_MAGIC.length + 8;
const ENTRY_HEADER_SIZE = 24;

/** Device code and what its container says it is for. */
export interface Image {
  /** `amdgcn-amd-amdhsa`, or the like for another device or the host. */
  readonly triple: string;
  /** `gfx90a:xnack+`; empty where the container does not say. */
  readonly processor: string;
  readonly bytes: Slice;
}

/** What a container holds, and how many bytes it takes: another may follow it. */
export interface Packed {
  readonly images: readonly Image[];
  readonly size: number;
}

export function isBundle(head: Uint8Array, offset = 0): boolean {
  return hasText(head, BUNDLE_MAGIC, offset);
}

/**
 * Reads an ID such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+`: kind, triple, environment, processor. Older compilers
 * leave the environment out, and a generic processor has dashes of its own. Undefined for the host's entry.
 */
export function imageNamed(id: string, bytes: Slice): Image | undefined {
  const [kind, ...parts] = id.split('-');
  if (kind === 'host') return undefined;
  const hasEnvironment = parts.length > 4 && !parts[3]?.startsWith('gfx');
  return { triple: parts.slice(0, 3).join('-'), processor: parts.slice(hasEnvironment ? 4 : 3).join('-'), bytes };
}

/** Reads the table of the Clang offload bundle that `bytes` start with. */
export function readBundle(bytes: Slice): Packed {
  const count = readU64(bytes.view(0, HEADER_SIZE, 'bundle header'), BUNDLE_MAGIC.length);
  if (count * ENTRY_HEADER_SIZE > bytes.size) {
    throw bytes.fault('bundle header', 0, `${count} entries do not fit; the file is cut or damaged`);
  }
  const readAhead = bytes.peek(0, 2048);
  const read = (at: number, length: number) =>
    at + length <= readAhead.length ? readAhead.subarray(at, at + length) : bytes.read(at, length, 'bundle entry');

  const images: Image[] = [];
  let at = HEADER_SIZE;
  let end = 0;
  for (let index = 0; index < count; index++) {
    const header = viewOf(read(at, ENTRY_HEADER_SIZE));
    const offset = readU64(header, 0);
    const size = readU64(header, 8);
    const idSize = readU64(header, 16);
    if (idSize === 0 || idSize > MAX_ENTRY_NAME_BYTES) {
      throw bytes.fault('bundle entry', at, `its name cannot have ${idSize} bytes`);
    }
    const id = readText(read(at + ENTRY_HEADER_SIZE, idSize));
    at += ENTRY_HEADER_SIZE + idSize;
    if (size === 0) continue;
    const image = imageNamed(id, bytes.slice(offset, size, `bundle entry ${terminalSafe(id)}`));
    if (image) images.push(image);
    end = Math.max(end, offset + size);
  }
  return { images, size: Math.max(end, at) };
}
