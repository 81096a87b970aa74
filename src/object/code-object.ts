import { textOf } from '../base/bytes.ts';
import { groupBy } from '../base/group.ts';
import type { Slice } from '../base/source.ts';
import { EM_AMDGPU, SHT_DYNSYM, SHT_SYMTAB } from '../elf/constants.ts';
import { ElfFile, holdsCode, type Section, segmentAsSection } from '../elf/elf-file.ts';
import { holdsRelocations, type Relocation, readRelocations } from '../elf/relocations.ts';
import { type ElfSymbol, readSymbols } from '../elf/symbols.ts';
import type { WaveSize } from '../model/processors.ts';
import type { TargetId } from '../model/target-id.ts';
import { type CodeFunction, findFunctions, isKernel, type Kernel, sharedWaveSize } from './functions.ts';
import { type Abi, abiOf, type NamedTarget, namedTarget, targetOf, versionOf } from './object-target.ts';

/** An AMDGPU ELF file, relocatable or linked. Each part is read when it is first asked for. */
export class CodeObject implements NamedTarget {
  readonly elf: ElfFile;
  readonly abi: Abi;
  /** The code object version, from 2 on. Only HSA objects have one. */
  readonly version: number | undefined;
  readonly target: TargetId | undefined;
  readonly targetName: string;
  readonly #symbolTables = new Map<Section, readonly ElfSymbol[]>();
  #functions: readonly CodeFunction[] | undefined;
  // An object may have a section for each function, so nothing is searched for once per section.
  #symbolsBySection: Map<Section | undefined, ElfSymbol[]> | undefined;
  #functionsBySection: Map<Section, CodeFunction[]> | undefined;
  #relocationTables: Map<number, Section[]> | undefined;

  /** `assumed` is the target of an object that names no known one itself. */
  constructor(bytes: Slice, assumed?: TargetId) {
    const elf = new ElfFile(bytes);
    if (elf.machine !== EM_AMDGPU) throw bytes.fault('ELF header', 18, `machine ${elf.machine} is not an AMD GPU`);
    const own = targetOf(elf);
    const { target, targetName } = own.target ? own : namedTarget(assumed, own.targetName);
    this.elf = elf;
    this.abi = abiOf(elf);
    this.version = versionOf(elf);
    this.target = target;
    this.targetName = targetName;
  }

  /** In an object that was stripped of its section headers, the executable segments stand in. */
  get codeSections(): readonly Section[] {
    const { elf } = this;
    return (elf.sections.length > 0 ? elf.sections : elf.segments.map(segmentAsSection)).filter(holdsCode);
  }

  /** The full symbol table or, in a stripped object, the dynamic one. The null symbol comes first. */
  get symbols(): readonly ElfSymbol[] {
    const table = this.#symbolTable;
    return table ? this.symbolsIn(table) : [];
  }

  get #symbolTable(): Section | undefined {
    const { sections } = this.elf;
    return sections.find(({ type }) => type === SHT_SYMTAB) ?? sections.find(({ type }) => type === SHT_DYNSYM);
  }

  /** False if no symbol or section has any of these texts in its name. It is much quicker than reading the symbols. */
  mayName(texts: readonly string[]): boolean {
    const { elf } = this;
    const table = this.#symbolTable;
    const symbolNames = table ? textOf(elf.contents(elf.linkedSection(table)).read()) : '';
    const names = [symbolNames, ...[...elf.sections, ...this.codeSections].map(({ name }) => name)];
    return texts.some((text) => names.some((name) => name.includes(text)));
  }

  /** Kernels and other functions, in order of section and address. */
  get functions(): readonly CodeFunction[] {
    this.#functions ??= findFunctions(this.elf, this.symbols, this.target?.processor);
    return this.#functions;
  }

  get kernels(): readonly Kernel[] {
    return this.functions.filter(isKernel);
  }

  /** The wave size of all the code in the object; undefined where its kernels differ. */
  get waveSize(): WaveSize | undefined {
    const processor = this.target?.processor;
    return processor?.waveSizes.length === 1 ? processor.defaultWaveSize : sharedWaveSize(this.functions, processor);
  }

  symbolsIn(table: Section): readonly ElfSymbol[] {
    const symbols = this.#symbolTables.get(table) ?? readSymbols(this.elf, table);
    this.#symbolTables.set(table, symbols);
    return symbols;
  }

  /** Those of `symbols` that are defined in a section, or in none. */
  symbolsOf(section: Section | undefined): readonly ElfSymbol[] {
    this.#symbolsBySection ??= groupBy(this.symbols, (symbol) => symbol.section);
    return this.#symbolsBySection.get(section) ?? [];
  }

  functionsOf(section: Section): readonly CodeFunction[] {
    this.#functionsBySection ??= groupBy(this.functions, (code) => code.section);
    return this.#functionsBySection.get(section) ?? [];
  }

  /** The relocations that apply to a section, in order of offset. */
  relocationsFor(section: Section): Relocation[] {
    const { elf } = this;
    this.#relocationTables ??= groupBy(elf.sections.filter(holdsRelocations), ({ info }) => info);
    return (this.#relocationTables.get(section.index) ?? [])
      .flatMap((table) => readRelocations(elf, table, table.link === 0 ? [] : this.symbolsIn(elf.linkedSection(table))))
      .sort((a, b) => a.offset - b.offset);
  }

  /** The machine code of a function. */
  codeOf({ section, address, size }: CodeFunction): Uint8Array {
    return this.elf.contents(section).read(address - section.address, size, 'code');
  }
}
