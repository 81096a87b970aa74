// For each kind of modifier: what can be written, and what given bits say.
import type { Form } from '../codec/form.ts';
import { fieldWidth, newWords, readField, type Words } from '../model/bits.ts';
import type { Modifier, Part } from '../operands/part.ts';
import { bitListWords } from './bit-lists.ts';
import { dppLanes, runsOf, swizzleLanes } from './lanes.ts';
import { counted, factsFrom, type NamedValue, type PartMeaning, type Reading, sentence } from './meaning.ts';
import { type ModifierEntry, modifierKey, numberRange } from './modifier-entries.ts';
import { MODIFIER_WORDS, NUMBER_WORDS } from './modifier-words.ts';
import { otherUseWords } from './other-uses.ts';
import { answerFor, parses } from './probe.ts';
import { valueWords } from './value-words.ts';

interface Offer {
  readonly syntax: readonly string[];
  readonly range?: string;
  /** What leaving it out means, where that is not what the empty bits print as. */
  readonly usual?: string;
  readonly values?: readonly NamedValue[];
}

interface Given extends ModifierEntry {
  readonly form: Form;
  readonly words: Words;
  readonly key: string;
  readonly value: number;
  /** As it is printed; empty where it has its usual value. */
  readonly text: string;
}

interface Kind {
  offer(entry: ModifierEntry, key: string): Offer;
  /** What it says beyond its summary. */
  read?(given: Given): Reading | undefined;
}

export const namedValue = (name: string): NamedValue => ({ name, meaning: valueWords(name) ?? '' });

/** The printed names in one of the target's lists. */
export function namesIn({ dialect }: Part, list: string | undefined): string[] {
  return Object.values(dialect.table.names(list ?? '')).map(([name]) => name);
}

export const rangeWords = ([least, most]: readonly number[]): string => `${least} to ${most}`;
const waveSize = ({ dialect }: Modifier): number => (dialect.wave64 ? 64 : 32);

/** Says what each symbolic value in a text means. */
export function valuesIn(text: string): Reading | undefined {
  const phrases = (text.match(/\b[A-Z]\w+/g) ?? []).flatMap((name) => valueWords(name) ?? []);
  return phrases.length ? { text: sentence(phrases.join('; ')) } : undefined;
}

const FLAG: Kind = { offer: ({ name }) => ({ syntax: [name], usual: 'off' }) };

const NUMBER: Kind = {
  offer: ({ modifier, name }, key) => ({
    syntax: [`${name}:N`],
    range: rangeWords(numberRange(modifier)),
    usual: modifier.spec.options.default ?? '0',
    values: NUMBER_WORDS[key]?.map((meaning, value) => ({ name: String(value), meaning })),
  }),
  read({ form, key, value }) {
    const picked = (count: number): number[] =>
      Array.from({ length: count }, (_, i) => i).filter((i) => (value >> i) & 1);
    if (key === 'dmask' && form.operands.some(({ spec }) => spec.fields.returns))
      return { text: `The data has ${counted(picked(4).length, 'word')}.` };
    if (key === 'dmask')
      return {
        text: `Channels: ${
          picked(4)
            .map((bit) => 'xyzw'[bit])
            .join(', ') || 'none'
        }.`,
      };
    if (key === 'bitop3') {
      const inputs = picked(8).map((bits) => bits.toString(2).padStart(3, '0'));
      return { text: inputs.length ? `The result is 1 where abc is ${inputs.join(', ')}.` : 'The result is 0.' };
    }
    const words = NUMBER_WORDS[key]?.[value];
    return words === undefined ? undefined : { text: sentence(words) };
  },
};

function choice({ modifier, name }: ModifierEntry, ...lists: (string | undefined)[]): Offer {
  const names = lists.flatMap((list) => namesIn(modifier, list));
  return {
    syntax: [`${name}:NAME`],
    values: names.filter((one) => parses(modifier, `${name}:${one}`)).map(namedValue),
  };
}

