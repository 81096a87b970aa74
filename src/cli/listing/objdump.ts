import { UsageError } from '../../base/errors.ts';
import type { Output } from '../../base/output.ts';
import { fileNameSafe, terminalSafe } from '../../base/safe-text.ts';
import type { ByteSource } from '../../base/source.ts';
import type { Rename } from '../../disasm/marks.ts';
import { writeCode } from '../../disasm/objdump/code.ts';
import type { NotesAt, ObjdumpOptions } from '../../disasm/objdump/options.ts';
import { writeRelocationTables, writeSectionHeaders, writeSymbolTable } from '../../disasm/objdump/tables.ts';
import { processorOf } from '../../flow/machines.ts';
import type { CodeObject } from '../../object/code-object.ts';
import type { Entry } from '../../object/entry.ts';
import { forEachCodeObject } from '../entries.ts';
import { type Options, splitLists } from '../flags.ts';
import { openInput } from '../input.ts';
import { EXIT, type ExitStatus, warn } from '../messages.ts';
import { saveEntries } from '../save-entries.ts';
import { checkTriple, llvmMode, readMode, TARGET_FLAGS } from '../target-flags.ts';
import { optimizeOnlyHotCode } from '../warm-up.ts';

/** A file of this size is listed before any code is optimized. */
const SMALL_FILE_BYTES = 1 << 16;

const FLAGS = {
  disassemble: { short: 'd', help: 'List the code' },
  'disassemble-all': { short: 'D', help: 'List every section as code, and kernel descriptors as directives' },
  'disassemble-symbols': { value: 'NAMES', repeats: true, help: 'List only these symbols' },
  'disassemble-zeroes': { short: 'z', help: 'Do not pass over runs of zeros' },
  'line-numbers': { short: 'l', help: 'List the code with the source lines that it came from' },
  demangle: { short: 'C', help: 'Show C++ names as the source has them' },
  reloc: { short: 'r', help: 'Show relocations; with -d, among the code' },
  'section-headers': { short: 'h', help: 'Show the sections' },
  syms: { short: 't', help: 'Show the symbol table' },
  section: { short: 'j', value: 'NAME', repeats: true, help: 'Only this section' },
  ...TARGET_FLAGS,
  triple: { value: 'TRIPLE', help: 'One that starts with amdgcn' },
  'arch-name': { value: 'amdgcn', help: 'The only architecture' },
  'symbolize-operands': { help: 'Give branch targets labels' },
  'start-address': { value: 'ADDRESS', help: 'Start here' },
  'stop-address': { value: 'ADDRESS', help: 'Stop before here' },
  'no-leading-addr': { help: 'Leave addresses out of titles and relocations' },
  'no-show-raw-insn': { help: 'Changes nothing in AMD GPU listings, as in LLVM' },
  offloading: { help: 'Write each bundled code object to a file beside the input' },
} as const;

export const OBJDUMP = {
  name: 'objdump',
  usage: 'FILE... [options]',
  about: `Stands in for llvm-objdump on AMD GPU code, and also opens offload bundles and host binaries.
Long options take one dash or two.`,
  flags: FLAGS,
  examples: [
    '-d kernel.hsaco',
    '-d --mcpu=gfx908 librocsparse.so',
    '-dr --symbolize-operands kernel.o',
    '-h -t kernel.o',
  ],
};

/** What `-C` and `-l` need. */
export interface SymbolTools {
  readonly rename?: Rename;
  notesFor?(object: CodeObject, options: ObjdumpOptions): Promise<NotesAt>;
}

