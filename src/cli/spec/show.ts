import { InputError, UsageError } from '../../base/errors.ts';
import { nearest } from '../../base/nearest.ts';
import { safeJson } from '../../base/safe-text.ts';
import { firstSentence } from '../../describe/meaning.ts';
import { flagsText, signatureText } from '../../spec/compare/signature.ts';
import { expressionText } from '../../spec/conditions.ts';
import type { DataFormat, SpecField } from '../../spec/data.ts';
import type { FunctionalGroup, OperandType, SpecEncoding, SpecInstruction, SpecModel } from '../../spec/model.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../messages.ts';
import { findSpec, withXmlFaults } from './sources.ts';
import { type Cell, plain, table } from './table.ts';

interface Item {
  readonly name: string;
  readonly description: string;
  readonly aliases?: readonly string[];
}

/** One of the lists of a specification: a row for each item, and all of a single one. */
interface Part<T extends Item> {
  readonly key: keyof SpecModel;
  readonly columns: readonly string[];
  row(item: T): Cell[];
  details(item: T): string;
}

const LONGEST_CELL = 100;

const section = (rows: Cell[][]): string => (rows.length > 1 ? `\n${table(rows, '  ')}` : '');
const namesOf = (items: readonly Item[]): string => items.map(({ name }) => name).join(' ');
const facts = (rows: Cell[][]): string =>
  table(
    rows.filter(([, value]) => value),
    '  ',
  );

function fieldsTable(fields: readonly SpecField[]): string {
  const rows = fields.map(({ name, ranges, description, predefinedValues = [] }) => [
    name,
    ranges
      .map(({ offset, bits, padding }) => `${offset + bits - 1}:${offset}${padding ? ` <<${padding.bits}` : ''}`)
      .join(', '),
    [description, ...predefinedValues.map((one) => `${one.value}=${one.name}`)].join(' '),
  ]);
  return section([['field', 'bits', 'description'], ...rows]);
}

const INSTRUCTIONS: Part<SpecInstruction> = {
  key: 'instructions',
  columns: ['encoding', 'opcode', 'group'],
  row: ({ mainEncoding, data }) => [mainEncoding?.encoding.name, mainEncoding?.opcode, data.group],
  details: ({ aliases, flags, data, encodings }) =>
    facts([
      ['aliases', aliases.join(' ')],
      ['group', [data.group, ...data.subgroups].join(' ')],
      ['flags', flagsText(flags)],
    ]) +
    section([
      ['encoding', 'condition', 'opcode', 'operands'],
      ...encodings.map((form) => [form.encoding.name, form.data.condition, form.opcode, signatureText(form)]),
    ]),
};

const ENCODINGS: Part<SpecEncoding> = {
  key: 'encodings',
  columns: ['bits', 'instructions'],
  row: ({ bits, instructions }) => [bits, instructions.length],
  details: ({ bits, fields, conditions }) =>
    facts([['bits', bits]]) +
    fieldsTable(fields.toSorted((a, b) => a.ranges[0]?.offset - b.ranges[0]?.offset)) +
    section([
      ['condition', 'holds where'],
      ...conditions.map(({ name, expression }) => [name, expressionText(expression)]),
    ]),
};

const OPERAND_TYPES: Part<OperandType> = {
  key: 'operandTypes',
  columns: ['values', 'fields'],
  row: ({ predefinedValues, fields }) => [predefinedValues.length, fields.length],
  details: ({ subtypes, fields, predefinedValues }) =>
    facts([['subtypes', namesOf(subtypes)]]) +
    fieldsTable(fields) +
    section([['value', 'name'], ...predefinedValues.map(({ value, name }) => [value, name])]),
};

const DATA_FORMATS: Part<DataFormat> = {
  key: 'dataFormats',
  columns: ['type', 'bits', 'components'],
  row: ({ dataType, bits, componentCount }) => [dataType, bits, componentCount],
  details: ({ dataType, bits, components }) =>
    facts([
      ['type', dataType],
      ['bits', bits],
    ]) + fieldsTable(components.flat()),
};

const groups = (key: keyof SpecModel): Part<FunctionalGroup> => ({
  key,
  columns: ['instructions'],
  row: ({ instructions }) => [instructions.length],
  details: ({ subgroups, instructions }) =>
    facts([
      ['subgroups', namesOf(subgroups)],
      ['instructions', namesOf(instructions)],
    ]),
});

const PARTS: Readonly<Record<string, Part<Item>>> = {
  instructions: INSTRUCTIONS,
  encodings: ENCODINGS,
  'operand-types': OPERAND_TYPES,
  'data-formats': DATA_FORMATS,
  groups: groups('functionalGroups'),
  subgroups: groups('functionalSubgroups'),
};

