// What `op_sel`, `neg_lo` and their like say of each operand.
import type { Form } from '../codec/form.ts';
import { fieldWidth } from '../model/bits.ts';
import type { Modifier } from '../operands/part.ts';
import { Source } from '../operands/source.ts';
import { listed, sentence } from './meaning.ts';

/** In a list that has entries for the sources and the result, the bit of the result. */
const RESULT_BIT = 3;

const UNUSED = 'It has no use in this instruction.';

interface Entry {
  readonly operand: Source;
  /** The operand's role; for a matrix, its letter. */
  readonly name: string;
  readonly set: boolean;
}

function operandsOfList(form: Form, modifier: Modifier, value: number): Entry[] {
  const bits = new Set(modifier.spec.options.bits?.split(',').map(Number));
  return [...bits].flatMap((bit) => {
    const role = bit === RESULT_BIT ? 'vdst' : `src${bit}`;
    const operand = form.operands.find(({ spec }) => spec.role === role);
    const name = form.traits.unit === 'MATRIX' ? 'ABCD'[bit] : role;
    return operand instanceof Source ? { operand, name, set: ((value >> bit) & 1) === 1 } : [];
  });
}

const half = ({ set }: Entry): string => (set ? 'high' : 'low');
const names = (entries: readonly Entry[]): string => listed(entries.map(({ name }) => name));

/** What `op_sel` or `neg_lo` (low), or their `_hi` twins, feed: a part of the result, or a term of a dot product. */
function fedBy(form: Form, low: boolean): string {
  const { type } = form.operands[0] as Source;
  if (type.elements === 1) return `the ${low ? 'first' : 'second'} product`;
  return `the ${low ? 'low' : 'high'} ${type.elementBits === 32 ? 'register' : 'half'} of the result`;
}

function negations(form: Form, entries: readonly Entry[], key: string, matrix: boolean): string {
  const set = entries.filter((entry) => entry.set);
  if (set.length === 0) return 'It changes no source.';
  const { type } = set[0].operand;
  if (type.family === 'b' && type.elements > 1)
    return key === 'neg_lo' ? `The elements of ${names(set)} are signed.` : '';
  if (type.family === 'i' || type.family === 'u') return 'Negation is defined only for floats, and these are integers.';
  if (key === 'neg') return `Negates ${names(set)}.`;
  const effects = set.map(({ name, operand }) => {
    if (matrix && name === 'C') return key === 'neg_lo' ? 'negates C' : 'takes the absolute values of C';
    if (matrix) return `negates the elements in the ${key === 'neg_lo' ? 'low' : 'high'} halves of ${name}`;
    if (operand.type.elements > 1) return `negates ${name} for ${fedBy(form, key === 'neg_lo')}`;
    if (key === 'neg_lo') return `negates ${name}`;
    const absolute = entries[0].operand.type.family === 'fp';
    return absolute ? `takes the absolute value of ${name}` : `sets the high negation bit of ${name}`;
  });
  return sentence(listed(effects));
}

function packedHalves(form: Form, entries: readonly Entry[], key: string): string {
  const { type, spec } = entries[0].operand;
  const picks = entries
    .filter(({ operand }) => operand.type.elements > 1)
    .map((entry) => `the ${half(entry)} ${type.elementBits === 32 ? 'register' : 'half'} of ${entry.name}`);
  // A move takes just one register from each source.
  if (spec.fields.picks && fieldWidth(spec.fields.picks) === 1)
    return key === 'op_sel' ? `The result is ${picks.join(', then ')}.` : UNUSED;
  return sentence(`${fedBy(form, key === 'op_sel')} comes from ${listed(picks)}`);
}

function halves(entries: readonly Entry[]): string {
  if (entries.some(({ operand, set }) => set && operand.type.bits !== 16)) return '';
  const narrow = entries.filter(({ operand }) => operand.type.bits === 16);
  const effects = narrow.map(
    (entry) => `${entry.operand.has('written') ? 'writes' : 'reads'} the ${half(entry)} half of ${entry.name}`,
  );
  return effects.length ? sentence(listed(effects)) : '';
}

/** Empty where only the instruction's own description can say. */
export function bitListWords(form: Form, modifier: Modifier, key: string, value: number): string {
  const entries = operandsOfList(form, modifier, value);
  const matrix = form.traits.unit === 'MATRIX';
  if (key.startsWith('neg')) return negations(form, entries, key, matrix);
  if (key === 'scale_op_sel' || entries.length === 0) return '';
  if (key === 'lane_op_sel') {
    return `Inactive lanes ${value & 1 ? 'can' : 'cannot'} be read, and a lane with nothing to read ${value & 2 ? 'gets zero' : 'is not written'}.`;
  }
  if (key === 'm_op_sel_hi')
    return `It reads ${listed(entries.map(({ name, set }) => `${name} as ${set ? 16 : 32} bits`))}.`;
  if (key === 'm_op_sel')
    return `Where they have 16 bits, it reads ${listed(entries.map((entry) => `the ${half(entry)} half of ${entry.name}`))}.`;
  if (matrix)
    return key === 'op_sel' ? `C and D are in the ${value & 4 ? 'high' : 'low'} halves of their registers.` : UNUSED;
  return form.modifiers.some(({ name }) => name === 'op_sel_hi') ? packedHalves(form, entries, key) : halves(entries);
}
