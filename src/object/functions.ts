import { hasText, readI64 } from '../base/bytes.ts';
import { groupBy } from '../base/group.ts';
import { viewOf } from '../base/source.ts';
import { ET_REL, STT_AMDGPU_HSA_KERNEL, STT_FUNC, STT_OBJECT, STT_SECTION } from '../elf/constants.ts';
import { type ElfFile, holdsCode, type Section } from '../elf/elf-file.ts';
import type { ElfSymbol } from '../elf/symbols.ts';
import type { Processor, WaveSize } from '../model/processors.ts';
import {
  DESCRIPTOR_SIZE,
  DESCRIPTOR_SUFFIX,
  type Descriptor,
  ENTRY_OFFSET,
  KERNEL_CODE_SIZE,
  waveSizeIn,
} from './descriptor.ts';

/** A kernel, or a function that kernels call. */
export interface CodeFunction {
  readonly name: string;
  readonly section: Section;
  /** Of the first instruction. In a relocatable object, addresses count from the start of each section. */
  readonly address: number;
  /** The bytes of code, which all lie inside the section. */
  readonly size: number;
  /** Only kernels have one. */
  readonly descriptor: Descriptor | undefined;
  /** Undefined for a function in an object whose kernels differ in wave size: see `resolveWaveSizes`. */
  readonly waveSize: WaveSize | undefined;
}

export interface Kernel extends CodeFunction {
  readonly descriptor: Descriptor;
  readonly waveSize: WaveSize;
}

class FoundFunction implements CodeFunction {
  readonly section: Section;
  readonly address: number;
  readonly descriptor: Descriptor | undefined;
  size: number;
  waveSize: WaveSize | undefined;
  readonly #symbol: ElfSymbol;

  constructor(symbol: ElfSymbol, section: Section, address: number, size: number, descriptor?: Descriptor) {
    this.section = section;
    this.address = address;
    this.descriptor = descriptor;
    this.size = size;
    this.#symbol = symbol;
  }

  get name(): string {
    const { name } = this.#symbol;
    return this.descriptor?.format === 'kd' ? name.slice(0, -DESCRIPTOR_SUFFIX.length) : name;
  }
}

export function isKernel(code: CodeFunction): code is Kernel {
  return code.descriptor !== undefined;
}

export function isDescriptorSymbol(symbol: ElfSymbol): boolean {
  if (symbol.type !== STT_OBJECT || !symbol.section) return false;
  const name = symbol.nameBytes;
  return hasText(name, DESCRIPTOR_SUFFIX, name.length - DESCRIPTOR_SUFFIX.length);
}

/** The size that all kernels share, the processor's default if there are none, and undefined if they differ. */
export function sharedWaveSize(
  functions: readonly CodeFunction[],
  processor: Processor | undefined,
): WaveSize | undefined {
  const kernels = functions.filter(isKernel);
  const first = kernels[0]?.waveSize ?? processor?.defaultWaveSize;
  return kernels.every(({ waveSize }) => waveSize === first) ? first : undefined;
}

/** The kernels and functions of an object, in order of section and address. */
export function findFunctions(
  elf: ElfFile,
  symbols: readonly ElfSymbol[],
  processor: Processor | undefined,
): CodeFunction[] {
  const inCode = symbols.filter(({ section, type }) => section && holdsCode(section) && type !== STT_SECTION);
  const descriptors = readDescriptors(elf, symbols.filter(isDescriptorSymbol));
  const functions = elf.type === ET_REL ? kernelsByName(descriptors, inCode) : kernelsByEntry(elf, descriptors, inCode);

  const kernelStarts = new Set(functions.map(({ section, address }) => section.offset + address - section.address));
  for (const symbol of inCode) {
    const section = symbol.section as Section;
    if (symbol.type === STT_AMDGPU_HSA_KERNEL) {
      functions.push(kernelBehindHeader(elf, symbol, section));
    } else if (symbol.type === STT_FUNC && !kernelStarts.has(section.offset + symbol.value - section.address)) {
      functions.push(new FoundFunction(symbol, section, symbol.value, symbol.size));
    }
  }

  const placed = functions.filter(({ section, address }) => contains(section, address));
  placed.sort((a, b) => a.section.index - b.section.index || a.address - b.address);
  settleSizes(placed);
  for (const each of placed) each.waveSize = each.descriptor && waveSizeIn(each.descriptor, processor);
  const shared = sharedWaveSize(placed, processor);
  for (const each of placed) each.waveSize ??= shared;
  return placed;
}

