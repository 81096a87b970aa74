// The syntax reference of one target as a document: its rows, and all that they link to.
import { distinct, groupsOf } from '../base/group.ts';
import type { Machine } from '../codec/machine.ts';
import type { PartMeaning } from '../describe/meaning.ts';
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
    const key = JSON.stringify(meaning);
    let entry = this.entries.get(key);
    if (!entry) {
      const number = (this.counts.get(meaning.name) ?? 0) + 1;
      this.counts.set(meaning.name, number);
      entry = { id: `${this.prefix}${meaning.name}-${number}`, meaning };
      this.entries.set(key, entry);
    }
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

/** A terminal has no links to follow, so it gets the rows and one line for each name in them. */
function syntaxDocument(machine: Machine, base: Machine | undefined, linked: boolean, prefix: string): Block[] {
  const rows = rowsSince(machine, base);
  const glossary = new Glossary(prefix);
  const section = (title: string, blocks: readonly Block[]): Block[] =>
    blocks.length ? [heading(2, title, `${prefix}section-${title.toLowerCase().replaceAll(' ', '-')}`), ...blocks] : [];
  const listings = groupsOf(rows, ({ syntax }) => syntax.encoding).flatMap((same) => {
    const { encoding } = same[0].syntax;
    return section(encoding, [
      ...paragraph(ENCODING_WORDS[encoding]),
      { kind: 'listing', rows: same.map((row) => glossary.row(formInfo(row))) },
    ]);
  });
  const tagWords = (tag: string): string => TAG_WORDS[tag] ?? `Holds: ${typeWords(tag, machine.wave64)}.`;
  const tags = [...glossary.tags].sort();
  const { name, waveSizes } = machine.processor;
  const scope =
    base &&
    `Only what ${name} adds to ${base.processor.name}, or writes differently, is listed${rows.length ? '' : ': there is nothing'}.`;
  const start = [
    heading(1, titleOf(machine, base)),
    ...paragraph(
      [scope, waveSizes.length > 1 && `Widths are those of wave${machine.wave64 ? 64 : 32}.`, INTRODUCTION]
        .filter(Boolean)
        .join(' '),
    ),
    ...listings,
    ...section('Dropped', paragraph(base && codes(droppedSince(machine, base)))),
  ];
  if (!linked) {
    const meanings = distinct(
      [...glossary.entries.values()].map(({ meaning }) => meaning),
      (one) => one.name + one.summary,
    );
    const lines = meanings.map((one) => [one.name, one.summary]).sort(([a], [b]) => Number(a > b) - Number(a < b));
    const marks = tags.filter((tag) => tag in TAG_WORDS).map((tag) => [`:${tag}`, tagWords(tag)]);
    const more = `\`gfxisa explain NAME --mcpu ${name}\` gives registers, constants, ranges and defaults.`;
    return [
      ...start,
      ...section(
        'Operands and modifiers',
        rows.length ? [...table(['Name', 'Meaning'], [...lines, ...marks]), ...paragraph(more)] : [],
      ),
    ];
  }
  const instructions = groupsOf(rows, ({ syntax }) => syntax.instruction).sort(([a], [b]) =>
    a.syntax.instruction < b.syntax.instruction ? -1 : 1,
  );
  return [
    ...start,
    ...section('Registers and constants', registerBlocks(machine)),
    ...section(
      'Instructions',
      instructions.flatMap((same) => instructionBlocks(machine, same, prefix)),
    ),
    ...section('Operands', meaningsOf(glossary, 'operand')),
    ...section('Modifiers', meaningsOf(glossary, 'modifier')),
    ...section(
      'Tags',
      tags.flatMap((tag) => [heading(3, tag, glossary.tag(tag)), ...paragraph(tagWords(tag))]),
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
  const blocks = syntaxDocument(machine, base, format !== 'text', prefix);
  return format === 'html' ? sitePage(blocks, options.home) : render(blocks, format, options);
}
