import { alignUp, allocate, hasText, readText, readU64, writeU64 } from '../base/bytes.ts';
import { MAX_ENTRY_NAME_BYTES } from '../base/limits.ts';
import { OverlapGuard } from '../base/overlap.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type Slice, viewOf } from '../base/source.ts';

/** Starts a bundle, and the name of each section that holds one entry in a host object. */
export const BUNDLE_MAGIC = '__CLANG_OFFLOAD_BUNDLE__';
const HEADER_SIZE = BUNDLE_MAGIC.length + 8;
const ENTRY_HEADER_SIZE = 24;
/** What HIP aligns bundles and their entries to. */
export const MAX_ALIGNMENT = 4096;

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

/** New bytes for an image. */
export interface Change {
  readonly old: Slice;
  readonly bytes: Uint8Array;
}

/** An entry in a bundle's table, which is `at` this offset. */
interface Row {
  readonly id: string;
  readonly at: number;
  readonly offset: number;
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
function readTable(bytes: Slice): { rows: Row[]; size: number } {
  const count = readU64(bytes.view(0, HEADER_SIZE, 'bundle header'), BUNDLE_MAGIC.length);
  if (count * ENTRY_HEADER_SIZE > bytes.size) {
    throw bytes.fault('bundle header', 0, `${count} entries do not fit; the file is cut or damaged`);
  }
  const readAhead = bytes.peek(0, 2048);
  const read = (at: number, length: number): Uint8Array =>
    at + length <= readAhead.length ? readAhead.subarray(at, at + length) : bytes.read(at, length, 'bundle entry');

  const rows: Row[] = [];
  let at = HEADER_SIZE;
  for (let index = 0; index < count; index++) {
    const header = viewOf(read(at, ENTRY_HEADER_SIZE));
    const offset = readU64(header, 0);
    const size = readU64(header, 8);
    const idSize = readU64(header, 16);
    if (idSize === 0 || idSize > MAX_ENTRY_NAME_BYTES) {
      throw bytes.fault('bundle entry', at, `its name cannot have ${idSize} bytes`);
    }
    const id = readText(read(at + ENTRY_HEADER_SIZE, idSize));
    rows.push({ id, at, offset, size });
    at += ENTRY_HEADER_SIZE + idSize;
  }
  return { rows, size: at };
}

function contentOf(bytes: Slice, { id, offset, size }: Row): Slice {
  return bytes.slice(offset, size, `bundle entry ${terminalSafe(id)}`);
}

export function readBundle(bytes: Slice): Packed {
  const table = readTable(bytes);
  const rows = table.rows.filter(({ size }) => size > 0);
  const images = rows.flatMap((row) => imageNamed(row.id, contentOf(bytes, row)) ?? []);
  const size = rows.reduce((end, row) => Math.max(end, row.offset + row.size), table.size);
  const overlap = new OverlapGuard(bytes.slice(0, size, 'bundle'), 'bundle entries');
  for (const row of rows) overlap.add(row.size);
  return { images, size };
}

/**
 * The bundle with other contents for some entries, each given with its old ones. Entries keep their alignment and,
 * unless the result is to be `compact`, their offsets where those before them leave room.
 */
export function rewriteBundle(bytes: Slice, changes: readonly Change[], compact: boolean): Uint8Array {
  const table = readTable(bytes);
  const rows = table.rows.toSorted((a, b) => a.offset - b.offset);
  const offsetBits = rows.reduce((bits, { offset, size }) => (size > 0 ? bits | offset : bits), MAX_ALIGNMENT);
  const alignment = offsetBits & -offsetBits;
  let end = table.size;
  const placed = rows.map((row) => {
    const change = changes.find(({ old }) => old.start === bytes.start + row.offset && old.size === row.size);
    const content = change?.bytes ?? (row.size > 0 ? contentOf(bytes, row).read() : new Uint8Array());
    const offset = Math.max(alignUp(end, alignment), compact ? 0 : row.offset);
    if (content.length > 0) end = offset + content.length;
    return { row, content, offset };
  });

  const result = allocate(end);
  const view = viewOf(result);
  result.set(bytes.read(0, table.size));
  for (const { row, content, offset } of placed) {
    writeU64(view, row.at, content.length > 0 ? offset : Math.min(row.offset, end));
    writeU64(view, row.at + 8, content.length);
    if (content.length > 0) result.set(content, offset);
  }
  return result;
}
