// Operands that are registers or constants.
import type { Form } from '../codec/form.ts';
import { usageOf } from '../codec/usage.ts';
import { readField, type Words } from '../model/bits.ts';
import { VGPR, WIDE_LITERAL } from '../operands/register-file.ts';
import type { Source } from '../operands/source.ts';
import { counted, listed, type NamedValue, sentence } from './meaning.ts';
import { namesIn } from './modifier-meanings.ts';
import { typeWords } from './operand-words.ts';
import { banksOf, inputModifiersOf, parses, registerText, widthOf } from './probe.ts';
import { registerWords } from './register-words.ts';

export interface OperandOffer {
  readonly syntax: readonly string[];
  readonly facts?: Readonly<Record<string, string | false | undefined>>;
  readonly registers?: readonly string[];
  readonly values?: readonly NamedValue[];
}

const BANKS: Readonly<Record<string, string>> = { v: 'VGPR', a: 'AGPR', s: 'SGPR' };

/** In this wave size; undefined for an address or other operand that has none. */
export function typeName({ spec, dialect }: Source): string | undefined {
  return (dialect.wave64 ? spec.options.wave64 : undefined) ?? spec.type;
}

function hasVaryingWidth({ spec }: Source): boolean {
  return (spec.fields.by ?? spec.fields.dmask) !== undefined;
}

function widthWords(source: Source): string {
  const causes = source.spec.options.follows?.split(',').map((name) => `\`${name}\``);
  if (hasVaryingWidth(source)) return `follows ${causes ? listed(causes) : 'the format'}`;
  if (source.halves) return 'half a register';
  return `${counted(widthOf(source), 'register')}${source.spec.fields.extra ? ', and one more with `tfe`' : ''}`;
}

function constantWords(source: Source): string | undefined {
  const kinds = [
    source.takes.includes('i') && parses(source, '1') && 'inline',
    parses(source, '0x1234') && 'literal',
    source.type.bits === 64 && parses(source, '0x123456789abcdef') && '64-bit literal',
  ].filter((kind) => kind !== false);
  if (kinds.length === 0) return source.has('written') ? undefined : 'none';
  return kinds.join() === 'inline' ? 'inline only (-16 to 64, ±0.5, ±1.0, ±2.0, ±4.0…)' : listed(kinds, 'or');
}

function accessWords(source: Source): string {
  if (source.has('written')) return source.has('kept') ? 'written, and also read or partly kept' : 'written';
  return source.spec.fields.returns ? 'read, and written if the old value is returned' : 'read';
}

export function sourceOffer(source: Source): OperandOffer {
  const banks = banksOf(source);
  const [count, varies, type] = [widthOf(source), hasVaryingWidth(source), typeName(source)];
  const spelling = (bank: string): string[] => {
    if (varies || count > 1) return [`${bank}[N:${varies ? 'M' : `N+${count - 1}`}]`];
    return source.halves && bank === 'v' ? ['vN.l', 'vN.h'] : [`${bank}N`];
  };
  const bankWords = (bank: string): string => {
    const step = source.has('unaligned') ? 1 : source.dialect.registers.alignment(bank === 's' ? 0 : VGPR, count);
    const low = bank === 'v' && count === 1 && !parses(source, registerText(source, bank, 128));
    return `${BANKS[bank]}s${low ? ' below v128' : ''}${step > 1 ? ` from a multiple of ${step}` : ''}`;
  };
  const constants = constantWords(source);
  const scalar = /[scd]/.test(source.takes);
  const named = scalar ? ['registers', 'pairs', 'values'].flatMap((list) => namesIn(source, list)) : [];
  // An operand whose width follows other parts only finds out later that it cannot be off.
  const off =
    source.spec.kind === 'source' || source.spec.fields.enable
      ? !source.has('quiet') && parses(source, 'off')
      : /:0|,0$/.test(source.spec.options.sizes ?? '');
  return {
    syntax: [
      ...banks.flatMap(spelling),
      ...(constants && constants !== 'none' ? ['CONSTANT'] : []),
      ...(off ? ['off'] : []),
    ],
    registers: named.filter((name) => parses(source, name)),
    facts: {
      Access: accessWords(source),
      Type: type && !varies && typeWords(type, source.dialect.wave64),
      Registers: listed(banks.map(bankWords), 'or').replace(/^VGPRs( from a multiple of \d+)(?= or AGPRs\1$)/, 'VGPRs'),
      Width: widthWords(source),
      Constants: constants,
      Modifiers: inputModifiersOf(source)
        .map((form) => `\`${form}\``)
        .join(', '),
    },
  };
}

function literalWords(source: Source, words: Words): string {
  const { family, elementBits, elements } = source.type;
  if (source.code(words) === WIDE_LITERAL) return 'a literal, in two words of its own';
  if (family !== 'f' || elementBits !== 32 || elements !== 1) return 'a literal, in a word of its own';
  const value = new Float32Array(Int32Array.of(readField(words, source.spec.fields.literal ?? [])).buffer)[0];
  return `a literal, in a word of its own, worth ${Number(value.toPrecision(8))}`;
}

/** What a source or destination is in one instruction. */
export function sourceWords(form: Form, source: Source, words: Words): string {
  const text = source.print(words) ?? '';
  const count = source.width(words);
  if (count === 0) return 'It is not used here.';
  const code = source.code(words);
  const kind = source.classOf(code);
  const name = source.dialect.registers.name(code, count) ?? '';
  const special = kind === 'i' || kind === 'l' ? undefined : registerWords(name);
  const half = /\.([lh])\b/.exec(text)?.[1];
  let what = special ? `\`${name}\`` : counted(count, BANKS[kind] ?? 'register');
  if (kind === 'i') what = 'an inline constant';
  else if (kind === 'l') what = literalWords(source, words);
  else if (half) what = `the ${half === 'l' ? 'low' : 'high'} half of a VGPR`;
  const type = hasVaryingWidth(source) ? undefined : typeName(source);
  const { read, written } = usageOf(form, source, words);
  const changes = [
    text.includes('|') && 'its absolute value is taken',
    /^(-[^\d]|neg\()/.test(text) && 'it is negated',
    text.includes('sext(') && 'its sign is extended',
    read && written && (source.has('written') ? 'what it held before is read or may remain' : 'it also gets a result'),
  ].filter((change) => change !== false);
  const main = `${what}${type ? `, as ${typeWords(type, source.dialect.wave64).replace(/^(?!\d+ ×)/, 'a ')}` : ''}`;
  return [sentence([main, ...changes].join('; ')), special].filter(Boolean).join(' ');
}
