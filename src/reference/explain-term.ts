// Names that are no instruction: operands, modifiers, registers, counters and symbolic values.
import { distinct, groupsOf } from '../base/group.ts';
import { counterModelOf } from '../codec/counters.ts';
import type { Machine } from '../codec/machine.ts';
import { entryOf, sentence } from '../describe/meaning.ts';
import { entriesOf } from '../describe/modifier-entries.ts';
import { modifierMeaning } from '../describe/modifier-meanings.ts';
import { MODIFIER_ALIASES, MODIFIER_WORDS } from '../describe/modifier-words.ts';
import { operandMeaning } from '../describe/operand-meanings.ts';
import {
  ENCODING_WORDS,
  REAL_TYPE_PATTERN,
  ROLE_WORDS,
  SOURCE_WORDS,
  TAG_WORDS,
  typeWords,
} from '../describe/operand-words.ts';
import {
  BANK_NAMES,
  BANK_WORDS,
  COUNTER_NAMES,
  counterWords,
  REGISTER_WORDS,
  registerWords,
} from '../describe/register-words.ts';
import { valueWords } from '../describe/value-words.ts';
import type { PartSpec, ShapeSpec } from '../model/specs.ts';
import { MODIFIER_KINDS, OPERAND_KINDS } from '../operands/kinds.ts';
import { namesOf, type Speaker } from './audience.ts';
import { ROLE_NAMES } from './notation.ts';
import type { Term } from './records.ts';

/** The parts of a table that have `word` as a role, name or field. No form is made for this. */
function partsMentioning({ table }: Machine, word: string): { index: number; spec: PartSpec }[] {
  return table.documentsWith(`"${word}"`, '{"kind"').map((index) => ({ index, spec: table.part(index) }));
}

/** The sections of the reference in which a part occurs. */
function encodingsOf({ table }: Machine, part: number): string[] {
  const shapes = [`,${part},`, `,${part}]`].flatMap((fragment) => table.documentsWith(fragment, '{"encoding"'));
  const having = shapes
    .map((index) => JSON.parse(table.string(index)) as ShapeSpec)
    .filter(({ parts }) => parts.includes(part));
  return distinct(having.map(({ encoding }) => table.encoding(encoding).name.split('_')[0])).sort();
}

type Use = Omit<Term['uses'][number], 'processors'>;

function usesOf(speakers: readonly Speaker[], usesOn: (machine: Machine) => Use[]): Pick<Term, 'uses' | 'processors'> {
  const all = speakers.flatMap((speaker) => usesOn(speaker.machine).map((use) => ({ speaker, use })));
  const groups = groupsOf(all, ({ use }) => JSON.stringify(use));
  return {
    processors: namesOf(all.map(({ speaker }) => speaker)),
    uses: groups.map((group) => ({ processors: namesOf(group.map(({ speaker }) => speaker)), ...group[0].use })),
  };
}

const everywhere = (category: Term['category'], name: string, summary: string | undefined): Term[] =>
  summary ? [{ category, name, summary, processors: [], uses: [] }] : [];

function where(speakers: readonly Speaker[], terms: Term[], has: (machine: Machine) => boolean): Term[] {
  const processors = terms.length ? namesOf(speakers.filter(({ machine }) => has(machine))) : [];
  return processors.length ? terms.map((term) => ({ ...term, processors })) : [];
}

function modifierTerm(speakers: readonly Speaker[], name: string): Term[] {
  const lanes =
    /^(quad_perm|(row|wave)_(?!mask|en))/.test(name) && valueWords(name.includes('mirror') ? name : `${name}:N`);
  const key = lanes ? 'dpp_ctrl' : (entryOf(MODIFIER_ALIASES, name) ?? name.replace(/^offset\d\d[su]?$/, 'offset'));
  const summary = entryOf(MODIFIER_WORDS, key);
  if (!summary) return [];
  const written = key.replace(/^(m|lane|scale|sparse|format)_(?=op_sel|cbsz|abid|blgp)/, '');
  const known = new Map<string, string[]>();
  const found = usesOf(speakers, (machine) => {
    const specs = partsMentioning(machine, written).filter(
      ({ spec: { kind, options } }) => kind in MODIFIER_KINDS && options.refused === undefined && options.max !== '0',
    );
    return specs.flatMap(({ index, spec }) => {
      const modifier = new MODIFIER_KINDS[spec.kind](spec, machine.dialect);
      const entries = entriesOf(modifier).filter(
        (entry) => entry.name === written && (!lanes || modifier.startsWith(name)),
      );
      if (entries.length === 0) return [];
      // An offset has another range in each encoding. The search for those is slow, so equal parts share it.
      const key = machine.table.string(index);
      if (written === 'offset' && !known.has(key)) known.set(key, encodingsOf(machine, index));
      return { encodings: known.get(key) ?? [], meaning: modifierMeaning(entries[0], name) };
    });
  });
  if (found.uses.length === 0) return [];
  if (lanes)
    return [
      { category: 'modifier', name, summary: `A control of DPP: ${lanes}. A row is 16 lanes.`, ...found, uses: [] },
    ];
  // The length of a list of bits, and the other uses of a name, depend on the instruction and are told with it.
  const varies = written !== key || found.uses[0].meaning.syntax[0].includes(':[B');
  return [{ category: 'modifier', name, summary, ...found, ...(varies && { uses: [] }) }];
}

