import { alignUp, readText } from '../base/bytes.ts';
import { utf8Bytes } from '../base/output.ts';
import { type Slice, viewOf } from '../base/source.ts';
import { NOTE_HEADER_SIZE, PT_NOTE, SHT_NOTE } from './constants.ts';
import type { ElfFile } from './elf-file.ts';

export interface Note {
  /** Who defines the type: `AMD`, `AMDGPU`, `GNU`. */
  readonly owner: string;
  readonly type: number;
  /** Not yet read: metadata runs to megabytes. */
  readonly contents: Slice;
}

/** The notes in the file's note sections, or in its note segments where it has no sections. */
export function readNotes(elf: ElfFile): Note[] {
  const areas =
    elf.sections.length > 0
      ? elf.sections.filter(({ type }) => type === SHT_NOTE).map((section) => elf.contents(section))
      : elf.segments
          .filter(({ type }) => type === PT_NOTE)
          .map(({ offset, fileSize }) => elf.bytes.slice(offset, fileSize, 'note segment'));
  return areas.flatMap(readNoteArea);
}

/** AMD's tools pad to four bytes, whatever alignment the section claims. */
export function readNoteArea(area: Slice): Note[] {
  const notes: Note[] = [];
  for (let at = 0; at + NOTE_HEADER_SIZE <= area.size; ) {
    const header = area.view(at, NOTE_HEADER_SIZE, 'note header');
    const ownerSize = header.getUint32(0, true);
    const owner = readText(area.read(at + NOTE_HEADER_SIZE, ownerSize, 'note name'));
    const start = at + NOTE_HEADER_SIZE + alignUp(ownerSize, 4);
    const contents = area.slice(start, header.getUint32(4, true), 'note');
    notes.push({ owner, type: header.getUint32(8, true), contents });
    at = start + alignUp(contents.size, 4);
  }
  return notes;
}

/** One note as it stands in a note section, whose alignment is four. */
export function noteBytes(owner: string, type: number, contents: Uint8Array): Uint8Array {
  const name = utf8Bytes(`${owner}\0`);
  const start = NOTE_HEADER_SIZE + alignUp(name.length, 4);
  const bytes = new Uint8Array(start + alignUp(contents.length, 4));
  const view = viewOf(bytes);
  view.setUint32(0, name.length, true);
  view.setUint32(4, contents.length, true);
  view.setUint32(8, type, true);
  bytes.set(name, NOTE_HEADER_SIZE);
  bytes.set(contents, start);
  return bytes;
}
