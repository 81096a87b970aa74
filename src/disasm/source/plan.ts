import { alignUp, readI64 } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import { countUpTo } from '../../base/search.ts';
import { viewOf } from '../../base/source.ts';
import { ET_REL, SHF_ALLOC, STB_LOCAL, STT_AMDGPU_HSA_KERNEL, STT_OBJECT, STV_DEFAULT } from '../../elf/constants.ts';
import { holdsCode, type Section } from '../../elf/elf-file.ts';
import { relocationKind } from '../../elf/relocation-kinds.ts';
import type { Relocation } from '../../elf/relocations.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import type { Processor } from '../../model/processors.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { DESCRIPTOR_SIZE, DESCRIPTOR_SUFFIX, ENTRY_OFFSET, KERNEL_CODE_SIZE } from '../../object/descriptor.ts';
import { decodeDescriptor, hasUnifiedVgprs } from '../../object/descriptor-fields.ts';
import { isDescriptorSymbol, startOf } from '../../object/functions.ts';
import { BlockWriter, descriptorWords } from './descriptors.ts';
import { chooseSections } from './sections.ts';
import { type Place, RANK, type Range, Sheet } from './sheet.ts';
import { comment, guard, plus } from './spelling.ts';
import { bindingLine, offerName, placeSymbol, type SourceSymbol, sourceSymbols, visibilityLine } from './symbols.ts';

const KERNEL_ALIGNMENT = 256;
/** CDNA hardware that preloads a kernel's arguments starts it this far after its entry. */
const PRELOAD_SKIP = 256;

/** The sections and symbols of an object, with its kernels and their descriptors in place. */
export class Plan {
  readonly object: CodeObject;
  readonly linked: boolean;
  readonly sheets = new Map<Section, Sheet>();
  readonly leftOut: readonly Section[];
  readonly symbols: ReadonlyMap<ElfSymbol, SourceSymbol>;
  /** The entry offsets that descriptors stand for, so that their relocations are not written again. */
  readonly #described = new Map<Sheet, Set<number>>();
  readonly #relocations = new Map<Sheet, Map<number, Relocation>>();
  readonly #processor: Processor;
  /** The loaded sections that are not empty by address, their addresses, and all loaded ones by their ends. */
  readonly #loaded: readonly Sheet[];
  readonly #starts: Float64Array;
  readonly #ending: ReadonlyMap<number, Sheet>;
  /** Where each sheet comes in the source. */
  readonly #order: ReadonlyMap<Sheet | undefined, number>;
  readonly #blocks: BlockWriter;

  constructor(object: CodeObject, processor: Processor) {
    const { elf } = object;
    if (elf.sections.length === 0)
      throw new InputError(`${elf.bytes.name}: it has no section headers, and source is made of sections`);
    this.object = object;
    this.linked = elf.type !== ET_REL;
    this.#processor = processor;
    const { kept, leftOut } = chooseSections(elf);
    this.leftOut = leftOut;

    let prefix = '.L';
    const localNames = object.symbols.flatMap(({ name }) => (name.startsWith(prefix) ? name : []));
    while (localNames.some((name) => name.startsWith(`${prefix}_`))) prefix += 'x';
    for (const section of kept) {
      // The end of one section may be the start of the next, so labels outside the first one name their section.
      const labelPrefix = section === kept[0] ? `${prefix}_` : `${prefix}_s${section.index}_`;
      this.sheets.set(section, new Sheet(section, elf.contents(section).read(), labelPrefix));
    }
    const sheets = [...this.sheets.values()];
    const loaded = sheets.filter(({ section }) => section.flags & SHF_ALLOC);
    this.#loaded = loaded
      .filter(({ section }) => section.size > 0)
      .sort((a, b) => a.section.address - b.section.address);
    this.#starts = Float64Array.from(this.#loaded, ({ section }) => section.address);
    this.#ending = new Map(loaded.map((sheet) => [sheet.section.address + sheet.section.size, sheet]));
    this.#order = new Map(sheets.map((sheet, index) => [sheet, index]));
    this.#blocks = new BlockWriter(processor);
    this.symbols = sourceSymbols(object, this.sheets);
    for (const symbol of this.symbols.values()) offerName(symbol);
    this.#findCode();
    this.#alignKernels();
    this.#placeSymbols();
  }

  /** Where an address of a linked object is. The end of a section counts, unless another begins there. */
  placeOf(address: number): Place | undefined {
    const inside = this.#loaded[countUpTo(this.#starts, address) - 1];
    const sheet = inside && address < inside.section.address + inside.section.size ? inside : this.#ending.get(address);
    return sheet && { sheet, offset: address - sheet.section.address };
  }