const OPERAND_ALIASES: Readonly<Record<string, string>> = {
  src: 'src0',
  vsrc: 'src0',
  ssrc: 'ssrc0',
  vdata0: 'vdata',
  sendmsg: 'message',
  gpr_idx: 'mode',
};

function operandTerm(speakers: readonly Speaker[], name: string): Term[] {
  const renamed = Object.keys(ROLE_NAMES).find((role) => ROLE_NAMES[role] === name);
  const source = /^vsrc[012]$/.test(name) ? name.slice(1) : undefined;
  const role = source ?? entryOf(OPERAND_ALIASES, name) ?? (Object.hasOwn(ROLE_WORDS, name) ? name : renamed);
  if (!role) return [];
  const kinds = /^v/.test(name)
    ? ' It takes only vector registers.'
    : /^ssrc/.test(name)
      ? ' It takes only scalar values.'
      : '';
  const summary = ROLE_WORDS[role] + kinds;
  // What a register operand takes differs from one instruction to the next, and is told with the instruction.
  if (/src|dst|data|addr|base|samp|offset|scale/.test(role)) return everywhere('operand', name, summary);
  const found = usesOf(speakers, (machine) =>
    partsMentioning(machine, role)
      .filter(({ spec }) => spec.role === role && spec.kind in OPERAND_KINDS)
      .map(({ spec }) => ({
        encodings: [],
        meaning: operandMeaning(new OPERAND_KINDS[spec.kind](spec, machine.dialect), name),
      })),
  );
  return found.uses.length ? [{ category: 'operand', name, summary, ...found }] : [];
}

function registerTerm(speakers: readonly Speaker[], name: string): Term[] {
  const prefix = /^([a-z]+)(\d{1,4}(\.[lh])?|\[\d+(:\d+)?\])$/.exec(name)?.[1];
  const bank = entryOf(BANK_NAMES, prefix ?? name) ?? name.replace(/^accvgpr/, 'agpr').replace(/s$/, '');
  const banks = everywhere('register', bank, entryOf(BANK_WORDS, bank));
  if (banks.length) return where(speakers, banks, ({ processor }) => bank !== 'agpr' || processor.limits.agprs > 0);
  const codes = [name, `${name}_lo`];
  return where(speakers, everywhere('register', name, registerWords(name)), ({ dialect }) =>
    codes.some((code) => dialect.registers.codeOf(code) !== undefined),
  );
}

function counterTerm(speakers: readonly Speaker[], name: string): Term[] {
  const full = counterWords(name) ? name : `depctr_${name}`;
  const what = counterWords(
    full,
    speakers.length === 1 ? speakers[0].machine.processor.architecture.generation : undefined,
  );
  const terms = everywhere(
    'counter',
    full,
    what && `Counts the wave's unfinished ${what}. A wait for N holds the wave until at most N are left.`,
  );
  return where(speakers, terms, (machine) =>
    full.startsWith('depctr')
      ? partsMentioning(machine, full).length > 0
      : counterModelOf(machine).counters.some((one) => one.name === full),
  );
}

function valueTerm(speakers: readonly Speaker[], name: string): Term[] {
  const spelt = [name.toUpperCase(), name].find((one) => valueWords(one) !== undefined && !one.includes(':'));
  const terms = spelt ? everywhere('value', spelt, sentence(valueWords(spelt) as string)) : [];
  return where(speakers, terms, ({ table }) =>
    table.documentsWith(`"${spelt}"`, '{"').some((index) => /^\{"\d/.test(table.string(index))),
  );
}

export function termsFor(speakers: readonly Speaker[], written: string): Term[] {
  const name = written.toLowerCase().replace(/^[:_]|:.*$/g, '');
  const upper = name.toUpperCase();
  return [
    ...registerTerm(speakers, written.toLowerCase()),
    ...modifierTerm(speakers, name),
    ...operandTerm(speakers, name),
    ...counterTerm(speakers, name.replace(/\(.*/, '')),
    ...valueTerm(speakers, name),
    ...everywhere('notation', name, entryOf(SOURCE_WORDS, name) ?? entryOf(TAG_WORDS, name)),
    ...everywhere(
      'type',
      name,
      REAL_TYPE_PATTERN.test(name) ? `The type of an operand that holds: ${typeWords(name, true)}.` : undefined,
    ),
    ...everywhere('encoding', upper, entryOf(ENCODING_WORDS, upper)),
  ];
}

/** Every term that has words of its own, for searches and suggestions. */
export function glossary(): { name: string; summary: string }[] {
  const tables = [REGISTER_WORDS, BANK_WORDS, MODIFIER_WORDS, ROLE_WORDS, SOURCE_WORDS, ENCODING_WORDS];
  const counters = COUNTER_NAMES.map((name) => [name, `Counts unfinished ${counterWords(name)}.`]);
  const entries = [...tables.flatMap((table) => Object.entries(table)), ...counters];
  return distinct(
    entries.map(([name, summary]) => ({ name, summary })),
    ({ name }) => name,
  );
}