const itemsOf = (spec: SpecModel, { key }: Part<Item>): readonly Item[] => spec[key] as readonly Item[];

/** A name in any case, with `*` for any letters. `ENC_`, `OPR_` and `FMT_` may be left out. */
function nameFilter(patterns: readonly string[]): (name: string) => boolean {
  const choices = patterns.map((pattern) => pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*'));
  const expression = new RegExp(`^(?:ENC_|OPR_|FMT_)?(?:${choices.join('|')})$`, 'i');
  return (name) => expression.test(name);
}

function summary(spec: SpecModel): string {
  const { architecture, document } = spec;
  const counts = Object.entries(PARTS).map(([name, part]) => [name, itemsOf(spec, part).length]);
  const head = [
    ['architecture', `${architecture.name} (${architecture.id})`],
    ['released', document.releaseDate],
    ['schema', document.schemaVersion],
  ];
  return table([...head, ...counts]);
}

function describe(part: Part<Item>, items: readonly Item[]): string {
  const [only] = items;
  if (items.length === 1)
    return `${plain(only.name)}\n  ${plain(only.description)}\n\n${part.details(only)}`.replace(
      /\n\s*\n\s*\n/g,
      '\n\n',
    );
  const rows = items.map((item) => [
    item.name,
    ...part.row(item),
    firstSentence(plain(item.description)).slice(0, LONGEST_CELL),
  ]);
  return table([['name', ...part.columns, 'description'], ...rows]);
}

export const show = defineCommand({
  name: 'spec show',
  usage: 'SPEC [PART] [NAME...] [options]',
  about: `Prints a specification, or some of it. SPEC is an XML file, a zip or folder with --mcpu, an installed architecture or
a built-in target. PART is one of ${Object.keys(PARTS).join(', ')}.
A NAME may have * in it. Where one item is left, all of it is shown.`,
  flags: {
    mcpu: { value: 'TARGET', help: 'Which specification of a zip or a folder' },
    encoding: { value: 'NAME', help: 'Only instructions that have this encoding' },
    group: { value: 'NAME', help: 'Only instructions of this functional group or subgroup' },
    search: { value: 'TEXT', help: 'Only items with this text in their name or description' },
    json: { help: 'Print the whole specification as an object, or the chosen items as an array' },
  },
  examples: [
    'gfx803',
    'amdgpu_isa_rdna3.xml v_fma_f32',
    "rdna4 instructions 'v_wmma_*' --json",
    'gfx942 encodings vop3p',
    'gfx1100 --group branch',
  ],

  async run({ mcpu, encoding, group, search, json }, [source, ...names], output) {
    if (source === undefined) throw new UsageError('a specification is needed: an XML file or a target');
    const spec = await withXmlFaults(() => findSpec(source, mcpu));
    const named = Object.hasOwn(PARTS, names[0]) ? PARTS[names.shift() as string] : undefined;
    if (!named && names.length === 0 && (encoding ?? group ?? search) === undefined) {
      output.text(json ? `${safeJson(spec)}\n` : summary(spec));
      return EXIT.fine;
    }
    const isNamed = nameFilter(names);
    const hasName = ({ name, aliases = [] }: Item): boolean =>
      names.length === 0 || isNamed(name) || aliases.some(isNamed);
    const part = named ?? Object.values(PARTS).find((one) => itemsOf(spec, one).some(hasName)) ?? INSTRUCTIONS;
    if (part !== INSTRUCTIONS && (encoding ?? group) !== undefined)
      throw new UsageError('--encoding and --group choose among instructions');
    const among = (
      pattern: string | undefined,
      owners: readonly (SpecEncoding | FunctionalGroup)[],
    ): Set<Item> | undefined =>
      pattern === undefined
        ? undefined
        : new Set(owners.filter(({ name }) => nameFilter([pattern])(name)).flatMap(({ instructions }) => instructions));
    const sets = [
      among(encoding, spec.encodings),
      among(group, [...spec.functionalGroups, ...spec.functionalSubgroups]),
    ];
    const items = itemsOf(spec, part).filter(
      (item) =>
        hasName(item) &&
        sets.every((set) => set?.has(item) ?? true) &&
        `${item.name} ${item.description}`.toLowerCase().includes(search?.toLowerCase() ?? ''),
    );
    if (items.length === 0 && !json) {
      const suggestion =
        names[0] &&
        nearest(names[0].toUpperCase(), [
          ...itemsOf(spec, part).map(({ name }) => name),
          ...Object.keys(PARTS).map((name) => name.toUpperCase()),
        ]);
      throw new InputError(
        `nothing in ${spec.architecture.name} fits${suggestion ? `; did you mean ${suggestion.toLowerCase()}?` : ''}`,
      );
    }
    output.text(json ? `${safeJson(items)}\n` : describe(part, items));
    return EXIT.fine;
  },
});
