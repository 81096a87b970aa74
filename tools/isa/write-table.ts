// Lays out a target's forms as the table that `src/model/table.ts` reads.
import { groupBy } from '../../src/base/group.ts';
import { countBits, newWords, writeField } from '../../src/model/bits.ts';
import type { EncodingSpec, ShapeSpec, TargetSpec } from '../../src/model/specs.ts';
import { PREFIX_SHIFT, SECTIONS, TABLE_MARK } from '../../src/model/table.ts';
import type { Encoding } from './encodings.ts';
import { type FormDraft, isAmdName, withoutE64 } from './forms.ts';
import type { Description } from './layers.ts';
import type { Shape } from './shapes.ts';

class Strings {
  readonly indexes = new Map<string, number>([['', 0]]);

  add(text: string): number {
    if (!this.indexes.has(text)) this.indexes.set(text, this.indexes.size);
    return this.indexes.get(text) as number;
  }

  addDocument(document: unknown): number {
    return this.add(JSON.stringify(document));
  }
}

function encodingSpec({ name, attributes, fields, renamed }: Encoding): EncodingSpec {
  const inOrder = [...fields].sort(([, a], [, b]) => a[0] - b[0]);
  return {
    name,
    amdName: attributes.get('amd') ?? `ENC_${name}`,
    size: Number(attributes.get('size')),
    suffix: attributes.get('suffix') ?? '_e32',
    opcode: fields.get('OP') ?? [],
    fields: Object.fromEntries(inOrder.map(([field, ranges]) => [renamed.get(field) ?? field, ranges])),
  };
}

/** LLVM names the encoding only where the mnemonic has a short and a long one, and always for DPP and SDWA. */
function printedSuffix({ shape }: FormDraft, siblings: readonly FormDraft[]): string {
  const suffixOf = (one: Shape): string => one.encoding.attributes.get('suffix') ?? '_e32';
  const suffixes = siblings.map((sibling) => suffixOf(sibling.shape));
  const plain = ['_e32', '_e64'];
  const needed = !plain.includes(suffixOf(shape)) || plain.every((suffix) => suffixes.includes(suffix));
  return needed && !shape.bare ? suffixOf(shape) : '';
}

const prefixBits = (word: number): number => word >>> PREFIX_SHIFT;
const fixedBits = ({ shape }: FormDraft): number => shape.match.mask.reduce((sum, mask) => sum + countBits(mask), 0);

/** Sorts forms into buckets by family and opcode, and says for each prefix where its family's buckets are. */
function dispatch(forms: readonly FormDraft[]): { prefixes: Int32Array; buckets: FormDraft[][] } {
  const identity = ({ shape: { encoding } }: FormDraft): string => {
    const { mask, value } = encoding.pattern(encoding.fixed.match);
    return `${prefixBits(mask[0])} ${prefixBits(value[0])}`;
  };
  const identities = new Map(
    [...groupBy(forms, ({ shape }) => shape.encoding)].map(([key, [form]]) => [key, identity(form)]),
  );
  const families = [...groupBy(forms, ({ shape }) => identities.get(shape.encoding) as string)]
    .map(([key, members]) => ({ prefix: key.split(' ').map(Number), members }))
    .sort((a, b) => countBits(a.prefix[0]) - countBits(b.prefix[0]));
  const prefixes = new Int32Array(2 ** (32 - PREFIX_SHIFT));
  // The first two buckets are the empty family of the prefixes that nothing uses.
  const buckets: FormDraft[][] = [[], []];
  for (const { prefix, members } of families) {
    const [shift = 0, bits = 0] = members[0].shape.encoding.fields.get('OP') ?? [];
    const mask = 2 ** bits - 1;
    const base = buckets.length;
    for (let i = 0; i <= mask + 1; i++) buckets.push([]);
    for (const form of members) {
      const words = newWords().map((_, i) => form.shape.match.value[i]);
      writeField(words, form.shape.encoding.fields.get('OP') ?? [], form.opcode);
      buckets[base + (form.spellings[0] ? (words[0] >>> shift) & mask : mask + 1)].push(form);
    }
    for (let i = 0; i < prefixes.length; i++)
      if ((i & prefix[0]) === prefix[1]) prefixes[i] = shift | (mask << 5) | (base << 16);
  }
  for (const bucket of buckets) bucket.sort((a, b) => fixedBits(b) - fixedBits(a));
  return { prefixes, buckets };
}

