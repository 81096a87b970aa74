// For each kind of operand: what can be written, and what given bits say.

import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { type Field, fieldWidth, largestValue, readField, type Words } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { VGPRS_IN_BANK } from '../operands/register-file.ts';
import type { BranchOffset } from '../operands/simple-operands.ts';
import type { Source } from '../operands/source.ts';
import { isSparse, matrixShape } from './matrix-layout.ts';
import { counted, factsFrom, listed, type NamedValue, type PartMeaning, sentence } from './meaning.ts';
import { namedValue, namesIn, rangeWords, valuesIn } from './modifier-meanings.ts';
import {
  DATA_IN_ADDRESS_WORDS,
  IGNORED_WAIT_WORDS,
  MATRIX_ROLE_WORDS,
  ROLE_WORDS,
  SCRATCH_OFFSET_WORDS,
  SMRD_OFFSET_WORDS,
  SPARSE_INDEX_WORDS,
  typeWords,
} from './operand-words.ts';
import { needsGds } from './other-uses.ts';
import { answerFor, parses, perPart, rangeOf } from './probe.ts';
import { counterWords } from './register-words.ts';
import { type OperandOffer, sourceOffer, sourceWords } from './source-meaning.ts';
import { valueWords } from './value-words.ts';

interface Given {
  readonly machine: Machine;
  readonly form: Form;
  readonly operand: Operand;
  readonly words: Words;
  readonly text: string;
}

interface Kind {
  offer(operand: Operand): OperandOffer;
  /** What it says beyond its summary. */
  read?(given: Given): string | undefined;
}

const SOURCE: Kind = {
  offer: (operand) => sourceOffer(operand as Source),
  read: ({ form, operand, words }) => sourceWords(form, operand as Source, words),
};

const symbolic = (operand: Operand, syntax: readonly string[], names: readonly string[]): OperandOffer => ({
  syntax: [...syntax, 'N'],
  facts: { Range: rangeWords(rangeOf(operand)) },
  values: names.map(namedValue),
});

const namedFields = ({ spec }: Operand): [string, Field][] =>
  Object.entries(spec.fields).filter((entry): entry is [string, Field] => entry[0] !== 'value');
const readValues = ({ text }: Given): string | undefined => valuesIn(text)?.text;

export function waitWords(counter: string, most: number, generation: number): string {
  const what = counterWords(counter, generation) ?? 'operations';
  return most
    ? `Waits until at most ${most} of the ${what} are unfinished (\`${counter}\`).`
    : `Waits for all ${what} (\`${counter}\`).`;
}

const BANKED = ['first source', 'second source', 'third source', 'destination'];

const ADDRESS_INPUTS: Readonly<Record<string, string>> = {
  o: 'texel offsets',
  b: 'a bias',
  c: 'a depth to compare',
  d: 'gradients',
  cd: 'gradients',
  coordinates: 'coordinates',
  l: 'a level of detail',
  cl: 'a least level of detail',
  mip: 'a mip level',
};

function addressInputs(operand: Operand): string | undefined {
  if (operand.has('groups') || operand.has('singles')) return undefined;
  const inputs = [...(operand.spec.options.with?.split('_') ?? []), operand.has('nocoordinates') ? '' : 'coordinates'];
  return Object.entries(ADDRESS_INPUTS)
    .flatMap(([key, words]) => (inputs.includes(key) ? words : []))
    .join(', then ');
}

