// What the commands do with a binary file.
import { check } from '../../src/api/check.ts';
import { diff } from '../../src/api/diff.ts';
import type { GpuCodeObject, GpuFile } from '../../src/api/file.ts';
import { openSource, partsOf } from '../../src/api/file.ts';
import { Output } from '../../src/base/output.ts';
import { memorySource } from '../../src/base/source.ts';
import { GraphWriter } from '../../src/disasm/graphviz.ts';
import { writeListing } from '../../src/disasm/listing.ts';
import { writeCode } from '../../src/disasm/objdump/code.ts';
import type { ObjdumpOptions } from '../../src/disasm/objdump/options.ts';
import { sourceNotes } from '../../src/disasm/objdump/source-notes.ts';
import { writeRelocationTables, writeSectionHeaders, writeSymbolTable } from '../../src/disasm/objdump/tables.ts';
import { programsOf } from '../../src/disasm/routines.ts';
import { writeSource } from '../../src/disasm/source/source.ts';
import { annotatorFor } from '../../src/disasm/views.ts';
import { LineTable } from '../../src/dwarf/line-table.ts';
import { machinesOf } from '../../src/flow/machines.ts';
import { pack } from '../../src/node/pack.ts';
import { NODE } from '../../src/node/platform.ts';
import { attempt } from './attempt.ts';

const OBJDUMP: ObjdumpOptions = {
  mode: {},
  sections: new Set(),
  symbols: new Set(),
  startAddress: 0,
  stopAddress: Number.POSITIVE_INFINITY,
  all: false,
  zeros: false,
  relocations: true,
  symbolizeOperands: true,
  leadingAddresses: true,
};

/** The C0 controls but tab and line feed. Names must not bring one into a listing. */
const isControl = (byte: number): boolean => byte < 0x20 && byte !== 9 && byte !== 10;

const output = new Output((bytes) => {
  if (bytes.some(isControl)) throw new Error('a control character reached the output');
});

function printing(write: () => void): Promise<void> {
  return attempt(() => {
    try {
      write();
    } finally {
      output.flush();
    }
  });
}

function open(bytes: Uint8Array): Promise<GpuFile> {
  return openSource(memorySource(bytes), {}, NODE);
}

async function describeKernels(codeObject: GpuCodeObject): Promise<void> {
  for (const kernel of codeObject.kernels) {
    await attempt(async () => JSON.stringify([kernel.demangled, kernel.descriptor, await kernel.resources()]));
    await attempt(async () => JSON.stringify(await kernel.details()));
  }
}

/** One refusal must not hide the steps after it, so each is tried on its own. */
export async function readCodeObject(bytes: Uint8Array): Promise<void> {
  const file = await open(bytes);
  for (const codeObject of file.codeObjects) {
    const object = partsOf(codeObject).entry.open();
    const programs = (): ReturnType<typeof programsOf> => programsOf(object, machinesOf(object, {}));
    await printing(() => {
      for (const program of programs()) writeListing(output, program);
    });
    await printing(() => {
      const views = { live: true, lines: new LineTable(object) };
      const graph = new GraphWriter(output);
      for (const program of programs()) {
        writeListing(output, program, annotatorFor(program, views));
        for (const routine of program.routines) graph.add(program, routine, views, '');
      }
    });
    for (const write of [writeSectionHeaders, writeSymbolTable, writeRelocationTables]) {
      await printing(() => write(output, object, OBJDUMP));
    }
    await printing(() => writeCode(output, object, { ...OBJDUMP, notesAt: sourceNotes(object, OBJDUMP) }, new Set()));
    await attempt(() => describeKernels(codeObject));
    await attempt(() => check(codeObject));
    await printing(() => writeSource(output, object, {}));
  }
  await diff(file, file);
}

/** Leaves the code to `readCodeObject`, so that the time goes into the containers. */
export async function readContainer(bytes: Uint8Array): Promise<void> {
  const { codeObjects, otherEntries } = await open(bytes);
  for (const entry of otherEntries) await attempt(() => entry.bytes());
  for (const codeObject of codeObjects) await attempt(() => describeKernels(codeObject));
  const last = codeObjects.at(-1);
  if (!last) return;
  for (const growth of [0, 8]) {
    const replacement = new Uint8Array(last.bytes().length + growth);
    replacement.set(last.bytes());
    await attempt(async () => open(await pack(bytes, [{ bytes: replacement, index: last.index }])));
  }
}
