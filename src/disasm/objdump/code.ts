// What llvm-objdump prints for -d.
import { hexDigits } from '../../base/hex.ts';
import { type Output, utf8Bytes } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import { countUpTo } from '../../base/search.ts';
import { viewOf } from '../../base/source.ts';
import { ET_REL, STT_AMDGPU_HSA_KERNEL, STT_NOTYPE, STT_OBJECT } from '../../elf/constants.ts';
import { holdsCode, type Section } from '../../elf/elf-file.ts';
import type { Relocation } from '../../elf/relocations.ts';
import { type MachineAt, machinesOf, processorOf } from '../../flow/machines.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { DESCRIPTOR_SIZE, DESCRIPTOR_SUFFIX, KERNEL_CODE_SIZE } from '../../object/descriptor.ts';
import { descriptorText, undecodedText } from '../../object/descriptor-text.ts';
import { functionPrinter } from '../../syntax/bank-printer.ts';
import { scanBranches } from '../branch-scan.ts';
import { writeData } from '../hex.ts';
import { LineWriter, zeroRunAt } from '../lines.ts';
import { compareMarks, Mark, marksIn, type Stretch, stretchesOf } from '../marks.ts';
import { SymbolNames, unsignedOrder } from './branch-names.ts';
import { isChosen, type ObjdumpOptions } from './options.ts';
import { describeRelocation } from './tables.ts';

const TITLE_END = utf8Bytes('>:\n');

/** Lists the chosen sections, and adds the names of the chosen symbols that it met to `found`. */
export function writeCode(output: Output, object: CodeObject, options: ObjdumpOptions, found: Set<string>): void {
  const hasOwnNames = options.rename || options.symbolizeOperands;
  if (options.symbols.size > 0 && !hasOwnNames && !object.mayName([...options.symbols])) return;
  const machineAt = machinesOf(object, options.mode);
  for (const section of options.all || options.sections.size > 0 ? object.elf.sections : object.codeSections) {
    if (isChosen(section, options) && section.size > 0)
      new SectionListing(output, object, section, machineAt, options).write(found);
  }
}

class SectionListing {
  readonly #output: Output;
  readonly #object: CodeObject;
  readonly #section: Section;
  readonly #machineAt: MachineAt;
  readonly #options: ObjdumpOptions;
  readonly #code: Uint8Array;
  readonly #stretches: readonly Stretch[];
  readonly #lines: LineWriter;
  readonly #relocations: readonly Relocation[];
  /** Where each relocation is in the section. */
  readonly #relocated: readonly number[];

