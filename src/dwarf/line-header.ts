import type { Cursor } from './cursor.ts';
import { readValue } from './forms.ts';
import type { DebugSections } from './sections.ts';
import { textOfValue } from './units.ts';

const [CONTENT_PATH, CONTENT_DIRECTORY] = [1, 2];

export interface FileEntry {
  readonly name: string;
  readonly directory: number;
}

/** What a line program is read with. */
export interface LineHeader {
  readonly version: number;
  readonly addressStep: number;
  readonly lineBase: number;
  readonly lineRange: number;
  /** How many operands each standard opcode has, from opcode 1 on. */
  readonly operandCounts: readonly number[];
  /** Before DWARF 5, both lists count from 1, and have a blank in front. */
  readonly directories: readonly string[];
  readonly files: FileEntry[];
}

/** Leaves the cursor at the program. */
export function readLineHeader(sections: DebugSections, cursor: Cursor): LineHeader {
  const version = cursor.unsigned(2);
  if (version < 2 || version > 5) throw cursor.fault(`DWARF ${version} is not supported`);
  if (version === 5) cursor.skip(2);
  const program = cursor.unsigned(cursor.offsetSize) + cursor.at;
  const addressStep = cursor.byte();
  cursor.skip(version >= 4 ? 2 : 1);
  const lineBase = (cursor.byte() << 24) >> 24;
  const lineRange = cursor.byte();
  if (lineRange === 0) throw cursor.fault('its range of lines is 0');
  const operandCounts = Array.from({ length: cursor.byte() - 1 }, () => cursor.byte());

  let directories = [''];
  let files: FileEntry[] = [{ name: '', directory: 0 }];
  if (version === 5) {
    directories = readEntries(sections, cursor).map(({ name }) => name);
    files = readEntries(sections, cursor);
  } else {
    for (let name = cursor.text(); name !== ''; name = cursor.text()) directories.push(name);
    for (let name = cursor.text(); name !== ''; name = cursor.text()) files.push(readOldFile(cursor, name));
  }
  cursor.skip(program - cursor.at);
  return { version, addressStep, lineBase, lineRange, operandCounts, directories, files };
}

/** After the directory come a time and a size. */
export function readOldFile(cursor: Cursor, name: string): FileEntry {
  const [directory] = [cursor.varying(), cursor.varying(), cursor.varying()];
  return { name, directory };
}

function readEntries(sections: DebugSections, cursor: Cursor): FileEntry[] {
  const layout = Array.from({ length: cursor.byte() }, () => [cursor.varying(), cursor.varying()]);
  const entries: FileEntry[] = [];
  for (let left = cursor.varying(); left > 0; left--) {
    const start = cursor.at;
    const values = new Map(layout.map(([content, form]) => [content, readValue(cursor, form)]));
    if (cursor.at === start) throw cursor.fault('its files have no names');
    const name = textOfValue(sections, values.get(CONTENT_PATH)) ?? '';
    entries.push({ name, directory: values.get(CONTENT_DIRECTORY)?.number ?? 0 });
  }
  return entries;
}

export function isAbsolute(path: string): boolean {
  return /^(\/|\\\\|[a-z]:[\\/])/i.test(path);
}

/** `compiledIn` is the directory that the unit names. */
export function pathOf(header: LineHeader, index: number, compiledIn: string | undefined): string | undefined {
  const { version, directories, files } = header;
  const file = files[index];
  if (!file?.name) return undefined;
  if (isAbsolute(file.name)) return file.name;
  const directory = directories[file.directory] ?? '';
  const isRooted = isAbsolute(directory) || (version === 5 && file.directory === 0);
  const parts = [isRooted ? '' : (compiledIn ?? directories[0]), directory, file.name].filter(Boolean);
  return parts.reduce((path, part) => (path.endsWith('/') ? path + part : `${path}/${part}`));
}
