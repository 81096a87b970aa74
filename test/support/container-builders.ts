import { deflateSync, inflateSync } from 'node:zlib';
import { loadZstdLibrary } from '../../src/api/zstd.ts';
import type { Decompressors } from '../../src/bundle/unpacker.ts';
import { join, Layout, padded, u8, u16, u32, u64, zeros } from './binary.ts';
import { buildElf } from './elf-builder.ts';

const zstd = await loadZstdLibrary();

/** Contents by name, in order. */
export type Named = Readonly<Record<string, Uint8Array>>;

export const decompressors: Decompressors = {
  zlib: async () => (stream, size) => inflateSync(stream, { maxOutputLength: size }),
  zstd: async () => (stream, size) => zstd.decompress(stream, { defaultHeapSize: size }),
};

export const BITCODE = join('BC', u8(0xc0, 0xde), zeros(12));
export const SPIRV = join(u32(0x07230203), zeros(12));

export function hipId(target: string): string {
  return `hipv4-amdgcn-amd-amdhsa--${target}`;
}

/** A bundle with an empty host entry first, as Clang writes it. */
export function buildBundle(entries: Named): Uint8Array {
  const all = Object.entries({ 'host-x86_64-unknown-linux-gnu-': zeros(0), ...entries });
  const body = new Layout(all.reduce((size, [id]) => size + 24 + id.length, 32));
  const table = all.map(([id, bytes]) => join(u64(body.add(bytes), bytes.length, id.length), id));
  return join('__CLANG_OFFLOAD_BUNDLE__', u64(all.length), ...table, body.bytes);
}

export function compressBundle(bundle: Uint8Array, version: 1 | 2 | 3, method: 'zlib' | 'zstd'): Uint8Array {
  const stream = method === 'zlib' ? deflateSync(bundle) : zstd.compress(bundle);
  const sizes = {
    1: u32(bundle.length),
    2: u32(24 + stream.length, bundle.length),
    3: u64(32 + stream.length, bundle.length),
  };
  return join('CCOB', u16(version, method === 'zlib' ? 0 : 1), sizes[version], zeros(8), stream);
}

export function buildOffloadBinary(strings: Readonly<Record<string, string>>, image: Uint8Array): Uint8Array {
  const pairs = Object.entries(strings);
  const bodyAt = 72 + 16 * pairs.length;
  const body = new Layout(bodyAt);
  const table = pairs.flat().map((text) => body.add(`${text}\0`, 8));
  const entry = join(u16(1, 4), u32(0), u64(72, pairs.length, body.add(image, 8), image.length));
  return join(u32(0xad10ff10, 1), u64(bodyAt + body.bytes.length, 32, 40), entry, u64(...table), body.bytes);
}

export function buildHostElf(sections: Named): Uint8Array {
  return buildElf({ machine: 62, sections: Object.entries(sections).map(([name, data]) => ({ name, data })) });
}

export function buildCoff(format: 'object' | 'bigobj' | 'image', sections: Named): Uint8Array {
  const all = Object.entries(sections);
  const isImage = format === 'image';
  const header = (symbolsAt: number) => {
    if (format === 'bigobj') return join(u16(0, 0xffff, 2, 0x8664), zeros(36), u32(all.length, symbolsAt, 0));
    const coff = join(u16(0x8664, all.length), u32(0, symbolsAt, 0), u16(isImage ? 240 : 0, 0));
    return isImage ? join(padded('MZ', 60), u32(64), 'PE\0\0', coff, zeros(240)) : coff;
  };
  const body = new Layout(header(0).length + 40 * all.length);
  const strings = new Layout(4);
  const table = all.map(([name, data]) => {
    const field = isImage || name.length <= 8 ? name.slice(0, 8) : `/${strings.add(`${name}\0`)}`;
    const stored = isImage ? padded(data, 512) : data;
    return join(padded(field, 8), u32(isImage ? data.length : 0, 0, stored.length, body.add(stored)), zeros(16));
  });
  return join(header(body.add(join(u32(4 + strings.bytes.length), strings.bytes))), ...table, body.bytes);
}

export function buildArchive(format: 'gnu' | 'bsd', members: Named): Uint8Array {
  const member = (name: string, data: Uint8Array) =>
    join(name.padEnd(48), String(data.length).padEnd(10), '`\n', data, data.length % 2 ? '\n' : '');
  if (format === 'bsd') {
    const all = Object.entries({ '__.SYMDEF': zeros(8), ...members });
    return join('!<arch>\n', ...all.map(([name, data]) => member(`#1/${name.length}`, join(name, data))));
  }
  const longNames = new Layout(0);
  const all = Object.entries(members).map(([name, data]) =>
    member(name.length < 16 ? `${name}/` : `/${longNames.add(`${name}/\n`)}`, data),
  );
  return join('!<arch>\n', member('/', zeros(4)), member('//', longNames.bytes), ...all);
}