  constructor(output: Output, object: CodeObject, section: Section, machineAt: MachineAt, options: ObjdumpOptions) {
    this.#output = output;
    this.#object = object;
    this.#section = section;
    this.#machineAt = machineAt;
    this.#options = options;
    this.#code = object.elf.contents(section).read();

    let marks = marksIn(object, section);
    if (options.symbolizeOperands) marks = [...marks, ...this.#labelsForBranches(marks)].sort(compareMarks);
    this.#stretches = stretchesOf(section, marks);
    const names = new SymbolNames(object, section, marks, options.rename);
    this.#lines = new LineWriter(output, this.#code, section.address, names, !options.zeros);

    this.#relocations = options.relocations ? object.relocationsFor(section) : [];
    const base = object.elf.type === ET_REL ? 0 : section.address;
    this.#relocated = this.#relocations.map(({ offset }) => offset - base);
  }

  write(found: Set<string>): void {
    const output = this.#output;
    const { address, name } = this.#section;
    const { symbols, startAddress, stopAddress, leadingAddresses, rename } = this.#options;
    const nameOf = (mark: Mark): string => rename?.(mark.name) ?? mark.name;
    let heading = `\nDisassembly of section ${terminalSafe(name)}:\n`;
    for (const stretch of this.#stretches) {
      const start = address + stretch.start;
      const titles = symbols.size > 0 ? stretch.marks.filter((mark) => symbols.has(nameOf(mark))) : [stretch.title];
      if (titles.length === 0 || start >= stopAddress) continue;
      if (symbols.size > 0) for (const title of titles) found.add(nameOf(title));
      if (address + stretch.end <= startAddress) continue;

      const opening = leadingAddresses ? `${hexDigits(start, 16)} <` : '<';
      for (const title of titles) {
        output.text(title === titles[0] ? `${heading}\n${opening}` : opening);
        output.append(title.shown(rename));
        output.append(TITLE_END);
      }
      heading = '';
      this.#writeStretch(stretch, Math.min(stretch.end, stopAddress - address) | 0);
    }
  }

  #writeStretch(stretch: Stretch, end: number): void {
    const section = this.#section;
    // A section such as .bss has no bytes in the file.
    if (this.#code.length === 0) {
      this.#output.text('...\n');
      return;
    }
    const afterHeader = stretch.start + this.#writeHeader(stretch);
    const start = Math.max(afterHeader, this.#options.startAddress - section.address) | 0;
    if (stretch.title.isData && holdsCode(section) && !this.#options.all) {
      writeData(this.#output, this.#code.subarray(start, end), section.address + start);
    } else {
      this.#writeInstructions(start, end);
    }
  }

  /** Writes the descriptor that a stretch starts with, and returns its size. */
  #writeHeader({ marks, start }: Stretch): number {
    for (const mark of marks) {
      if (mark.type === STT_AMDGPU_HSA_KERNEL) {
        // LLVM shows the first bytes of the section, whichever kernel this is.
        const bytes = this.#code.subarray(0, KERNEL_CODE_SIZE);
        this.#output.text(undecodedText(terminalSafe(mark.name), 'code object v2 is not supported', bytes));
        return KERNEL_CODE_SIZE;
      }
      if (mark.type === STT_OBJECT && mark.name.endsWith(DESCRIPTOR_SUFFIX)) {
        const { elf, version } = this.#object;
        const bytes = elf.contents(this.#section).read(start, DESCRIPTOR_SIZE, 'kernel descriptor');
        const context = { processor: processorOf(this.#object), version };
        this.#output.text(descriptorText(terminalSafe(mark.name), bytes, context));
        return DESCRIPTOR_SIZE;
      }
    }
    return 0;
  }

  #writeInstructions(start: number, end: number): void {
    const { address } = this.#section;
    const printer = functionPrinter(this.#machineAt(this.#section, address + start));
    const relocated = this.#relocated;
    const { notesAt, zeros } = this.#options;
    const code = viewOf(this.#code);
    let next = countUpTo(relocated, start - 1);
    for (let at = start; at < end; ) {
      const pause = next < relocated.length ? Math.min(relocated[next], end) | 0 : end;
      if (notesAt && (zeros || zeroRunAt(code, at, pause) === 0)) notesAt(this.#section, address + at, this.#output);
      at = this.#lines.write(printer, at, notesAt ? at + 1 : Math.min(pause + 1, end), pause);
      for (; next < relocated.length && relocated[next] < at; next++) {
        const place = this.#options.leadingAddresses ? `${hexDigits(address + relocated[next], 16)}:  ` : '';
        this.#output.text(`\t\t${place}${describeRelocation(this.#relocations[next], this.#options).join('\t')}\n`);
      }
    }
  }

  /** `L0`, `L1` and so on, for the targets that have no label. Like LLVM, it reads the section in one sweep. */
  #labelsForBranches(marks: readonly Mark[]): Mark[] {
    const code = this.#code;
    const { address } = this.#section;
    const targets: number[] = [];
    scanBranches(
      this.#machineAt(this.#section, address),
      viewOf(code),
      0,
      code.length,
      targets,
      new Uint8Array(code.length),
    );
    const unnamed = new Set(targets.map((target) => unsignedOrder(address + target)));
    for (const mark of marks) if (mark.type === STT_NOTYPE) unnamed.delete(mark.address);
    return [...unnamed].sort((a, b) => a - b).map((target, number) => new Mark(target, STT_NOTYPE, `L${number}`));
  }
}
