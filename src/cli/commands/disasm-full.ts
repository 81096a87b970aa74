// `disasm` with anything beyond the plain listing.

import { loadZstd } from '../../api/zstd.ts';
import { UsageError } from '../../base/errors.ts';
import type { Output } from '../../base/output.ts';
import { demangle } from '../../demangle/demangle.ts';
import { linesOfAssembly } from '../../disasm/assembly-lines.ts';
import { flowGraph } from '../../disasm/flow-data.ts';
import { GraphWriter } from '../../disasm/graphviz.ts';
import { writeListing } from '../../disasm/listing.ts';
import { instructionsOf, type ObjectPlace } from '../../disasm/records.ts';
import { type Program, rawProgram } from '../../disasm/routines.ts';
import { annotatorFor, blocksOf, RoutineView, type ViewOptions } from '../../disasm/views.ts';
import { prepareDebugSections } from '../../dwarf/compression.ts';
import { LineTable } from '../../dwarf/line-table.ts';
import { maySelect, selectorFor } from '../../object/select-names.ts';
import { decodeInstructions } from '../../syntax/instruction.ts';
import { defineCommand } from '../command.ts';
import { disassembleToSource } from '../disasm-source.ts';
import { onlyFile, openInput, readInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { DISASM, type DisasmOptions, forEachListed, programsIn, writeListed } from '../listing/disasm.ts';
import { EXIT, warn } from '../messages.ts';
import { type CodeInput, openCode } from '../open-code.ts';
import { RecordWriter } from '../record-json.ts';
import { readMode, requiredMachine } from '../target-flags.ts';

export const run = defineCommand({
  ...DISASM,
  async run(options, operands, output) {
    const path = onlyFile(operands);
    if (options.source && hasViews(options)) throw new UsageError('--source excludes --live, --lines and --cfg');
    if (options.source) return disassembleToSource(path, options, output);
    const writer = options.json ? jsonWriter(output, options) : options.cfg ? graphWriter(output) : undefined;
    await (options.raw ? listRaw : listObjects)(path, options, output, writer);
    writer?.close();
    return EXIT.fine;
  },
});

function hasViews({ live, lines, cfg }: DisasmOptions): boolean {
  return Boolean(live || lines || cfg);
}

/** An output other than the listing. Bare code has no `place`. */
interface Writer {
  add(program: Program, views: ViewOptions, place?: ObjectPlace): void;
  close(): void;
}

async function listRaw(path: string, options: DisasmOptions, output: Output, writer?: Writer): Promise<void> {
  const { kernel, lines, live, json } = options;
  if (kernel !== undefined) throw new UsageError('bare machine code has no kernels for --kernel to select');
  if (lines) throw new UsageError('bare machine code has no source lines for --lines to show');
  const machine = requiredMachine(options);
  const { bytes } = await readInput(path);
  const program = rawProgram(bytes, machine);
  if (writer) writer.add(program, { live });
  else writeListing(output, program, live && annotatorFor(program, { live }));
  if (json && bytes.length % 4) warn(`the last ${bytes.length % 4} bytes are no whole word, and have no record`);
}

async function listObjects(path: string, options: DisasmOptions, output: Output, writer?: Writer): Promise<void> {
  const input: CodeInput = hasViews(options)
    ? await openCode(path, options)
    : { mode: readMode(options), source: await openInput(path) };
  const { source, assembly } = input;
  let hasLines = false;
  await forEachListed(input, options, chooserFor(options), async (listed) => {
    const { entry, object, programs } = listed;
    if (options.lines) await prepareDebugSections(object.elf, loadZstd);
    const lines = options.lines && (assembly ? linesOfAssembly(assembly, object) : new LineTable(object));
    hasLines ||= lines?.isEmpty === false;
    const views = { live: options.live, lines };
    if (!writer) writeListed(output, listed, hasViews(options) ? (program) => annotatorFor(program, views) : undefined);
    else for (const program of programs) writer.add(program, views, { object: entry.index, target: entry.targetName });
  });
  if (options.lines && !hasLines) warn(`${source.name}: the code has no source lines; compile it with -g`);
}

function chooserFor({ kernel }: DisasmOptions): typeof programsIn {
  if (kernel === undefined) return programsIn;
  return (object, mode) => (maySelect(kernel, object) ? programsIn(object, mode, selectorFor(kernel)) : []);
}

function graphWriter(output: Output): Writer {
  const graph = new GraphWriter(output);
  return {
    add(program, views, place) {
      const where = place ? `code object ${place.object}, ${place.target}` : '';
      for (const routine of program.routines) graph.add(program, routine, views, where);
    },
    close: () => graph.close(),
  };
}

function jsonWriter(output: Output, options: DisasmOptions): Writer {
  const json = new JsonArray(output);
  const records = new RecordWriter(json);
  return {
    add(program, views, place) {
      for (const routine of program.routines) {
        const { machine, title, start } = routine;
        if (!machine) continue;
        const blocks = options.cfg && blocksOf(program, routine);
        if (blocks) {
          const names = title && { name: title.name, demangled: demangle(title.name) };
          json.add([{ ...place, ...names, ...flowGraph(blocks, program.address + start) }]);
          continue;
        }
        const view = hasViews(options) && new RoutineView(program, routine, views);
        const own = { ...program, routines: [routine] };
        for (const each of place ? instructionsOf([own], place) : decodeInstructions(machine, program.code)) {
          records.add(each, view ? view.dataAt(each.address ?? each.offset) : undefined);
        }
      }
    },
    close: () => json.close(),
  };
}
