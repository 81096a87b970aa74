// Explanations as documents.
import { distinct, groupsOf } from '../base/group.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import { PROCESSORS } from '../model/processors.ts';
import { likeliest, shortList } from './audience.ts';
import { type Block, code, codeBlock, codes, facts, heading, paragraph, table } from './document.ts';
import { matrixBlocks } from './matrix-document.ts';
import type {
  Effects,
  Encoded,
  Explanation,
  InstructionExplanation,
  InstructionVariant,
  LineExplanation,
  SearchExplanation,
  Term,
} from './records.ts';
import { rowText } from './rows.ts';

export interface DocumentOptions {
  /** Without bits, operands and matrix layouts, as suits a tooltip. */
  readonly brief?: boolean | undefined;
  /** `A`, `B`, `C`, `D` or `index`: shows that matrix element by element. */
  readonly matrix?: string | undefined;
}

const LANES_IN_A_LINE = 16;
/** The longest list of values that is given with an instruction. */
const MOST_VALUES = 8;

export function effectFacts({ unit, implicitReads, implicitWrites, counters }: Effects): [string, string | null][] {
  const waits = counters.map(
    ({ name, wait, ordered }) => `${code(name)}${ordered ? '' : ', out of order'} (${code(wait)})`,
  );
  return [
    ['Unit', unit],
    ['Implicitly reads', codes(implicitReads)],
    ['Implicitly writes', codes(implicitWrites)],
    ['Counter', waits.join('; ')],
  ];
}

/** A table for each word, highest bits first. */
function bitBlocks({ words, fields }: Encoded): Block[] {
  const pieces = fields.flatMap(({ name, ranges }) => ranges.map((range) => ({ name, ...range })));
  return words.flatMap((word, index) => {
    const own = pieces.filter(({ offset }) => offset >> 5 === index).sort((a, b) => b.offset - a.offset);
    const places = own.map(({ offset, bits }) => (bits > 1 ? `${offset + bits - 1}:${offset}` : String(offset)));
    const values = own.map(({ offset, bits }) => String((Number.parseInt(word, 16) >>> offset) % 2 ** bits));
    return table(
      [code(word), ...own.map(({ name }) => name)],
      [
        ['bits', ...places],
        ['value', ...values],
      ],
    );
  });
}

export function meaningBlocks(
  { syntax, facts: own, registers, values }: PartMeaning,
  ...before: [string, string][]
): Block[] {
  return [
    ...facts([
      ...before,
      ['Written as', codes(syntax)],
      ...own.map(({ label, text }): [string, string] => [label, text]),
      ['Named registers', codes(registers)],
    ]),
    ...table(
      ['Value', 'Meaning'],
      values.map(({ name, meaning }) => [code(name), meaning]),
    ),
  ];
}

function valueList(name: string, values: PartMeaning['values']): string {
  if (values.length > MOST_VALUES) return `${code(`explain ${name}`)} lists its values.`;
  return `Values: ${values.map((value) => `${code(value.name)} (${value.meaning})`).join(', ')}.`;
}

function meaningLine({ summary, syntax, facts: own, role, name, values }: PartMeaning): string {
  const shown = own
    .filter(({ label, text }) => label !== 'Access' && text !== 'none')
    .map(({ label, text }) => `${label}: ${text}.`);
  return [
    summary,
    ...(own.length < 3 && syntax.join() !== role ? [`Written as ${codes(syntax)}.`] : []),
    ...shown,
    ...(values.length ? [valueList(name, values)] : []),
  ].join(' ');
}

/** Says what the formula calls an operand, where its own name does not. */
function roleNote({ name, role }: Pick<PartMeaning, 'name' | 'role'>, formula: string | null): string {
  return !name.includes(role) && formula?.split(/\W/).includes(role) ? ` It is ${code(role)} in the formula.` : '';
}

function variantBlocks(variant: InstructionVariant, detailed: boolean, { matrix }: DocumentOptions): Block[] {
  const otherNames = distinct([...variant.aliases, variant.name.toLowerCase()]).filter(
    (name) => name !== variant.mnemonic,
  );
  const about = facts([['Also called', codes(otherNames)], ...effectFacts(variant)]);
  if (!detailed) {
    return [
      ...about,
      ...table(
        ['Encoding', 'Example'],
        variant.forms.map((form) => [form.encoding, code(form.example?.text ?? rowText(form))]),
      ),
    ];
  }
  const told = new Set<string>();
  const forms = variant.forms.flatMap((form) => {
    const names = [...form.operands, ...form.modifiers];
    const rows = [...form.operandMeanings, ...form.modifierMeanings].map((meaning, i) => [
      code(names[i]),
      meaningLine(meaning) + roleNote(meaning, variant.formula),
    ]);
    const fresh = rows.filter((row) => !told.has(row.join()) && told.add(row.join()));
    return [
      heading(3, `${form.encoding}: ${code(rowText(form))}`),
      ...codeBlock(form.example?.text),
      ...(form.example ? bitBlocks(form.example) : []),
      ...table(['Part', 'Meaning'], fresh),
    ];
  });
  return [
    ...about,
    ...forms,
    ...(variant.matrix ? [heading(3, 'Matrices'), ...matrixBlocks(variant.matrix, matrix)] : []),
  ];
}

