import { type KernelDetails, kernelDetails } from '../analysis/kernels/details.ts';
import { type InstructionMix, instructionMix } from '../analysis/kernels/mix.ts';
import { type KernelRow, kernelRowMaker, type Launch } from '../analysis/kernels/rows.ts';
import { InputError } from '../base/errors.ts';
import type { ByteSource } from '../base/source.ts';
import type { Decompressors } from '../bundle/unpacker.ts';
import type { Machine, Mode } from '../codec/machine.ts';
import { demangle } from '../demangle/demangle.ts';
import { type FlowGraph, flowGraph, type Pressure, pressureOf } from '../disasm/flow-data.ts';
import { instructionsOf, type ObjectPlace, placedInstructions } from '../disasm/records.ts';
import { programsOf } from '../disasm/routines.ts';
import { prepareDebugSections } from '../dwarf/compression.ts';
import { LineTable, type SourceLine } from '../dwarf/line-table.ts';
import { ElfFile } from '../elf/elf-file.ts';
import { Blocks } from '../flow/blocks.ts';
import type { DecodedCode } from '../flow/decoded.ts';
import { decodeUnpadded } from '../flow/decoded.ts';
import { type MachineAt, machinesOf, processorOf } from '../flow/machines.ts';
import type { Processor, WaveSize } from '../model/processors.ts';
import { parseMcpu } from '../model/target-id.ts';
import type { CodeObject } from '../object/code-object.ts';
import { decodeDescriptor } from '../object/descriptor-fields.ts';
import type { Entry, EntryKind } from '../object/entry.ts';
import { findEntries } from '../object/find-entries.ts';
import { type CodeFunction, isKernel, type Kernel } from '../object/functions.ts';
import { kernelMetadata, type MetadataMap, readMetadata } from '../object/metadata.ts';
import { selectorFor } from '../object/select-names.ts';
import type { Instruction } from '../syntax/instruction.ts';

export interface OpenOptions extends Mode {
  /** Selects the code for a processor, architecture or product. */
  readonly mcpu?: string;
}

/** What differs between Node and a browser. */
export interface Platform {
  readonly decompressors: Decompressors;
  loadTable(processor: Processor): Promise<void>;
}

/** A code object, offload bundle or host binary. */
export interface GpuFile {
  readonly codeObjects: readonly GpuCodeObject[];
  /** The entries that are not machine code: bitcode and SPIR-V. */
  readonly otherEntries: readonly { index: number; target: string; kind: EntryKind; bytes(): Uint8Array }[];
}

/** A kernel, or a function that kernels call. */
export interface GpuFunction {
  readonly name: string;
  readonly demangled: string;
  readonly address: number;
  /** The bytes of code. */
  readonly size: number;
  readonly waveSize: WaveSize;
  /** The fields of a kernel's descriptor, by name. */
  readonly descriptor: Readonly<Record<string, number>> | undefined;
  bytes(): Uint8Array;
  instructions(): Generator<Instruction>;
  flow(): FlowGraph;
  pressure(): Pressure;
  mix(): InstructionMix;
  /** Where the instruction at an address came from, if the object has debug sections. */
  sourceLine(address: number): SourceLine | undefined;
}

export interface GpuKernel extends GpuFunction {
  readonly descriptor: Readonly<Record<string, number>>;
  /** Its row of `gfxisa kernels`. */
  resources(launch?: Launch): Promise<KernelRow>;
  details(): Promise<KernelDetails>;
}

/** What a `GpuCodeObject` is made of, for the other parts of the library. */
export interface CodeObjectParts {
  readonly entry: Entry;
  readonly mode: Mode;
}

const parts = new WeakMap<GpuCodeObject, CodeObjectParts>();

export function partsOf(codeObject: GpuCodeObject): CodeObjectParts {
  const found = parts.get(codeObject);
  if (!found) throw new TypeError('expected source as a string, or a file or code object from open()');
  return found;
}

export function partsOfAll(input: GpuFile | GpuCodeObject): CodeObjectParts[] {
  return ((input as GpuFile | undefined)?.codeObjects ?? [input as GpuCodeObject]).map(partsOf);
}

interface KernelReaders {
  rowOf(kernel: Kernel, launch?: Launch): KernelRow;
  metadataOf(kernel: Kernel): MetadataMap | undefined;
}

/** One code object of a file. Only its headers are read until more is asked for. */
export class GpuCodeObject {
  /** Its number among all the entries of the file. */
  readonly index: number;
  /** `gfx90a:xnack+`. */
  readonly target: string;
  readonly #entry: Entry;
  readonly #mode: Mode;
  #opened: CodeObject | undefined;
  #machineAt: MachineAt | undefined;
  #functions: readonly GpuFunction[] | undefined;
  #lines: LineTable | undefined;
  #kernelReaders: Promise<KernelReaders> | undefined;

