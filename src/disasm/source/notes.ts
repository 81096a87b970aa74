import { sameBytes } from '../../base/bytes.ts';
import { utf8Bytes } from '../../base/output.ts';
import { memorySource, Slice } from '../../base/source.ts';
import { NOTE_HEADER_SIZE, SHF_ALLOC } from '../../elf/constants.ts';
import { noteBytes, readNoteArea } from '../../elf/notes.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { NT_AMDGPU_METADATA } from '../../object/note-types.ts';
import { metadataYaml } from './metadata.ts';
import { RANK, type Sheet } from './sheet.ts';
import { comment } from './spelling.ts';

/** Writes metadata as YAML. Any other note stays data, with a size that follows its contents. */
export function addNotes(sheet: Sheet, object: CodeObject): void {
  const { section, bytes } = sheet;
  const takesYaml = section.name === '.note' && section.flags === SHF_ALLOC && (object.version ?? 0) >= 3;
  let start = 0;
  for (const { owner, type, contents } of readNoteArea(new Slice(memorySource(bytes, object.elf.bytes.name)))) {
    const usual = noteBytes(owner, type, contents.read());
    if (!sameBytes(usual, bytes.subarray(start, start + usual.length))) return;
    const yaml =
      takesYaml && owner === 'AMDGPU' && type === NT_AMDGPU_METADATA ? metadataYaml(contents.read()) : undefined;
    if (yaml) {
      const rest = [...yaml, utf8Bytes('...\n\t.end_amdgpu_metadata\n')];
      sheet.inserts.push({
        offset: start,
        rank: RANK.block,
        size: usual.length,
        text: () => '\t.amdgpu_metadata\n---\n',
        rest,
      });
    } else {
      const end = contents.start + contents.size;
      const size = `${sheet.label(end)}-${sheet.label(contents.start)}`;
      const header = `\t.long ${utf8Bytes(owner).length + 1}, ${size}, ${type} ${comment(`a note of ${owner}`)}`;
      sheet.insert(start, RANK.block, header, NOTE_HEADER_SIZE);
      sheet.insert(end, RANK.guard, '\t.p2align 2\n', start + usual.length - end);
    }
    start += usual.length;
  }
}
