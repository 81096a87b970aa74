// The syntax reference of one target as a document: its rows, and all that they link to.
import { groupsOf } from '../base/group.ts';
import type { Machine } from '../codec/machine.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import { modifierSummary } from '../describe/modifier-meanings.ts';
import { operandSummary } from '../describe/operand-meanings.ts';
import { ENCODING_WORDS, SOURCE_WORDS, TAG_WORDS, typeWords } from '../describe/operand-words.ts';
import { BANK_WORDS, registerWords } from '../describe/register-words.ts';
import {
  type Block,
  code,
  codeBlock,
  codes,
  type Format,
  facts,
  heading,
  type ListingRow,
  paragraph,
  table,
  type Word,
} from './document.ts';
import { variantOf } from './explain-instruction.ts';
import { effectFacts, meaningBlocks } from './explanation-document.ts';
import { matrixBlocks } from './matrix-document.ts';
import type { FormInfo } from './records.ts';
import { render } from './render.ts';
import type { TextOptions } from './render-text.ts';
import { formInfo, type Row } from './rows.ts';
import { droppedSince, rowsSince } from './since.ts';
import { sitePage } from './site.ts';

const INTRODUCTION =
  'Each row is an instruction with its operands, in order and between commas, and the modifiers that may follow them, in order and between spaces. `vsrc` and `vdst` are vector registers, `ssrc` and `sdst` are scalar, and `src` can be either. A tag after a colon gives a property, or the type where the mnemonic does not imply it.';

/** Gives each distinct meaning a place of its own in the page. */
class Glossary {
  readonly entries = new Map<string, { id: string; meaning: PartMeaning }>();
  readonly tags = new Set<string>();
  /** Labels are global in Sphinx, so those of different pages must differ. */
  readonly prefix: string;
  private readonly counts = new Map<string, number>();
  private readonly ids = new Map<PartMeaning, string>();

  constructor(prefix: string) {
    this.prefix = prefix;
  }

  row(form: FormInfo): ListingRow {
    const operands = form.operands.flatMap((text, i): Word[] => {
      const [name, ...tags] = text.split(':');
      const tagged = tags.flatMap((tag) => [{ text: ':' }, { text: tag, link: this.tag(tag) }]);
      return [...(i ? [{ text: ', ' }] : []), { text: name, link: this.id(form.operandMeanings[i]) }, ...tagged];
    });
    const modifiers = form.modifierMeanings.flatMap((meaning, i) => [
      ...(i ? [{ text: ' ' }] : []),
      { text: meaning.name, link: this.id(meaning) },
    ]);
    return [[{ text: form.mnemonic, link: this.prefix + form.instruction }], operands, modifiers];
  }

  tag(name: string): string {
    this.tags.add(name);
    return `${this.prefix}tag-${name}`;
  }

  private id(meaning: PartMeaning): string {
    const known = this.ids.get(meaning);
    if (known) return known;
    const key = JSON.stringify(meaning);
    let entry = this.entries.get(key);
    if (!entry) {
      const number = (this.counts.get(meaning.name) ?? 0) + 1;
      this.counts.set(meaning.name, number);
      entry = { id: `${this.prefix}${meaning.name}-${number}`, meaning };
      this.entries.set(key, entry);
    }
    this.ids.set(meaning, entry.id);
    return entry.id;
  }
}

function meaningsOf(glossary: Glossary, category: PartMeaning['category']): Block[] {
  const entries = [...glossary.entries.values()].filter(({ meaning }) => meaning.category === category);
  return entries
    .sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))
    .flatMap(({ id, meaning }) => [
      heading(3, meaning.name, id),
      ...paragraph(meaning.summary),
      ...meaningBlocks(meaning),
    ]);
}

function instructionBlocks(machine: Machine, rows: readonly Row[], prefix: string): Block[] {
  const variant = variantOf(machine, rows, []);
  return [
    heading(3, variant.mnemonic, prefix + variant.mnemonic),
    ...paragraph(variant.description),
    ...codeBlock(variant.formula),
    ...facts([['Also called', codes(variant.aliases)], ...effectFacts(variant)]),
    ...codeBlock(variant.forms.flatMap(({ example }) => example?.text ?? []).join('\n')),
    ...(variant.matrix ? matrixBlocks(variant.matrix) : []),
  ];
}

function registerBlocks({ processor, table: own }: Machine): Block[] {
  const banks = Object.entries(BANK_WORDS).filter(([name]) => name !== 'agpr' || processor.limits.agprs > 0);
  const named = ['pairs', 'registers', 'values'].flatMap((list) =>
    Object.values(own.names(list)).map(([name]) => name),
  );
  const whole = named.filter((name) => !named.includes(name.replace(/(_lo|_hi)?$/, (half) => (half ? '' : '?'))));
  const rows = [
    ...banks,
    ...whole.map((name) => [name, registerWords(name) ?? '']),
    ['inline', SOURCE_WORDS.inline],
    ['literal', SOURCE_WORDS.literal],
  ];
  return table(
    ['Name', 'Meaning'],
    rows.map(([name, words]) => [code(name), words]),
  );
}

