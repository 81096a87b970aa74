import { InputError } from '../base/errors.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type ByteSource, Slice } from '../base/source.ts';
import type { Image } from '../bundle/plain.ts';
import { type Decompressors, Unpacker } from '../bundle/unpacker.ts';
import { ElfFile, isElf } from '../elf/elf-file.ts';
import { readTargetId, selects, type TargetChoice } from '../model/target-id.ts';
import { HEAD_SIZE, isContainer, searchContainer } from './containers.ts';
import { ENTRY_KINDS, Entry, kindOf } from './entry.ts';
import { type NamedTarget, namedTarget, targetOf, UNNAMED_TARGET } from './object-target.ts';

export interface FindOptions {
  readonly decompressors: Decompressors;
  /** Selects among the entries, and is the target of those that name none. */
  readonly choice?: TargetChoice | undefined;
}

/**
 * The GPU code in a file of any supported format, in file order. It ends with an `InputError` that says what the file
 * holds if nothing is selected. A compressed bundle is unpacked only once if its entries are used as they come.
 */
export async function* findEntries(source: ByteSource, { decompressors, choice }: FindOptions): AsyncGenerator<Entry> {
  const file = source instanceof Slice ? source : new Slice(source);
  checkFormat(file);
  const unpacker = new Unpacker(decompressors);
  const passedOver = new Set<string>();
  const namedBefore = new Map<string, NamedTarget>();
  let count = 0;
  let selectedAny = false;

  const searches = [searchContainer(file, { depth: 0 })];
  for (let search = searches.at(-1); search; search = searches.at(-1)) {
    const { done, value: found } = search.next();
    if (done) {
      searches.pop();
    } else if ('packed' in found) {
      // No tool writes such a file, and each level would multiply the size by thousands.
      if (found.place.packedIn) throw found.packed.bytes.fault('compressed bundle', 0, 'it lies inside another');
      const content = await unpacker.open(found.packed);
      if (!isContainer(content.peek(0, HEAD_SIZE))) throw content.fault('bundle', 0, 'its magic number is missing');
      searches.push(searchContainer(content, { ...found.place, packedIn: found.packed.bytes }));
    } else if (!/^(amdgcn|spirv)/.test(found.image.triple)) {
      passedOver.add(terminalSafe(found.image.processor || found.image.triple));
    } else {
      const index = count++;
      const { processor } = found.image;
      let named = namedBefore.get(processor) ?? targetOfImage(found.image);
      if (processor) namedBefore.set(processor, named);
      if (named.targetName === UNNAMED_TARGET) named = namedTarget(choice, UNNAMED_TARGET);
      if (!choice || (named.target && selects(choice, named.target))) {
        selectedAny = true;
        yield new Entry(index, named, found.image.bytes, found.place);
      } else {
        passedOver.add(named.targetName);
      }
    }
  }
  if (!selectedAny) throw nothingSelected(file, choice, passedOver);
}

function checkFormat(file: Slice): void {
  const head = file.peek(0, HEAD_SIZE);
  if (isContainer(head)) return;
  if (file.size === 0) throw new InputError(`${file.name}: the file is empty`);
  const kind = kindOf(head);
  const what =
    kind === 'unknown'
      ? 'not a code object, offload bundle, host binary or static library'
      : `${ENTRY_KINDS[kind].title}, not machine code`;
  throw file.fault('file header', 0, `this is ${what}`);
}

/** The container's word is taken where it has one, so that code for other targets is never read. */
function targetOfImage({ triple, processor, bytes }: Image): NamedTarget {
  if (processor) return namedTarget(readTargetId(processor), terminalSafe(processor));
  if (triple.startsWith('spirv')) return namedTarget(undefined, terminalSafe(triple));
  return isElf(bytes.peek(0, HEAD_SIZE)) ? targetOf(new ElfFile(bytes)) : namedTarget(undefined, UNNAMED_TARGET);
}

function nothingSelected(file: Slice, choice: TargetChoice | undefined, present: ReadonlySet<string>): InputError {
  if (present.size === 0) return new InputError(`${file.name}: no AMD GPU code in this file`);
  const wanted = choice ? `code for ${choice.name}` : 'AMD GPU code';
  const targets = [...present].join(', ');
  return new InputError(`${file.name}: no ${wanted} in this file; it has ${targets}`);
}