export async function dump(
  flags: Options<typeof FLAGS>,
  paths: readonly string[],
  output: Output,
  { rename, notesFor }: SymbolTools = {},
): Promise<ExitStatus> {
  checkTriple(flags.triple, flags['arch-name']);
  const options = { ...readOptions(flags), rename };
  const listsCode = Boolean(flags.disassemble || notesFor || options.all || options.symbols.size > 0);
  const showsObjects = listsCode || flags.reloc || flags['section-headers'] || flags.syms;
  if (!showsObjects && !flags.offloading) throw new UsageError('say what to show: -d, -h, -r, -t or --offloading');
  if (paths.length === 0) throw new UsageError('a file is needed, or - for standard input');

  const unseenSections = new Set(options.sections);
  for (const path of paths) {
    const source = await openInput(path);
    if (listsCode && source.size > SMALL_FILE_BYTES) optimizeOnlyHotCode();
    const found = new Set<string>();
    if (flags.offloading) await extractBeside(source, flags.mcpu, output);
    if (showsObjects) {
      await forEachCodeObject(source, { mcpu: flags.mcpu, decodes: listsCode }, async (entry) => {
        const object = entry.open();
        for (const { name } of object.elf.sections) unseenSections.delete(name);
        output.text(`\n${titleOf(source, entry)}:\tfile format elf64-amdgpu\n`);
        if (flags['section-headers']) writeSectionHeaders(output, object, options);
        if (flags.syms) writeSymbolTable(output, object, options);
        if (listsCode)
          writeCode(
            output,
            object,
            {
              ...options,
              mode: llvmMode(processorOf(object), options.mode),
              notesAt: await notesFor?.(object, options),
            },
            found,
          );
        else if (flags.reloc) writeRelocationTables(output, object, options);
      });
    }
    source.close();
    output.flush();
    for (const name of options.symbols)
      if (!found.has(name)) warn(`${source.name}: there is no symbol ${name} to list`);
  }
  for (const name of unseenSections) warn(`no file has a section ${name}`);
  return EXIT.fine;
}

function readOptions(flags: Options<typeof FLAGS>): ObjdumpOptions {
  const [startAddress = 0, stopAddress = Number.POSITIVE_INFINITY] = (['start-address', 'stop-address'] as const).map(
    (name) => {
      const text = flags[name];
      if (text === undefined) return undefined;
      if (/^(0x[\da-f]+|\d+)$/i.test(text)) return Number(text);
      throw new UsageError(`--${name} takes a number, such as 0x1000, not '${text}'`);
    },
  );
  if (startAddress >= stopAddress) throw new UsageError('the start address must be below the stop address');
  return {
    mode: readMode(flags),
    sections: new Set(flags.section),
    symbols: new Set(splitLists(flags['disassemble-symbols'])),
    startAddress,
    stopAddress,
    all: flags['disassemble-all'] ?? false,
    zeros: flags['disassemble-zeroes'] ?? false,
    relocations: flags.reloc ?? false,
    symbolizeOperands: flags['symbolize-operands'] ?? false,
    leadingAddresses: !flags['no-leading-addr'],
  };
}

function isWholeFile(source: ByteSource, { bytes }: Entry): boolean {
  return bytes.source === source && bytes.size === source.size;
}

function titleOf(source: ByteSource, entry: Entry): string {
  const name = terminalSafe(source.name);
  if (isWholeFile(source, entry)) return name;
  return `${name}(${[entry.origin.member, entry.index, entry.targetName].filter((part) => part !== undefined).join(', ')})`;
}

/** LLVM's names hold the number of the bundle, which is how often the target came before. */
async function extractBeside(source: ByteSource, mcpu: string | undefined, output: Output): Promise<void> {
  const counts = new Map<string, number>();
  function pathOf(entry: Entry): string | undefined {
    if (isWholeFile(source, entry)) return undefined;
    // On Windows, a colon in a file's name would start a hidden stream.
    const target = entry.target && process.platform !== 'win32' ? entry.targetName : fileNameSafe(entry.targetName);
    const number = counts.get(target) ?? 0;
    counts.set(target, number + 1);
    return `${source.name}.${number}.hipv4-amdgcn-amd-amdhsa--${target}`;
  }
  await saveEntries(source, mcpu, pathOf, (path) => output.text(`Extracting offload bundle: ${terminalSafe(path)}\n`));
}