function contains(section: Section, address: number): boolean {
  return address >= section.address && address < section.address + section.size;
}

/** One read for each section, not one for each kernel. */
function readDescriptors(elf: ElfFile, symbols: readonly ElfSymbol[]): Descriptor[] {
  return [...groupBy(symbols, ({ section }) => section as Section)].flatMap(([section, own]) => {
    const first = own.reduce((lowest, { value }) => Math.min(lowest, value), Number.POSITIVE_INFINITY);
    const last = own.reduce((highest, { value }) => Math.max(highest, value), 0);
    const span = elf
      .contents(section)
      .read(first - section.address, last - first + DESCRIPTOR_SIZE, 'kernel descriptors');
    return own.map((symbol) => {
      const at = symbol.value - first;
      return { format: 'kd', symbol, bytes: span.subarray(at, at + DESCRIPTOR_SIZE) } as const;
    });
  });
}

/** Before linking, a descriptor's entry offset is still a relocation, against the symbol of the same name. */
function kernelsByName(descriptors: readonly Descriptor[], inCode: readonly ElfSymbol[]): FoundFunction[] {
  const named = new Map(inCode.map((symbol) => [symbol.name + DESCRIPTOR_SUFFIX, symbol]));
  return descriptors.flatMap((descriptor) => {
    const code = named.get(descriptor.symbol.name);
    return code?.section ? new FoundFunction(descriptor.symbol, code.section, code.value, code.size, descriptor) : [];
  });
}

function kernelsByEntry(
  elf: ElfFile,
  descriptors: readonly Descriptor[],
  inCode: readonly ElfSymbol[],
): FoundFunction[] {
  const sizeAt = new Map<number, number>();
  for (const { value, size } of inCode) if (size > 0) sizeAt.set(value, size);
  const codeSections = elf.sections.filter(holdsCode);
  return descriptors.flatMap((descriptor) => {
    const entry = descriptor.symbol.value + readI64(viewOf(descriptor.bytes), ENTRY_OFFSET);
    const section = codeSections.find((each) => contains(each, entry));
    return section ? new FoundFunction(descriptor.symbol, section, entry, sizeAt.get(entry) ?? 0, descriptor) : [];
  });
}

function kernelBehindHeader(elf: ElfFile, symbol: ElfSymbol, section: Section): FoundFunction {
  const bytes = elf.contents(section).read(symbol.value - section.address, KERNEL_CODE_SIZE, 'amd_kernel_code_t');
  const entryOffset = Math.max(readI64(viewOf(bytes), ENTRY_OFFSET), KERNEL_CODE_SIZE);
  const size = Math.max(symbol.size - entryOffset, 0);
  const descriptor: Descriptor = { format: 'amd_kernel_code_t', symbol, bytes };
  return new FoundFunction(symbol, section, symbol.value + entryOffset, size, descriptor);
}

/** Hand-written code often has no sizes: such a function reaches to the next one. */
function settleSizes(sorted: readonly FoundFunction[]): void {
  let next: FoundFunction | undefined;
  let limit = 0;
  for (const each of sorted.toReversed()) {
    const sectionEnd = each.section.address + each.section.size;
    if (next?.section !== each.section) limit = sectionEnd;
    else if (next.address > each.address) limit = Math.max(startOf(next), each.address);
    each.size = Math.min(each.size || limit - each.address, sectionEnd - each.address);
    next = each;
  }
}

/** Where a function's symbol is: for a kernel in an old object, at a header in front of the code. */
export function startOf({ descriptor, address }: CodeFunction): number {
  return descriptor?.format === 'amd_kernel_code_t' ? descriptor.symbol.value : address;
}
