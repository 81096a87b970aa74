import { readText } from '../base/bytes.ts';
import { type Note, readNotes } from '../elf/notes.ts';
import type { CodeObject } from './code-object.ts';
import type { Kernel } from './functions.ts';
import { checkLengths, KERNEL_LIST, skimKernels } from './metadata-skim.ts';
import { NT_AMD_HSA_METADATA, NT_AMDGPU_METADATA } from './note-types.ts';

/** A version is a pair of numbers, which must not be joined to another. */
const VERSION_KEY = /version$/i;

export type MetadataMap = { readonly [key: string]: unknown };

/**
 * The metadata of an object as the file has it: MessagePack from version 3 on and for PAL, YAML in version 2. The
 * parser is loaded here, because listing code never needs it. Where a linker has joined the notes of several objects,
 * their lists are joined too.
 */
export function readMetadata(object: CodeObject): Promise<MetadataMap | undefined> {
  return joinNotes(object, readNote);
}

/** As `readMetadata`, and far faster, but of each kernel it may have only the symbol and the figures. */
export function readKernelFigures(object: CodeObject): Promise<MetadataMap | undefined> {
  return joinNotes(
    object,
    async (note) => (isMessagePack(note) && skimKernels(note.contents.read())) || readNote(note),
  );
}

async function readNote(note: Note): Promise<MetadataMap | undefined> {
  const parse = await parserFor(note);
  return parse && parseNote(note, parse);
}

async function joinNotes(object: CodeObject, read: typeof readNote): Promise<MetadataMap | undefined> {
  let joined: Map<string, unknown> | undefined;
  for (const note of readNotes(object.elf)) {
    const document = await read(note);
    if (!document) continue;
    joined ??= new Map();
    for (const [key, value] of Object.entries(document)) {
      const earlier = joined.get(key);
      const isList = Array.isArray(earlier) && Array.isArray(value) && !VERSION_KEY.test(key);
      if (isList) for (const item of value) earlier.push(item);
      // A copy, as YAML may give one list under two keys.
      else joined.set(key, Array.isArray(value) ? [...value] : value);
    }
  }
  return joined && Object.fromEntries(joined);
}

/** Finds what the metadata says of each kernel. Its keys are those of the object's version. */
export function kernelMetadata(metadata: MetadataMap | undefined): (kernel: Kernel) => MetadataMap | undefined {
  const list = metadata?.[KERNEL_LIST] ?? metadata?.Kernels;
  const maps = Array.isArray(list) ? list.filter(isMap) : [];
  const bySymbol = new Map(maps.map((map) => [map['.symbol'] ?? map.Name, map]));
  return (kernel) => bySymbol.get(kernel.descriptor.symbol.name);
}

type Parser = (bytes: Uint8Array) => unknown;

function isMessagePack({ owner, type }: Note): boolean {
  return owner === 'AMDGPU' && type === NT_AMDGPU_METADATA;
}

async function parserFor(note: Note): Promise<Parser | undefined> {
  if (isMessagePack(note)) {
    const { decode } = await import('@msgpack/msgpack');
    return (bytes) => {
      // The decoder makes room for an array as soon as it reads the length.
      checkLengths(bytes);
      return decode(bytes);
    };
  }
  if (note.owner === 'AMD' && note.type === NT_AMD_HSA_METADATA) {
    const { load } = await import('js-yaml');
    return (bytes) => load(readText(bytes));
  }
  return undefined;
}

function parseNote({ contents }: Note, parse: Parser): MetadataMap {
  const bytes = contents.read();
  let document: unknown;
  try {
    document = parse(bytes);
  } catch {
    throw contents.fault('metadata note', 0, 'it does not parse; the file is damaged');
  }
  if (!isMap(document)) throw contents.fault('metadata note', 0, 'it is not a map');
  return document;
}

export function isMap(value: unknown): value is MetadataMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
