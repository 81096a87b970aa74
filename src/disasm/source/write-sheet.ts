import type { Output } from '../../base/output.ts';
import { SHT_NOBITS } from '../../elf/constants.ts';
import { patchLine, writeData } from './data.ts';
import { InstructionWriter, type Machines } from './instructions.ts';
import type { Patch, Sheet } from './sheet.ts';
import { writeShort } from './spelling.ts';

/** Writes the contents of a section: its inserts in order, and between them instructions or data. */
export function writeSheet(output: Output, sheet: Sheet, machines: Machines): void {
  const { section, bytes, code } = sheet;
  const instructions = code.length > 0 ? new InstructionWriter(output, sheet, machines) : undefined;
  const patched = [...sheet.patches.keys()].sort((a, b) => a - b);
  let at = 0;
  let nextPatch = 0;
  let nextRange = 0;

  function writeUpTo(stop: number): void {
    while (at < stop) {
      while (nextPatch < patched.length && patched[nextPatch] < at) nextPatch++;
      while (nextRange < code.length && code[nextRange].end <= at) nextRange++;
      const patchAt = nextPatch < patched.length ? patched[nextPatch] : section.size;
      const range = nextRange < code.length ? code[nextRange] : undefined;
      if (section.type === SHT_NOBITS) {
        output.text(`\t.zero ${stop - at}\n`);
        at = stop;
      } else if (instructions && range && range.start <= at && at % 4 === 0) {
        at = instructions.write(at | 0, Math.min(stop, range.end) | 0, range.end | 0, patchAt | 0);
      } else if (patchAt === at) {
        const patch = sheet.patches.get(at) as Patch;
        output.text(patchLine(patch));
        at += patch.size;
      } else {
        const end = Math.min(stop, patchAt, range ? Math.max(range.start, (at | 3) + 1) : stop);
        writeData(output, bytes.subarray(at, end));
        at = end;
      }
    }
  }

  for (const insert of sheet.inserts.sort((a, b) => a.offset - b.offset || a.rank - b.rank)) {
    writeUpTo(insert.offset);
    // Where an earlier block or instruction has taken some of a block's bytes, the rest are written as they are.
    if (insert.size && at > insert.offset) continue;
    writeShort(output, insert.text(insert.offset === at ? '.' : `.${insert.offset - at}`));
    if (insert.rest) for (const chunk of insert.rest) output.append(chunk);
    at += insert.size ?? 0;
  }
  writeUpTo(section.size);
}
