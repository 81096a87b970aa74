import { alignUp, hasText, readText } from '../base/bytes.ts';
import { MAX_ENTRY_NAME_BYTES } from '../base/limits.ts';
import type { Slice } from '../base/source.ts';

const MAGIC_SIZE = 8;
const MEMBER_HEADER_SIZE = 60;
const THIN_MAGIC = '!<thin>\n';
/** The symbol indexes of GNU, Microsoft and BSD archives. */
const INDEX_NAME = /^(\/(SYM64\/|<\w+>\/)?$|__\.SYMDEF)/;

/** A member of an archive, or a section of a host binary. */
export interface Part {
  readonly name: string;
  readonly bytes: Slice;
}

export function isArchive(head: Uint8Array): boolean {
  return hasText(head, '!<arch>\n') || hasText(head, THIN_MAGIC);
}

/** The members of a static library in the GNU, BSD or Microsoft format. */
export function* readArchive(bytes: Slice): Generator<Part> {
  if (hasText(bytes.peek(0, MAGIC_SIZE), THIN_MAGIC)) {
    throw bytes.fault('archive', 0, 'a thin archive only refers to its members; open those files instead');
  }
  let longNames: Uint8Array = new Uint8Array();
  for (let at = MAGIC_SIZE; at < bytes.size; ) {
    const header = bytes.read(at, MEMBER_HEADER_SIZE, 'archive member header');
    const size = readText(header.subarray(48, 58)).trim();
    if (!hasText(header, '`\n', 58) || !/^\d+$/.test(size)) {
      throw bytes.fault('archive member header', at, 'it is damaged');
    }
    const content = bytes.slice(at + MEMBER_HEADER_SIZE, Number(size), 'archive member');
    at = alignUp(at + MEMBER_HEADER_SIZE + content.size, 2);

    const field = readText(header.subarray(0, 16)).trimEnd();
    if (field === '//') {
      longNames = content.read();
    } else {
      const member = nameMember(field, content, longNames);
      if (!INDEX_NAME.test(field) && !INDEX_NAME.test(member.name)) yield member;
    }
  }
}

function nameMember(field: string, content: Slice, longNames: Uint8Array): Part {
  if (/^#1\/\d+$/.test(field)) {
    const length = Number(field.slice(3));
    const name = readText(content.read(0, length, 'archive member name'));
    return { name, bytes: content.slice(length, content.size - length, 'archive member') };
  }
  let name = field;
  if (/^\/\d+$/.test(field)) {
    const start = Number(field.slice(1));
    name = readText(longNames.subarray(start, start + MAX_ENTRY_NAME_BYTES)).replace(/\n.*/s, '');
  }
  return { name: name.replace(/\/$/, ''), bytes: content };
}