function titleOf(machine: Machine, base: Machine | undefined): string {
  const { name, architecture } = machine.processor;
  return `Syntax of ${name}${base ? ` since ${base.processor.name}` : ''}: ${architecture.title}`;
}

/** Makes a section, or nothing if it has no blocks. */
type Section = (title: string, blocks: readonly Block[]) => Block[];

function sectionsUnder(prefix: string): Section {
  return (title, blocks) =>
    blocks.length ? [heading(2, title, `${prefix}section-${title.toLowerCase().replaceAll(' ', '-')}`), ...blocks] : [];
}

/** The title and the rows, with which every format begins. */
function opening(
  machine: Machine,
  base: Machine | undefined,
  rows: readonly Row[],
  section: Section,
  listed: (row: Row) => ListingRow,
): Block[] {
  const { name, waveSizes } = machine.processor;
  const scope =
    base &&
    `Only what ${name} adds to ${base.processor.name}, or writes differently, is listed${rows.length ? '' : ': there is nothing'}.`;
  const listings = groupsOf(rows, ({ syntax }) => syntax.encoding).flatMap((same) => {
    const { encoding } = same[0].syntax;
    return section(encoding, [...paragraph(ENCODING_WORDS[encoding]), { kind: 'listing', rows: same.map(listed) }]);
  });
  return [
    heading(1, titleOf(machine, base)),
    ...paragraph(
      [scope, waveSizes.length > 1 && `Widths are those of wave${machine.wave64 ? 64 : 32}.`, INTRODUCTION]
        .filter(Boolean)
        .join(' '),
    ),
    ...listings,
    ...section('Dropped', paragraph(base && codes(droppedSince(machine, base)))),
  ];
}

/** A terminal has no links to follow, so it gets the rows and one line for each name in them. */
function plainDocument(machine: Machine, base: Machine | undefined): Block[] {
  const rows = rowsSince(machine, base);
  const section = sectionsUnder('');
  const summaries = new Map<string, Set<string>>();
  const tags = new Set<string>();
  const note = (name: string, summary: string): void => {
    summaries.set(name, (summaries.get(name) ?? new Set<string>()).add(summary));
  };
  for (const { operands, modifiers } of rows) {
    for (const { name, uses, tags: own } of operands) {
      note(name, operandSummary(uses[0].part, uses[0].form));
      for (const tag of own) tags.add(tag);
    }
    for (const { name, uses } of modifiers) note(name, modifierSummary(uses[0].part, uses[0].form));
  }
  const lines = [
    ...[...summaries.keys()].sort().flatMap((name) => Array.from(summaries.get(name) ?? [], (text) => [name, text])),
    ...[...tags].sort().flatMap((tag) => (tag in TAG_WORDS ? [[`:${tag}`, TAG_WORDS[tag]]] : [])),
  ];
  const more = `\`gfxisa explain NAME --mcpu ${machine.processor.name}\` gives registers, constants, ranges and defaults.`;
  return [
    ...opening(machine, base, rows, section, ({ syntax: { mnemonic, operands, modifiers } }) => [
      [{ text: mnemonic }],
      [{ text: operands.join(', ') }],
      [{ text: modifiers.join(' ') }],
    ]),
    ...section('Operands and modifiers', rows.length ? [...table(['Name', 'Meaning'], lines), ...paragraph(more)] : []),
  ];
}

function linkedDocument(machine: Machine, base: Machine | undefined, prefix: string): Block[] {
  const rows = rowsSince(machine, base);
  const section = sectionsUnder(prefix);
  const glossary = new Glossary(prefix);
  const instructions = groupsOf(rows, ({ syntax }) => syntax.instruction).sort(([a], [b]) =>
    a.syntax.instruction < b.syntax.instruction ? -1 : 1,
  );
  return [
    ...opening(machine, base, rows, section, (row) => glossary.row(formInfo(row))),
    ...section('Registers and constants', registerBlocks(machine)),
    ...section(
      'Instructions',
      instructions.flatMap((same) => instructionBlocks(machine, same, prefix)),
    ),
    ...section('Operands', meaningsOf(glossary, 'operand')),
    ...section('Modifiers', meaningsOf(glossary, 'modifier')),
    ...section(
      'Tags',
      [...glossary.tags]
        .sort()
        .flatMap((tag) => [
          heading(3, tag, glossary.tag(tag)),
          ...paragraph(TAG_WORDS[tag] ?? `Holds: ${typeWords(tag, machine.wave64)}.`),
        ]),
    ),
  ];
}

export interface PageOptions extends TextOptions {
  /** The page that lists all pages of the site. */
  readonly home?: string;
}

export function syntaxPage(
  machine: Machine,
  base: Machine | undefined,
  format: Format,
  options: PageOptions = {},
): string {
  const prefix =
    format === 'rst' ? `${[machine, base].flatMap((one) => one?.processor.name ?? []).join('-since-')}-` : '';
  const blocks = format === 'text' ? plainDocument(machine, base) : linkedDocument(machine, base, prefix);
  return format === 'html' ? sitePage(blocks, options.home) : render(blocks, format, options);
}