function targetSpec(
  { settings, names, opcodes }: Description,
  strings: Strings,
  hasForms: (name: string) => boolean,
): TargetSpec {
  const entries = [...opcodes.values()].flatMap((list) => [...list.values()]);
  const amdNames = entries.flatMap(([mnemonic, ...others]) => others.filter(isAmdName).map((name) => [mnemonic, name]));
  const aliases = entries.map(([mnemonic, ...others]) => [
    mnemonic,
    others.filter((name) => !isAmdName(name)).map(withoutE64),
  ]);
  return {
    settings,
    names: Object.fromEntries(
      Array.from(names, ([list, values]) => [list, strings.addDocument(Object.fromEntries(values))]),
    ),
    secondOnly: entries.map(([mnemonic]) => mnemonic).filter((mnemonic) => !hasForms(mnemonic)),
    amdNames: strings.addDocument(Object.fromEntries(amdNames)),
    aliases: strings.addDocument(Object.fromEntries(aliases.filter(([, others]) => others.length))),
  };
}

/** Where each run starts when runs of these lengths are laid end to end, and where the last one ends. */
function starts(lengths: readonly number[]): number[] {
  let total = 0;
  return [0, ...lengths.map((length) => (total += length))];
}

export function writeTable(description: Description, forms: readonly FormDraft[]): Uint8Array {
  const strings = new Strings();
  const { prefixes, buckets } = dispatch(forms);
  const ordered = buckets.flat();
  const indexOf = new Map(ordered.map((form, index) => [form, index]));
  const byMnemonic = groupBy(forms, ({ spellings }) => spellings[0]);
  const shapes = new Map<Shape, Omit<ShapeSpec, 'suffix'>>();
  const formRecords = ordered.flatMap((form) => {
    const { shape } = form;
    if (!shapes.has(shape)) {
      const { match, preset, traits } = shape;
      const parts = shape.parts.map((part) => strings.addDocument(part));
      const depth = shape.encoding.fixed.match.size;
      shapes.set(shape, {
        encoding: strings.addDocument(encodingSpec(shape.encoding)),
        depth,
        parts,
        match,
        preset,
        traits,
      });
    }
    const suffix = printedSuffix(form, byMnemonic.get(form.spellings[0]) as FormDraft[]);
    return [strings.add(form.spellings[0]), strings.addDocument({ ...shapes.get(shape), suffix }), form.opcode];
  });
  const spelt = forms.flatMap((form) => form.spellings.filter(Boolean).map((name) => ({ name, form })));
  const named = [...groupBy(spelt, ({ name }) => name)].sort(([a], [b]) => (a < b ? -1 : 1));
  const nameStarts = starts(named.map(([, members]) => members.length));
  const nameIndex = nameStarts.flatMap((start, i) => [strings.add(named[i]?.[0] ?? ''), start]);
  strings.addDocument(targetSpec(description, strings, (name) => byMnemonic.has(name)));
  const texts = [...strings.indexes.keys()];
  const sections: Record<(typeof SECTIONS)[number], ArrayBufferView> = {
    prefixes,
    stringStarts: Int32Array.from(starts(texts.map((text) => text.length))),
    buckets: Uint16Array.from(starts(buckets.map((bucket) => bucket.length))),
    forms: Uint16Array.from(formRecords),
    nameIndex: Uint16Array.from(nameIndex),
    formsByName: Uint16Array.from(
      named.flatMap(([, members]) => members.map(({ form }) => indexOf.get(form) as number)),
    ),
    text: new TextEncoder().encode(texts.join('')),
  };
  const header = Int32Array.of(TABLE_MARK, ...SECTIONS.map((name) => sections[name].byteLength));
  const chunks = [header, ...SECTIONS.map((name) => sections[name])];
  const offsets = starts(chunks.map(({ byteLength }) => (byteLength + 3) & ~3));
  const file = new Uint8Array(offsets[chunks.length]);
  for (const [i, chunk] of chunks.entries())
    file.set(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength), offsets[i]);
  return file;
}
