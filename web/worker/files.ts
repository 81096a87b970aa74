// The open files, and the tables of their kernels.
import { type KernelRow, kernelRowMaker } from '../../src/analysis/kernels/rows.ts';
import { loadZlib } from '../../src/api/zlib.ts';
import { loadZstd } from '../../src/api/zstd.ts';
import { assembleProgram } from '../../src/asm/assemble-program.ts';
import type { Assembly, Diagnostic } from '../../src/asm/types.ts';
import { InputError } from '../../src/base/errors.ts';
import { type ByteSource, memorySource, Slice } from '../../src/base/source.ts';
import { demangle } from '../../src/demangle/demangle.ts';
import type { CodeObject } from '../../src/object/code-object.ts';
import { HEAD_SIZE, isContainer } from '../../src/object/containers.ts';
import type { Entry } from '../../src/object/entry.ts';
import { findEntries } from '../../src/object/find-entries.ts';
import { isKernel } from '../../src/object/functions.ts';
import { readMetadata } from '../../src/object/metadata.ts';
import { messageOf } from './errors.ts';
import { type FileOrigin, sourceOf } from './sources.ts';

/** What a file is open for: the kernel view, or a side of the diff. */
export type Slot = 'main' | 'before' | 'after';

/** Which function of the main file: the number of its code object, and its own number in that. */
export interface FunctionPlace {
  readonly object: number;
  readonly index: number;
}

export interface FunctionRow extends FunctionPlace {
  readonly name: string;
  readonly demangled: string;
  readonly codeSize: number;
  /** Undefined for a function that kernels call. */
  readonly kernel: KernelRow | undefined;
}

/** One step of a long job. `done` runs from 0 to 1. A problem spoils only this step. */
export interface Step<Item> {
  readonly items: readonly Item[];
  readonly done: number;
  readonly problem?: string;
}

const files = new Map<Slot, Entry[]>();

/** What made the entries that came from source. */
export const assemblies = new WeakMap<Entry, Assembly>();

const ASSEMBLY_NAME = /\.(s|asm|amdgcn)$/i;

/** Source becomes a code object, and any other file stays as it is. */
function assembled(source: ByteSource): { source: ByteSource; assembly?: Assembly } {
  const { name } = source;
  const file = new Slice(source);
  if (!ASSEMBLY_NAME.test(name) || isContainer(file.peek(0, HEAD_SIZE))) return { source };
  const assembly = assembleProgram({ name, bytes: file.read() }, { map: true });
  const { bytes, diagnostics } = assembly;
  if (bytes) return { source: memorySource(bytes, name), assembly };
  const { line, column, message } = diagnostics.find(({ severity }) => severity === 'error') as Diagnostic;
  throw new InputError(`${name}:${line}:${column}: ${message}`);
}

/** Gives the target of each entry as it is found. Damage after the first entry leaves those before it usable. */
export async function* openFile(slot: Slot, origin: FileOrigin): AsyncGenerator<Step<string>> {
  const entries: Entry[] = [];
  files.set(slot, entries);
  try {
    const { source, assembly } = assembled(sourceOf(origin));
    for await (const entry of findEntries(source, { decompressors: { zlib: loadZlib, zstd: loadZstd } })) {
      if (assembly) assemblies.set(entry, assembly);
      entries.push(entry);
      yield { items: [entry.targetName], done: entry.fileOffset / origin.size };
    }
  } catch (error) {
    if (entries.length === 0) throw error;
    yield { items: [], done: 1, problem: messageOf(error) };
  }
}

export function entriesOf(slot: Slot): readonly Entry[] {
  const entries = files.get(slot);
  if (!entries) throw new InputError('no file is open');
  return entries;
}

async function rowsOf(object: CodeObject, objectIndex: number): Promise<FunctionRow[]> {
  const rowOf = kernelRowMaker(object, await readMetadata(object));
  return object.functions.map((code, index) => {
    const kernel = isKernel(code) ? rowOf(code) : undefined;
    const { name, size } = code;
    return { object: objectIndex, index, name, demangled: kernel?.demangled ?? demangle(name), codeSize: size, kernel };
  });
}

/** The kernels and other functions for one target of the main file, a code object at a time. */
export async function* listFunctions(target: string): AsyncGenerator<Step<FunctionRow>> {
  const entries = entriesOf('main').filter(({ targetName }) => targetName === target);
  for (const [count, entry] of entries.entries()) {
    const done = (count + 1) / entries.length;
    try {
      yield { items: await rowsOf(entry.open(), entry.index), done };
    } catch (error) {
      yield { items: [], done, problem: messageOf(error) };
    }
  }
}
