import { MAX_CONTAINER_DEPTH } from '../base/limits.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type Slice, viewOf } from '../base/source.ts';
import { type CompressedBundle, isCompressedBundle, readCompressedBundle } from '../bundle/compressed.ts';
import { isOffloadBinary, readOffloadBinary } from '../bundle/offload-binary.ts';
import { BUNDLE_MAGIC, type Image, imageNamed, isBundle, readBundle } from '../bundle/plain.ts';
import { EM_AMDGPU, ET_REL } from '../elf/constants.ts';
import { ElfFile, isElf, isLittleEndianElf64 } from '../elf/elf-file.ts';
import { isArchive, type Part, readArchive } from '../host/archive.ts';
import { isCoff, readCoffSections } from '../host/coff.ts';
import type { Holder, Origin } from './entry.ts';

/** Enough to tell every format. */
export const HEAD_SIZE = 32;

/** Sections that hold one container after another. Windows linkers keep eight bytes of a name. */
const CONTAINER_SECTIONS = ['.hip_fatbin', '.llvm.offloading'].flatMap((name) => [name, name.slice(0, 8)]);

export interface Place extends Origin {
  /** How many containers lie around it. */
  readonly depth: number;
}

export type Finding = { readonly place: Place } & ({ readonly image: Image } | { readonly packed: CompressedBundle });

export function isContainer(head: Uint8Array): boolean {
  return isElf(head) || isArchive(head) || isCoff(head) || startsSequence(head);
}

/** The device images and compressed bundles in a file, in file order. Only headers are read. */
export function* searchContainer(bytes: Slice, outer: Place): Generator<Finding> {
  if (outer.depth >= MAX_CONTAINER_DEPTH) throw bytes.fault('container', 0, 'containers are nested too deeply');
  const place = { ...outer, depth: outer.depth + 1 };
  const head = bytes.peek(0, HEAD_SIZE);
  if (startsSequence(head)) {
    yield* searchSequence(bytes, place);
  } else if (isArchive(head)) {
    for (const member of readArchive(bytes)) {
      yield* searchContainer(member.bytes, { ...place, member: terminalSafe(member.name) });
    }
  } else if (isCoff(head)) {
    yield* searchSections(readCoffSections(bytes, holdsDeviceCode), place);
  } else if (isElf(head) && (place.member === undefined || isLittleEndianElf64(head))) {
    yield* searchElf(new ElfFile(bytes), place);
  }
}

function startsSequence(head: Uint8Array): boolean {
  return isBundle(head) || isCompressedBundle(head) || isOffloadBinary(head);
}

function holdsDeviceCode(sectionName: string): boolean {
  return CONTAINER_SECTIONS.includes(sectionName) || sectionName.startsWith(BUNDLE_MAGIC);
}

function* searchElf(elf: ElfFile, place: Place): Generator<Finding> {
  if (elf.machine === EM_AMDGPU) {
    const { bytes } = elf;
    yield {
      place: within(place, { kind: 'bare', bytes, area: bytes }),
      image: { triple: 'amdgcn', processor: '', bytes },
    };
  } else {
    const sections = elf.sections.filter(({ name }) => holdsDeviceCode(name));
    const movable = elf.type === ET_REL && place.member === undefined;
    yield* searchSections(
      sections.map((section) => ({
        name: section.name,
        bytes: elf.contents(section),
        headerOffset: movable ? elf.headerOffset(section) : undefined,
      })),
      place,
    );
  }
}

function* searchSections(sections: readonly (Part & Pick<Holder, 'headerOffset'>)[], place: Place): Generator<Finding> {
  for (const { name, bytes, headerOffset } of sections) {
    if (name.startsWith(BUNDLE_MAGIC)) {
      const image = imageNamed(name.slice(BUNDLE_MAGIC.length), bytes);
      if (image && bytes.size > 0)
        yield { place: within(place, { kind: 'bare', bytes, area: bytes, headerOffset }), image };
    } else {
      yield* searchSequence(bytes, place, headerOffset);
    }
  }
}

/** A linker joins the containers of its inputs, with zeros between them. */
function* searchSequence(bytes: Slice, place: Place, headerOffset?: number): Generator<Finding> {
  for (let at = skipZeros(bytes, 0); at < bytes.size; at = skipZeros(bytes, at)) {
    const rest = bytes.slice(at, bytes.size - at, 'bundle');
    const head = rest.peek(0, HEAD_SIZE);
    if (isCompressedBundle(head)) {
      const packed = readCompressedBundle(rest);
      yield { place: within(place, { kind: 'compressed', bytes: packed.bytes, area: bytes, headerOffset }), packed };
      at += packed.bytes.size;
    } else {
      if (!startsSequence(head)) throw rest.fault('bundle', 0, 'its magic number is missing; the file is damaged');
      const { images, size } = isBundle(head) ? readBundle(rest) : readOffloadBinary(rest);
      const kind = isBundle(head) ? 'bundle' : 'offload';
      const inner = within(place, { kind, bytes: rest.slice(0, size, 'bundle'), area: bytes, headerOffset });
      for (const image of images) yield { place: inner, image };
      at += size;
    }
  }
}

function within(place: Place, holder: Holder): Place {
  return { ...place, holder: { ...holder, parent: place.holder } };
}

export function skipZeros(bytes: Slice, from: number): number {
  for (let start = from; start < bytes.size; start += 4096) {
    const chunk = bytes.peek(start, 4096);
    const words = viewOf(chunk);
    let at = 0;
    // Whole words first: a large library has hundreds of gaps, and this runs before any code is optimised.
    while (at + 4 <= chunk.length && words.getUint32(at) === 0) at += 4;
    for (; at < chunk.length; at++) if (chunk[at] !== 0) return start + at;
  }
  return bytes.size;
}
