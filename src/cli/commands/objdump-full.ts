// `objdump` with the demangler and the reader of debug sections.
import { loadZstd } from '../../api/zstd.ts';
import { demangle } from '../../demangle/demangle.ts';
import type { NotesAt, ObjdumpOptions } from '../../disasm/objdump/options.ts';
import { sourceNotes } from '../../disasm/objdump/source-notes.ts';
import { prepareDebugSections } from '../../dwarf/compression.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { defineCommand } from '../command.ts';
import { dump, OBJDUMP } from '../listing/objdump.ts';

async function notesFor(object: CodeObject, options: ObjdumpOptions): Promise<NotesAt> {
  await prepareDebugSections(object.elf, loadZstd);
  return sourceNotes(object, options);
}

export const run = defineCommand({
  ...OBJDUMP,
  run: (flags, paths, output) =>
    dump(flags, paths, output, {
      rename: flags.demangle && demangle,
      notesFor: flags['line-numbers'] && notesFor,
    }),
});
