// `objdump` with the demangler and the reader of debug sections.
import { demangle } from '../../demangle/demangle.ts';
import { sourceNotes } from '../../disasm/objdump/source-notes.ts';
import { defineCommand } from '../command.ts';
import { dump, OBJDUMP } from '../listing/objdump.ts';

export const run = defineCommand({
  ...OBJDUMP,
  run: (flags, paths, output) =>
    dump(flags, paths, output, {
      rename: flags.demangle && demangle,
      notesFor: flags['line-numbers'] && sourceNotes,
    }),
});