const SWIZZLES = {
  QUAD_PERM: ['A,B,C,D', '0,1,2,3'],
  BITMASK_PERM: ['"MASK"', '"01pip"'],
  BROADCAST: ['SIZE,LANE', '2,0'],
  SWAP: ['SIZE', '2'],
  REVERSE: ['SIZE', '2'],
  FFT: ['N', '0'],
  ROTATE: ['DIRECTION,COUNT', '0,1'],
};

export const MODIFIER_MEANINGS: Readonly<Record<string, Kind>> = {
  flag: FLAG,
  cacheFlags: FLAG,
  number: NUMBER,
  boundControl: {
    offer: ({ modifier }) => ({
      syntax: ['bound_ctrl:1', ...(modifier.has('legacy') ? ['bound_ctrl:0'] : [])],
      range: modifier.has('legacy') ? 'either spelling switches it on' : '0 to 1',
      usual: 'off',
    }),
  },
  laneMask: {
    offer: NUMBER.offer,
    read({ modifier, name, value }) {
      const [size, shift] = [waveSize(modifier), name === 'row_mask' ? 4 : 2];
      const lanes = Array.from({ length: size }, (_, lane) => lane).filter(
        (lane) => (value >> ((lane >> shift) & 3)) & 1,
      );
      if (lanes.length === size || lanes.length === 0)
        return { text: `It lets ${lanes.length ? 'every' : 'no'} lane be written.` };
      return { text: `Only lanes ${runsOf(lanes)} can be written.` };
    },
  },
  choice: {
    offer: (entry) => choice(entry, entry.modifier.spec.options.names),
    read: ({ text }) => valuesIn(text),
  },
  temporalHint: {
    offer(entry) {
      if (entry.name !== 'th' && entry.name !== 'scope') return FLAG.offer(entry, entry.name);
      const hints = `TH_${entry.modifier.spec.options.access?.toUpperCase()}`;
      const offer = choice(entry, entry.name === 'th' ? hints : 'scopes');
      const bypass = entry.name === 'th' && parses(entry.modifier, `th:${hints}_BYPASS scope:SCOPE_SYS`);
      const values = [...(offer.values ?? []), ...(bypass ? [namedValue(`${hints}_BYPASS`)] : [])];
      return { ...offer, values, usual: values[0]?.name };
    },
    read: ({ text }) => valuesIn(text),
  },
  omod: {
    offer: () => ({ syntax: ['mul:2', 'mul:4', 'div:2'], usual: 'no scaling' }),
    read: ({ value }) => ({ text: `The result is multiplied by ${[1, 2, 4, 0.5][value]}.` }),
  },
  bits: {
    offer({ modifier, name }) {
      const { bits = '', only, default: usual = '0' } = modifier.spec.options;
      const entries = bits.split(',');
      const list = (entry: (index: number) => unknown): string =>
        `${name}:[${entries.map((_, i) => entry(i)).join(',')}]`;
      const free = (index: number): boolean =>
        entries[index] !== 'none' && (!only || only.split(',').includes(String(index)));
      return {
        syntax: [list((i) => (free(i) ? 'B' : 0))],
        range: 'each B is 0 or 1',
        usual: list(() => Number(usual) & 1),
      };
    },
    read: ({ form, modifier, key, value }) => ({ text: bitListWords(form, modifier, key, value) }),
  },
  dppControl: {
    offer({ modifier }) {
      const amounts = new Map<string, number[]>();
      for (const [stem, amount] of namesIn(modifier, 'dpp').map((name) => name.split(':'))) {
        if (!amounts.get(stem)?.push(Number(amount))) amounts.set(stem, amount ? [Number(amount)] : []);
      }
      const named = [...amounts]
        .filter(([stem, [first]]) => parses(modifier, first === undefined ? stem : `${stem}:${first}`))
        .map(([stem, numbers]) => (numbers.length ? `${stem}:${runsOf(numbers, '|')}` : stem));
      const syntax = [...(parses(modifier, 'quad_perm:[0,1,2,3]') ? ['quad_perm:[A,B,C,D]'] : []), ...named];
      const general = (spelling: string): string => spelling.replace(/:\d+[–|].*/, ':N');
      return { syntax, values: syntax.map(general).map(namedValue) };
    },
    read: ({ modifier, text }) => ({
      text: sentence(valueWords(text) ?? text),
      lanes: dppLanes(text, waveSize(modifier)),
    }),
  },
  dpp8: {
    offer: () => ({ syntax: ['dpp8:[A,B,C,D,E,F,G,H]'], range: 'each entry is 0 to 7' }),
    read: ({ modifier, text }) => ({ text: '', lanes: dppLanes(text, waveSize(modifier)) }),
  },
  swizzle: {
    offer({ modifier }) {
      const modes = Object.entries(SWIZZLES).filter(([mode, [, sample]]) =>
        parses(modifier, `offset:swizzle(${mode},${sample})`),
      );
      return {
        syntax: ['offset:N', ...modes.map(([mode, [rest]]) => `offset:swizzle(${mode},${rest})`)],
        range: rangeWords(numberRange(modifier)),
        usual: '0, with which each 32 lanes read their first',
        values: modes.map(([mode]) => namedValue(mode)),
      };
    },
    read: ({ modifier, text, value }) => ({
      text: valuesIn(text)?.text ?? '',
      lanes: swizzleLanes(value, modifier.has('rotates'), waveSize(modifier)),
    }),
  },
  format: {
    offer({ modifier, field }) {
      const unified = modifier.has('unified');
      const names = (unified ? ['formats'] : ['dataFormats', 'numberFormats']).flatMap((list) =>
        namesIn(modifier, list),
      );
      return {
        syntax: [unified ? 'format:[NAME]' : 'format:[DATA,NUMBER]', 'format:N'],
        range: rangeWords([0, 2 ** fieldWidth(field) - 1]),
        usual: 'one channel of 8 bits, UNORM',
        values: names.map(namedValue),
      };
    },
    read: ({ text }) => valuesIn(text),
  },
};