/** Every variant has its names and examples. The likeliest one comes last, with its bits and operands. */
function instructionBlocks({ name, variants }: InstructionExplanation, options: DocumentOptions): Block[] {
  const named = variants.filter(({ mnemonic }) => name.startsWith(mnemonic));
  const main = likeliest(
    named.length ? named : variants,
    ({ target }) => PROCESSORS.find((one) => one.name === target) ?? PROCESSORS[0],
  );
  const listOf = (some: readonly InstructionVariant[]): string =>
    shortList(some.flatMap(({ processors }) => processors));
  const meanings = groupsOf(variants, ({ description, formula }) => `${description} ${formula}`);
  const descriptions = meanings.flatMap((same) => [
    ...paragraph(same[0].description && `${meanings.length > 1 ? `On ${listOf(same)}: ` : ''}${same[0].description}`),
    ...codeBlock(same[0].formula),
  ]);
  const start = [heading(1, code(name)), ...descriptions];
  if (variants.length === 1) {
    const bits = main.processors.length > 1 && !options.brief ? `; the bits below are those of ${main.target}` : '';
    return [
      ...start,
      ...paragraph(`On ${listOf(variants)}${main.mnemonic === name ? '' : `, as ${code(main.mnemonic)}`}${bits}.`),
      ...variantBlocks(main, !options.brief, options),
    ];
  }
  const names = groupsOf(variants, ({ mnemonic }) => mnemonic).map((same) => [code(same[0].mnemonic), listOf(same)]);
  const briefs = variants.map((variant) => ({ variant, blocks: variantBlocks(variant, false, options) }));
  const sections = groupsOf(briefs, ({ blocks }) => JSON.stringify(blocks)).flatMap((same) => [
    heading(2, listOf(same.map(({ variant }) => variant))),
    ...same[0].blocks,
  ]);
  const details = options.brief
    ? []
    : [heading(2, `In detail, on ${main.target}`), ...variantBlocks(main, true, options)];
  return [...start, ...table(['Name', 'Processors'], names), ...sections, ...details];
}

function termBlocks({ name, category, summary, processors, uses }: Term, { brief }: DocumentOptions): Block[] {
  const tables = groupsOf(uses, ({ meaning }) => JSON.stringify(meaning.values)).length;
  const values = distinct(
    uses.flatMap(({ meaning }) => meaning.values),
    (value) => value.name + value.meaning,
  ).map((value) => {
    const having = uses.filter(({ meaning }) =>
      meaning.values.some((one) => one.name === value.name && one.meaning === value.meaning),
    );
    const names = distinct(having.flatMap((use) => use.processors));
    return [
      code(value.name),
      value.meaning + (tables > 1 && names.length < processors.length ? ` (${shortList(names)})` : ''),
    ];
  });
  const spellings = groupsOf(uses, ({ encodings, meaning }) =>
    JSON.stringify([encodings, meaning.syntax, meaning.facts]),
  ).flatMap((same) =>
    meaningBlocks(
      { ...same[0].meaning, values: [] },
      ['On', shortList(distinct(same.flatMap((use) => use.processors)))],
      ['In', same[0].encodings.join(', ')],
    ),
  );
  return [
    heading(1, `${code(name)} (${category})`),
    ...paragraph(summary),
    ...(uses.length ? spellings : facts([['On', shortList(processors)]])),
    ...(brief ? [] : table(['Value', 'Meaning'], values)),
  ];
}

function laneBlocks(name: string, lanes: readonly (number | null)[]): Block[] {
  const line = (label: string, numbers: readonly (number | null)[]): string =>
    label + numbers.map((number) => String(number ?? '-').padStart(3)).join('');
  const pairs = Array.from({ length: lanes.length / LANES_IN_A_LINE }, (_, row) => {
    const reads = lanes.slice(row * LANES_IN_A_LINE, (row + 1) * LANES_IN_A_LINE);
    return `${line(
      'lane ',
      reads.map((_, i) => row * LANES_IN_A_LINE + i),
    )}\n${line('reads', reads)}`;
  });
  const none = lanes.includes(null) ? ', where - is none' : '';
  return [...paragraph(`The lanes that ${code(name)} reads${none}:`), ...codeBlock(pairs.join('\n\n'))];
}

function lineBlocks(line: LineExplanation, { brief, matrix }: DocumentOptions): Block[] {
  const parts = line.parts.map(({ text, category, role, range, explanation }) => [
    code(text),
    range ? (category === 'operand' ? role : '') : 'implied',
    explanation,
  ]);
  return [
    heading(1, code(line.text)),
    ...paragraph(
      `${line.encoding} on ${line.target}, in wave${line.waveSize}.${line.processors.length > 1 ? ` It assembles on ${shortList(line.processors)}.` : ''}`,
    ),
    ...codeBlock(line.formula),
    ...table(['Part', 'Role', 'Meaning'], parts),
    ...line.parts.flatMap(({ text, lanes }) => (lanes ? laneBlocks(text, lanes) : [])),
    ...facts([
      ['Reads', line.reads.join(' ')],
      ['Writes', line.writes.join(' ')],
      ...effectFacts({ ...line, implicitReads: [], implicitWrites: [] }),
    ]),
    ...(brief ? [] : bitBlocks(line)),
    ...(line.matrix && !brief ? matrixBlocks(line.matrix, matrix) : []),
  ];
}

function searchBlocks({ query, suggestions, results, more }: SearchExplanation): Block[] {
  return [
    ...paragraph(results.length === 0 ? `Nothing is called or described as ${code(query)}.` : ''),
    ...paragraph(suggestions.length ? `Did you mean ${codes(suggestions)}?` : ''),
    ...table(
      ['Name', 'Meaning'],
      results.map(({ name, summary }) => [code(name), summary]),
    ),
    ...paragraph(more ? `And ${more} more; add a word or name a processor to narrow them down.` : ''),
  ];
}

export function explanationDocument(explanation: Explanation, options: DocumentOptions): Block[] {
  switch (explanation.kind) {
    case 'instruction':
      return instructionBlocks(explanation, options);
    case 'term':
      return explanation.terms.flatMap((term) => termBlocks(term, options));
    case 'line':
      return lineBlocks(explanation, options);
    case 'search':
      return searchBlocks(explanation);
  }
}
