import type { ByteSource } from '../base/source.ts';
import type { Decompressors } from '../bundle/unpacker.ts';
import type { Mode } from '../codec/machine.ts';
import { instructionsOf, type ObjectPlace, placedInstructions } from '../disasm/records.ts';
import { programsOf } from '../disasm/routines.ts';
import { type MachineAt, machinesOf, processorOf } from '../flow/machines.ts';
import type { Processor, WaveSize } from '../model/processors.ts';
import { parseMcpu } from '../model/target-id.ts';
import type { CodeObject } from '../object/code-object.ts';
import { decodeDescriptor } from '../object/descriptor-fields.ts';
import type { Entry, EntryKind } from '../object/entry.ts';
import { findEntries } from '../object/find-entries.ts';
import type { CodeFunction } from '../object/functions.ts';
import { type MetadataMap, readMetadata } from '../object/metadata.ts';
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
  readonly address: number;
  /** The bytes of code. */
  readonly size: number;
  readonly waveSize: WaveSize;
  /** The fields of a kernel's descriptor, by name. */
  readonly descriptor: Readonly<Record<string, number>> | undefined;
  bytes(): Uint8Array;
  instructions(): Generator<Instruction>;
}

/** One code object of a file. Nothing of it is read until it is asked for. */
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

  constructor(entry: Entry, mode: Mode) {
    this.index = entry.index;
    this.target = entry.targetName;
    this.#entry = entry;
    this.#mode = mode;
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

  get kernels(): readonly GpuFunction[] {
    const { functions } = this.#object;
    return this.functions.filter((_, index) => functions[index].descriptor);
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

  #describe(code: CodeFunction): GpuFunction {
    const { name, section, address, size, descriptor } = code;
    const object = this.#object;
    const machine = () => this.#machines(section, address);
    return {
      name,
      address,
      size,
      get waveSize() {
        return machine().wave64 ? 64 : 32;
      },
      get descriptor() {
        return descriptor && decodeDescriptor(descriptor, processorOf(object));
      },
      bytes: () => object.codeOf(code),
      instructions: () => placedInstructions(machine(), object.codeOf(code), address, name, this.#place),
    };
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
      codeObjects.push(new GpuCodeObject(entry, mode));
    } else {
      otherEntries.push({ index, target: targetName, kind, bytes: () => bytes.read() });
    }
  }
  return { codeObjects, otherEntries };
}