  constructor(entry: Entry, mode: Mode) {
    this.index = entry.index;
    this.target = entry.targetName;
    this.#entry = entry;
    this.#mode = mode;
    parts.set(this, { entry, mode });
  }

  /** The code object version. Only HSA objects have one. */
  get version(): number | undefined {
    return this.#object.version;
  }

  /** Kernels and other functions, in order of address. */
  get functions(): readonly GpuFunction[] {
    this.#functions ??= this.#object.functions.map((each) => this.#describe(each));
    return this.#functions;
  }

  get kernels(): readonly GpuKernel[] {
    return this.functions.filter((each): each is GpuKernel => 'resources' in each);
  }

  /** The kernels that `--kernel` would select. */
  findKernels(pattern: string): GpuKernel[] {
    return selectorFor(pattern)(this.kernels, ({ name }) => name);
  }

  /** The whole ELF file. */
  bytes(): Uint8Array {
    return this.#entry.bytes.read();
  }

  metadata(): Promise<MetadataMap | undefined> {
    return readMetadata(this.#object);
  }

  /** Every instruction in its code sections, also those outside any function. */
  instructions(): Generator<Instruction> {
    return instructionsOf(programsOf(this.#object, this.#machines), this.#place);
  }

  get #object(): CodeObject {
    this.#opened ??= this.#entry.open();
    return this.#opened;
  }

  get #machines(): MachineAt {
    this.#machineAt ??= machinesOf(this.#object, this.#mode);
    return this.#machineAt;
  }

  get #place(): ObjectPlace {
    return { object: this.index, target: this.target };
  }

  #readers(): Promise<KernelReaders> {
    this.#kernelReaders ??= this.metadata().then((metadata) => ({
      rowOf: kernelRowMaker(this.#object, metadata),
      metadataOf: kernelMetadata(metadata),
    }));
    return this.#kernelReaders;
  }

  #kernelMethods(kernel: Kernel): Pick<GpuKernel, 'resources' | 'details'> {
    return {
      resources: async (launch) => (await this.#readers()).rowOf(kernel, launch),
      details: async () =>
        kernelDetails(this.#object, this.#machines, kernel, (await this.#readers()).metadataOf(kernel)),
    };
  }

  #describe(code: CodeFunction): GpuFunction {
    const { name, section, address, size, descriptor } = code;
    const object = this.#object;
    const machine = (): Machine => this.#machines(section, address);
    const decoded = (): DecodedCode => decodeUnpadded(machine(), object.codeOf(code));
    return {
      name,
      get demangled(): GpuFunction['demangled'] {
        return demangle(name);
      },
      address,
      size,
      get waveSize(): GpuFunction['waveSize'] {
        return machine().wave64 ? 64 : 32;
      },
      get descriptor(): GpuFunction['descriptor'] {
        return descriptor && decodeDescriptor(descriptor, processorOf(object));
      },
      bytes: () => object.codeOf(code),
      instructions: () =>
        placedInstructions([{ machine: machine(), code: object.codeOf(code), address, symbol: name }], this.#place),
      flow: () => flowGraph(new Blocks(decoded()), address),
      pressure: () => pressureOf(new Blocks(decoded()), address, isKernel(code)),
      mix: () => instructionMix(decoded(), address),
      sourceLine: (at) => {
        this.#lines ??= new LineTable(object);
        return this.#lines.at(section, at);
      },
      ...(isKernel(code) && this.#kernelMethods(code)),
    };
  }
}

/** `sourceLine` and `check` cannot wait for zstd to start. */
async function prepareSourceLines({ bytes }: Entry, { decompressors }: Platform): Promise<void> {
  try {
    await prepareDebugSections(new ElfFile(bytes), decompressors.zstd);
  } catch (error) {
    // A damaged object is an error when it is used, and does not keep the others from use.
    if (!(error instanceof InputError)) throw error;
  }
}

export async function openSource(source: ByteSource, options: OpenOptions, platform: Platform): Promise<GpuFile> {
  const { mcpu, ...mode } = options;
  const choice = mcpu === undefined ? undefined : parseMcpu(mcpu);
  const codeObjects: GpuCodeObject[] = [];
  const otherEntries: GpuFile['otherEntries'][number][] = [];
  for await (const entry of findEntries(source, { decompressors: platform.decompressors, choice })) {
    const { index, kind, target, targetName, bytes } = entry;
    if (kind === 'elf') {
      if (target) await platform.loadTable(target.processor);
      await prepareSourceLines(entry, platform);
      codeObjects.push(new GpuCodeObject(entry, mode));
    } else {
      otherEntries.push({ index, target: targetName, kind, bytes: () => bytes.read() });
    }
  }
  return { codeObjects, otherEntries };
}