export const OPERAND_MEANINGS: Readonly<Record<string, Kind>> = {
  source: SOURCE,
  sized: SOURCE,
  imageData: SOURCE,
  exportSource: SOURCE,
  imageAddress: {
    offer: (operand) => ({
      syntax: [fieldWidth(operand.field) > 8 ? '[vA, vB, …]' : 'v[N:M]'],
      facts: {
        Registers: 'VGPRs',
        Width: operand.spec.fields.dim
          ? 'follows the instruction, `dim` and `a16`'
          : 'follows the instruction and the image',
        Holds: addressInputs(operand),
      },
    }),
    read: ({ operand }) => addressInputs(operand) && `It holds ${addressInputs(operand)}.`,
  },
  vcc: {
    offer(operand) {
      const name = operand.print(new Int32Array()) as string;
      return {
        syntax: [name],
        registers: [name],
        facts: { Type: typeWords('mask', operand.dialect.wave64), Note: 'this encoding allows no other register' },
      };
    },
  },
  literal: {
    offer: ({ spec, dialect }) => ({
      syntax: ['CONSTANT'],
      facts: { Type: typeWords(spec.type ?? 'b32', dialect.wave64) },
    }),
  },
  immediate: {
    offer: (operand) => ({
      syntax: ['N'],
      facts: { Range: rangeWords(rangeOf(operand)), Default: operand.has('optional') && '0' },
    }),
    read({ form, operand, text }) {
      const value = Number(text.replace('-', '')) * (text.startsWith('-') ? -1 : 1);
      const negative = fieldWidth(operand.field) === 16 && value >= 0x8000;
      if (!form.traits.setsBanks) return `Here it is ${value}${negative ? `, or ${value - 0x10000} if signed` : ''}.`;
      const banks = BANKED.map((name, i) => `${VGPRS_IN_BANK * ((value >> (2 * i)) & 3)} to the ${name}`);
      return `Later instructions add ${listed(banks)}.`;
    },
  },
  branch: {
    offer: () => ({ syntax: ['LABEL', 'N'], facts: { Range: '-32768 to 32767 words, from the next instruction' } }),
    read({ operand, words }) {
      const distance = (operand as BranchOffset).distance(words);
      return `It is ${counted(Math.abs(distance), 'byte')} ${distance < 0 ? 'before' : 'after'} the start of this instruction.`;
    },
  },
  keyword: { offer: ({ spec }) => ({ syntax: [spec.options.text as string] }), read: () => 'It is not used here.' },
  second: { offer: () => ({ syntax: [':: MNEMONIC'] }) },
  earlyFormat: { offer: (operand) => ({ syntax: [operand.has('unified') ? 'format:N' : 'dfmt:N, nfmt:N'] }) },
  named: {
    offer: (operand) => ({ syntax: ['NAME'], values: namesIn(operand, operand.spec.options.names).map(namedValue) }),
    read: ({ text }) => sentence(valueWords(text) ?? text),
  },
  attribute: {
    offer(operand) {
      const last = Array.from({ length: 64 }, (_, i) => i).findLast((i) => parses(operand, `attr${i}.x`));
      return { syntax: ['attrN.x', 'attrN.y', 'attrN.z', 'attrN.w'], facts: { Range: `0 to ${last}` } };
    },
  },
  hwreg: {
    offer: (operand) => symbolic(operand, ['hwreg(NAME)', 'hwreg(NAME, OFFSET, SIZE)'], namesIn(operand, 'hwreg')),
    read({ text }) {
      const [, name, offset = '0', size = '32'] = /^hwreg\((\w+)(?:, (\d+), (\d+))?\)$/.exec(text) ?? [];
      const bits = size === '1' ? `Bit ${offset}` : `Bits ${offset} to ${Number(offset) + Number(size) - 1}`;
      const words = valueWords(name);
      return `${bits} of ${words ? `\`${name}\`, which holds ${words}` : `register ${name}`}.`;
    },
  },
  message: {
    offer(operand) {
      const messages = namesIn(operand, 'messages');
      const operations = new Set(messages.flatMap((name) => namesIn(operand, name)));
      const syntax = [
        'sendmsg(NAME)',
        ...(operations.size ? ['sendmsg(NAME, OPERATION)', 'sendmsg(NAME, OPERATION, STREAM)'] : []),
      ];
      return symbolic(operand, syntax, [...messages, ...operations]);
    },
    read: readValues,
  },
  indexMode: {
    offer: (operand) => symbolic(operand, ['gpr_idx(NAME, …)'], ['SRC0', 'SRC1', 'SRC2', 'DST']),
    read: (given) => readValues(given) ?? 'No operand is indexed.',
  },
  version: { offer: (operand) => symbolic(operand, ['NAME | NAME …'], namesIn(operand, 'versions')), read: readValues },
  counters: {
    offer(operand) {
      const fields = namedFields(operand);
      const values = fields.map(
        ([name, field]): NamedValue => ({ name, meaning: `${counterWords(name) ?? ''}; 0 to ${largestValue(field)}` }),
      );
      const offer = symbolic(operand, [fields.map(([name]) => `${name}(N)`).join(' ')], []);
      return { ...offer, facts: { Default: 'a counter that is left out is not waited for' }, values };
    },
    read({ machine, operand, words }) {
      const { generation } = machine.processor.architecture;
      if (generation >= 12 && operand.spec.role === 'waitcnt') return IGNORED_WAIT_WORDS;
      const idle = namedFields(operand)
        .filter(([, field]) => readField(words, field) === largestValue(field))
        .map(([name]) => name);
      const waits = namedFields(operand)
        .filter(([name]) => !idle.includes(name))
        .map(([name, field]) => waitWords(name, readField(words, field), generation));
      const ignored = idle.length
        ? [
            `It does not wait for ${listed(
              idle.map((name) => `\`${name}\``),
              'or',
            )}.`,
          ]
        : [];
      return [...waits, ...ignored].join(' ');
    },
  },
  delays: {
    offer: (operand) =>
      symbolic(
        operand,
        ['instid0(NAME) | instskip(NAME) | instid1(NAME)'],
        ['instid', 'instskip'].flatMap((list) => namesIn(operand, list)),
      ),
    read({ operand, words }) {
      const [first, skip, second] = namedFields(operand).map(([, field]) => readField(words, field));
      const dependency = (value: number): string =>
        valueWords(operand.dialect.names('instid').nameOf(value) ?? '') ?? 'has a reserved value';
      const later = skip ? `The instruction ${skip} after that` : 'It also';
      return `The next instruction ${dependency(first)}.${second ? ` ${later} ${dependency(second)}.` : ''}`;
    },
  },
};

/** The second instruction of a pair has the roles of the first, with a `Y`. */
export const plainRole = ({ spec }: Operand): string => (spec.role.endsWith('Y') ? spec.role.slice(0, -1) : spec.role);

/** A swizzle, and what works only on the counters and barriers of GDS, have their data in the address field. */
function isNoAddress(form: Form): boolean {
  return needsGds(form) || form.modifiers.some(({ spec }) => spec.kind === 'swizzle');
}

export function operandSummary(operand: Operand, form: Form | undefined): string {
  const role = plainRole(operand);
  if (form && role === 'vaddr' && isNoAddress(form)) return DATA_IN_ADDRESS_WORDS;
  if (role === 'soffset' && form?.encoding.name.startsWith('SMRD')) return SMRD_OFFSET_WORDS;
  if (role === 'soffset' && form?.traits.unit === 'SMEM' && form.traits.reads?.includes('flat_scratch'))
    return SCRATCH_OFFSET_WORDS;
  if (form && role === 'src2' && isSparse(form)) return SPARSE_INDEX_WORDS;
  return (form && matrixShape(form) && MATRIX_ROLE_WORDS[role]) || (ROLE_WORDS[role] ?? '');
}

const offerOf = /* @__PURE__ */ perPart((operand: Operand) => OPERAND_MEANINGS[operand.spec.kind].offer(operand));

export function operandMeaning(operand: Operand, name: string, form?: Form): PartMeaning {
  const summary = operandSummary(operand, form);
  const byName = answerFor(operand, summary, () => new Map<string, PartMeaning>());
  if (!byName.has(name)) {
    const { syntax, facts = {}, registers = [], values = [] } = offerOf(operand);
    const role = plainRole(operand);
    byName.set(name, { name, role, category: 'operand', summary, syntax, facts: factsFrom(facts), registers, values });
  }
  return byName.get(name) as PartMeaning;
}

export function operandReading(machine: Machine, form: Form, operand: Operand, words: Words): string {
  const { kind } = operand.spec;
  const reading = OPERAND_MEANINGS[kind].read?.({ machine, form, operand, words, text: operand.print(words) ?? '' });
  return kind === 'counters' && reading ? reading : [operandSummary(operand, form), reading].filter(Boolean).join(' ');
}