/** How an entry prints among the others of its part. */
export function entryText({ modifier, name }: ModifierEntry, words: Words): string {
  const text = modifier.print(words) ?? '';
  return modifier.spec.fields.value
    ? text
    : (text
        .trim()
        .split(' ')
        .find((one) => one.split(':')[0] === name) ?? '');
}

export function modifierSummary(entry: ModifierEntry, form: Form | undefined): string {
  return MODIFIER_WORDS[modifierKey(entry, form)] ?? '';
}

/** Without a form, it is the commonest use of the name. */
export function modifierMeaning(entry: ModifierEntry, name: string, form?: Form): PartMeaning {
  const key = modifierKey(entry, form);
  return answerFor(entry.modifier, `${entry.name} ${name} ${key}`, () => meaningOf(entry, name, form));
}

function meaningOf(entry: ModifierEntry, name: string, form: Form | undefined): PartMeaning {
  const { modifier } = entry;
  const key = modifierKey(entry, form);
  const { syntax, range, usual, values = [] } = MODIFIER_MEANINGS[modifier.spec.kind].offer(entry, key);
  const blank = newWords();
  modifier.omit(blank);
  const unwritten = usual ?? (entryText(entry, blank).split(':').at(-1) || values[0]?.name);
  // An offset that one form requires is left out by using another.
  const required = modifier.has('required') && modifier.spec.kind !== 'number';
  const facts = factsFrom({ Range: range, Default: required ? 'none; it must be given' : unwritten });
  return {
    name,
    role: entry.name,
    category: 'modifier',
    summary: modifierSummary(entry, form),
    syntax,
    facts,
    registers: [],
    values,
  };
}

export function modifierReading(entry: ModifierEntry, form: Form, words: Words): Reading {
  const key = modifierKey(entry, form);
  const other = otherUseWords(key, form);
  if (other) return { text: other };
  const given = { ...entry, form, words, key, value: readField(words, entry.field), text: entryText(entry, words) };
  const { kind } = entry.modifier.spec;
  const reading = MODIFIER_MEANINGS[kind].read?.(given);
  // The reading of a list of bits names each operand, which says all that the summary would.
  if (kind === 'bits' && reading?.text) return reading;
  const off = given.value === 0 && (MODIFIER_MEANINGS[kind] === FLAG || kind === 'boundControl' || key === 'fi');
  return { ...reading, text: [MODIFIER_WORDS[key], off ? 'Here it is off.' : reading?.text].filter(Boolean).join(' ') };
}