  isDescribed(sheet: Sheet, offset: number): boolean {
    return this.#described.get(sheet)?.has(offset) ?? false;
  }

  /** Code is cut at every symbol, and leaves out what a symbol marks as data. */
  #findCode(): void {
    const inCode = new Map<Sheet, SourceSymbol[]>();
    for (const sheet of this.sheets.values()) if (holdsCode(sheet.section)) inCode.set(sheet, []);
    for (const symbol of this.symbols.values()) if (symbol.place) inCode.get(symbol.place.sheet)?.push(symbol);
    for (const [sheet, symbols] of inCode) sheet.code = codeRanges(sheet.bytes.length, symbols);
  }

  #alignKernels(): void {
    // Graphics shaders have no descriptors, and need the same alignment.
    for (const { section, address } of this.object.abi === 'hsa' ? [] : this.object.functions) {
      this.sheets.get(section)?.alignments.set(address - section.address, KERNEL_ALIGNMENT);
    }
    for (const kernel of this.object.kernels) {
      const sheet = this.sheets.get(kernel.section);
      const start = startOf(kernel) - kernel.section.address;
      if (!sheet || start < 0 || start % KERNEL_ALIGNMENT !== 0) continue;
      sheet.alignments.set(start, KERNEL_ALIGNMENT);
      const preloads =
        hasUnifiedVgprs(this.#processor) &&
        decodeDescriptor(kernel.descriptor, this.#processor).user_sgpr_kernarg_preload_length > 0;
      if (!preloads || start + PRELOAD_SKIP >= sheet.section.size) continue;
      sheet.alignments.set(start + PRELOAD_SKIP, KERNEL_ALIGNMENT);
      const message = `the code that loads the arguments must fit in ${PRELOAD_SKIP} bytes: hardware that preloads them starts after those`;
      sheet.beforePadding.set(start + PRELOAD_SKIP, guard(`.if . - ${sheet.nameAt(start)} > ${PRELOAD_SKIP}`, message));
    }
  }

  #placeSymbols(): void {
    const symbols = [...this.symbols.values()];
    const byName = new Map(symbols.map((symbol) => [symbol.origin.name, symbol]));
    const kernelsWithBlocks = new Set<SourceSymbol>();
    const inBlocks = new Set<SourceSymbol>();
    for (const symbol of symbols) {
      const { origin, place } = symbol;
      if (!place || place.offset < 0) continue;
      if (isDescriptorSymbol(origin) && place.offset + DESCRIPTOR_SIZE <= place.sheet.bytes.length) {
        const kernel = byName.get(origin.name.slice(0, -DESCRIPTOR_SUFFIX.length));
        if (!this.#describe(symbol, place, kernel) || !kernel) continue;
        kernelsWithBlocks.add(kernel);
        inBlocks.add(symbol);
      } else if (origin.type === STT_AMDGPU_HSA_KERNEL && place.offset + KERNEL_CODE_SIZE <= place.sheet.bytes.length) {
        const bytes = place.sheet.bytes.subarray(place.offset, place.offset + KERNEL_CODE_SIZE);
        place.sheet.insert(
          place.offset,
          RANK.block,
          descriptorWords({ format: 'amd_kernel_code_t', bytes }, this.#processor),
          bytes.length,
        );
      }
    }
    for (const symbol of symbols) {
      const { origin, place } = symbol;
      if (!place) continue;
      const { sheet, offset } = place;
      const alignment = Math.min(offset & -offset, sheet.section.alignment);
      const needsAlignment = origin.type === STT_OBJECT && alignment > 1 && offset < sheet.section.size;
      if (needsAlignment && !sheet.alignments.has(offset))
        sheet.alignments.set(offset, 2 ** (31 - Math.clz32(alignment)));
      // A block gives the descriptor the visibility that the kernel has at that point, and so sets the kernel's itself.
      if (!inBlocks.has(symbol))
        placeSymbol(symbol, place, kernelsWithBlocks.has(symbol) ? STV_DEFAULT : symbol.visibility);
    }
  }

  /** Writes a descriptor, and returns whether that is a block, which defines its symbol. */
  #describe(descriptor: SourceSymbol, { sheet, offset }: Place, kernel: SourceSymbol | undefined): boolean {
    const bytes = sheet.bytes.subarray(offset, offset + DESCRIPTOR_SIZE);
    const entry = this.#entryOf(sheet, offset);
    if (entry) this.#described.set(sheet, (this.#described.get(sheet) ?? new Set()).add(offset + ENTRY_OFFSET));
    const startsKernel = entry && kernel?.place?.sheet === entry.sheet && kernel.place.offset === entry.offset;
    const alike =
      kernel?.binding === descriptor.binding &&
      descriptor.origin.size === DESCRIPTOR_SIZE &&
      kernel.visibility !== STV_DEFAULT &&
      kernel.text === kernel.origin.name &&
      descriptor.text === descriptor.origin.name;
    const directives =
      !startsKernel || !alike || (this.object.version ?? 0) < 3
        ? 'a block would not give its symbol or its entry offset'
        : this.#blocks.linesFor(bytes);

    if (typeof directives === 'string' || !kernel) {
      if (!entry && !this.linked) return false;
      const distance = entry && `${entry.sheet.nameAt(entry.offset)}-.${plus(ENTRY_OFFSET)}`;
      const words = descriptorWords({ format: 'kd', bytes }, this.#processor, distance);
      sheet.insert(
        offset,
        RANK.block,
        `\t${comment(`This descriptor stays data: ${directives}.`)}${words}`,
        DESCRIPTOR_SIZE,
      );
      return false;
    }
    const { text } = kernel;
    const declared = (this.#order.get(entry?.sheet) ?? -1) < (this.#order.get(sheet) as number);
    const binding = declared ? '' : kernel.binding === STB_LOCAL ? `\t.local ${text}\n` : bindingLine(kernel);
    const before = binding + visibilityLine(text, descriptor.visibility);
    const after = kernel.visibility === descriptor.visibility ? '' : visibilityLine(text, kernel.visibility);
    const block = `\t.amdhsa_kernel ${text}\n${directives.lines}\t.end_amdhsa_kernel\n`;
    sheet.insert(offset, RANK.block, `\n${before}${block}${after}`, DESCRIPTOR_SIZE);
    return true;
  }

  /** Where the `distance` that is stored at an offset leads to from there. Before linking, its relocation says. */
  placeAtDistance(sheet: Sheet, offset: number, distance: number): Place | undefined {
    if (this.linked) return this.placeOf(sheet.section.address + offset + distance);
    const { type = 0, symbol, addend = distance } = this.relocationsOf(sheet).get(offset) ?? {};
    const home = relocationKind(type)?.value === 'distance' && symbol?.section && this.sheets.get(symbol.section);
    return home ? { sheet: home, offset: symbol.value + Number(addend) } : undefined;
  }

  #entryOf(sheet: Sheet, offset: number): Place | undefined {
    const stored = readI64(viewOf(sheet.bytes), offset + ENTRY_OFFSET);
    // The entry offset counts from the start of the descriptor, and not from its own place.
    if (this.linked) return this.placeAtDistance(sheet, offset, stored);
    const place = this.placeAtDistance(sheet, offset + ENTRY_OFFSET, stored);
    return place && { sheet: place.sheet, offset: place.offset - ENTRY_OFFSET };
  }

  /** The relocations of a section of a relocatable object, by offset. */
  relocationsOf(sheet: Sheet): ReadonlyMap<number, Relocation> {
    const known =
      this.#relocations.get(sheet) ??
      new Map(this.object.relocationsFor(sheet.section).map((each) => [each.offset, each]));
    this.#relocations.set(sheet, known);
    return known;
  }
}

function codeRanges(size: number, symbols: readonly SourceSymbol[]): Range[] {
  /** For each offset with a symbol: how many bytes of data begin there. Infinite is up to the next symbol. */
  const dataAt = new Map([[0, 0]]);
  for (const { origin, place } of symbols) {
    const { offset } = place as Place;
    const own =
      origin.type === STT_OBJECT
        ? origin.size || Number.POSITIVE_INFINITY
        : origin.type === STT_AMDGPU_HSA_KERNEL
          ? KERNEL_CODE_SIZE
          : 0;
    if (offset >= 0 && offset < size) dataAt.set(offset, Math.max(own, dataAt.get(offset) ?? 0));
  }
  const cuts = [...dataAt.keys()].sort((a, b) => a - b);
  let dataEnd = 0;
  return cuts.flatMap((cut, index) => {
    const next = cuts[index + 1] ?? size;
    const data = dataAt.get(cut) as number;
    dataEnd = Math.max(dataEnd, cut, Number.isFinite(data) ? cut + data : next);
    const range = { start: alignUp(dataEnd, 4), end: next & ~3 };
    return range.start < range.end ? range : [];
  });
}
