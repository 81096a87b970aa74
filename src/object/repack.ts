// A file with other code objects in it. Whatever a host binary points at stays where it is.

import { alignUp, allocate, writeU64 } from '../base/bytes.ts';
import { InputError } from '../base/errors.ts';
import { hex } from '../base/hex.ts';
import { type ByteSource, Slice, viewOf } from '../base/source.ts';
import { type CompressionMethod, readCompressedBundle, rewriteCompressedBundle } from '../bundle/compressed.ts';
import { rewriteOffloadBinary } from '../bundle/offload-binary.ts';
import { type Change, MAX_ALIGNMENT, rewriteBundle } from '../bundle/plain.ts';
import { skipZeros } from './containers.ts';
import type { Holder } from './entry.ts';
import { type Match, someOf } from './match-entries.ts';

const CHUNK_BYTES = 1 << 22;
/** Where a section header has the offset and the size of its section. */
const SECTION_PLACE = 24;

export interface Packers {
  /** The content compressed, again and again with more effort. */
  compress(method: CompressionMethod, content: Uint8Array): AsyncIterable<Uint8Array>;
  md5(content: Uint8Array): Uint8Array;
}

/** `bytes` take the place of `length` bytes from `start` on. */
export interface Splice {
  readonly start: number;
  readonly length: number;
  readonly bytes: Uint8Array;
}

/** A holder with something new inside: images, or the holders in its unpacked content. */
interface Job {
  readonly holder: Holder;
  readonly changes: Change[];
  readonly inner: Job[];
  readonly entries: number[];
}

/** All that must change in the file. Throws an `InputError` if something cannot fit. */
export function planRepack(file: ByteSource, matches: readonly Match[], packers: Packers): Promise<Splice[]> {
  const jobs = new Map<Holder, Job>();
  const outermost: Job[] = [];
  function jobFor(holder: Holder, entry: number): Job {
    const siblings = holder.parent ? jobFor(holder.parent, entry).inner : outermost;
    const job = jobs.get(holder) ?? { holder, changes: [], inner: [], entries: [] };
    if (!jobs.has(holder)) siblings.push(job);
    jobs.set(holder, job);
    job.entries.push(entry);
    return job;
  }
  for (const { entry, object } of matches) {
    const holder = entry.origin.holder as Holder;
    if (holder.kind === 'bare' && !holder.parent && holder.bytes.size === file.size) {
      throw new InputError(`${file.name}: this is a single code object, and no bundle or host binary`);
    }
    jobFor(holder, entry.index).changes.push({ old: entry.bytes, bytes: object.elf.bytes.read() });
  }
  return splicesFor(file, outermost, packers);
}

async function splicesFor(source: ByteSource, jobs: readonly Job[], packers: Packers): Promise<Splice[]> {
  let splices: Splice[] = [];
  let fileEnd = source.size;
  for (const job of jobs.toSorted((a, b) => a.holder.bytes.start - b.holder.bytes.start)) {
    const { bytes: old, area, headerOffset } = job.holder;
    const room = area.start + skipZeros(area, old.start + old.size - area.start) - old.start;
    const isLast = old.start + room === area.start + area.size;
    const isWhole = area.size === source.size;
    const bytes = await smallEnough(
      job,
      isWhole || (isLast && headerOffset !== undefined) ? Number.POSITIVE_INFINITY : room,
      packers,
      source.name,
    );
    const { start } = old;

    if (isWhole && isLast && room === old.size) {
      splices.push({ start, length: room, bytes });
    } else if (bytes.length <= room) {
      splices.push({
        start,
        length: Math.max(old.size, bytes.length),
        bytes: padded(bytes, Math.max(old.size, bytes.length)),
      });
    } else if (isWhole) {
      splices.push({ start, length: room, bytes: padded(bytes, room + alignUp(bytes.length - room, MAX_ALIGNMENT)) });
    } else {
      // A section of a relocatable file has no address yet: it moves to the end, with what has changed in it so far.
      const inside = splices.filter((splice) => splice.start >= area.start && splice.start < start);
      const moved = joined(area, [...inside, { start, length: room, bytes }]);
      const place = new Uint8Array(16);
      const offset = alignUp(fileEnd, MAX_ALIGNMENT);
      writeU64(viewOf(place), 0, offset);
      writeU64(viewOf(place), 8, moved.length);
      splices = [
        ...splices.filter((splice) => !inside.includes(splice)),
        { start: area.start, length: area.size, bytes: allocate(area.size) },
        { start: (headerOffset as number) + SECTION_PLACE, length: place.length, bytes: place },
        { start: source.size, length: 0, bytes: allocate(offset - fileEnd) },
        { start: source.size, length: 0, bytes: moved },
      ];
      fileEnd = offset + moved.length;
    }
  }
  return splices.sort((a, b) => a.start - b.start);
}

async function smallEnough(job: Job, room: number, packers: Packers, file: string): Promise<Uint8Array> {
  let least = Number.POSITIVE_INFINITY;
  for await (const bytes of versionsOf(job, packers)) {
    if (bytes.length <= room) return bytes;
    least = Math.min(least, bytes.length);
  }
  const what = job.holder.kind === 'bare' ? 'it' : 'its bundle';
  throw new InputError(
    `${file}: the new entry ${someOf(job.entries)} does not fit: ${what} would take ${least} bytes, and there is room for ${room} at offset ${hex(job.holder.bytes.start)}`,
  );
}

/** The holder with its new contents, in ever smaller forms. */
async function* versionsOf({ holder, changes, inner }: Job, packers: Packers): AsyncGenerator<Uint8Array> {
  const { kind, bytes } = holder;
  if (kind === 'bare') {
    yield changes[0].bytes;
  } else if (kind === 'offload') {
    yield rewriteOffloadBinary(bytes, changes[0]);
  } else if (kind === 'bundle') {
    yield rewriteBundle(bytes, changes, false);
    yield rewriteBundle(bytes, changes, true);
  } else {
    const unpacked = inner[0].holder.bytes.source;
    const content = joined(new Slice(unpacked), await splicesFor(unpacked, inner, packers));
    const digest = packers.md5(content);
    for await (const stream of packers.compress(readCompressedBundle(bytes).method, content)) {
      yield rewriteCompressedBundle(bytes, stream, content.length, digest);
    }
  }
}

function padded(bytes: Uint8Array, length: number): Uint8Array {
  const result = allocate(length);
  result.set(bytes);
  return result;
}

/** A range of a source with the splices in it, which are in order and count from the start of the source. */
export function* splicedPieces(range: Slice, splices: readonly Splice[]): Generator<Uint8Array> {
  let at = 0;
  for (const { start, length, bytes } of [
    ...splices,
    { start: range.start + range.size, length: 0, bytes: new Uint8Array() },
  ]) {
    for (const end = start - range.start; at < end; at += Math.min(CHUNK_BYTES, end - at))
      yield range.read(at, Math.min(CHUNK_BYTES, end - at));
    if (bytes.length > 0) yield bytes;
    at += length;
  }
}

export function joined(range: Slice, splices: readonly Splice[]): Uint8Array {
  const result = allocate(splices.reduce((size, { length, bytes }) => size + bytes.length - length, range.size));
  let at = 0;
  for (const piece of splicedPieces(range, splices)) {
    result.set(piece, at);
    at += piece.length;
  }
  return result;
}
