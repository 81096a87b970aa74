// A modifier as a reader sees it. One part of the engine may hold several, such as `glc` and `slc`.
import type { Form } from '../codec/form.ts';
import { type Field, fieldWidth, newWords, readField } from '../model/bits.ts';
import type { Modifier } from '../operands/part.ts';
import { hasMixedFormats, isSparse } from './matrix-layout.ts';
import { perPart, rangeOf } from './probe.ts';

export interface ModifierEntry {
  readonly modifier: Modifier;
  /** What source calls it; for one that has several spellings, its role. */
  readonly name: string;
  readonly field: Field;
}

export function entriesOf(modifier: Modifier): ModifierEntry[] {
  const { fields, kind, role } = modifier.spec;
  if (fields.value)
    return [
      { modifier, name: kind === 'swizzle' ? role : kind === 'omod' ? kind : modifier.name, field: fields.value },
    ];
  return modifier.spellings().map((name) => ({ modifier, name, field: fields[name] ?? [] }));
}

export const numberRange = /* @__PURE__ */ perPart((modifier: Modifier) => rangeOf(modifier, `${modifier.name}:`));

/** Those that can say something in this form: not those that it refuses, has no bits for, or fixes at zero. */
export function usableEntries(form: Form): ModifierEntry[] {
  const { mask, value } = form.match;
  const settable = newWords().map((_, i) => ~mask[i] | value[i]);
  return form.modifiers
    .filter(({ spec: { options } }) => options.refused === undefined && options.only !== 'none')
    .filter((modifier) => modifier.spec.options.max !== '0' || numberRange(modifier)[1] > 0)
    .flatMap(entriesOf)
    .filter(({ field }) => fieldWidth(field) > 0 && readField(settable, field) !== 0);
}

/** Its key in `MODIFIER_WORDS`: its name, with a prefix where the form gives the name another use. */
export function modifierKey({ name, modifier }: ModifierEntry, form: Form | undefined): string {
  if (!form) return name;
  if (name === 'op_sel' || name === 'op_sel_hi') {
    if (form.operands.some(({ spec }) => spec.type === 'fx')) return `m_${name}`;
    if (form.traits.unit === 'MATRIX' && !form.modifiers.some((one) => one.name === 'neg_lo')) return 'scale_op_sel';
    return modifier.spec.options.only === '0,1' ? 'lane_op_sel' : name;
  }
  if ((name === 'cbsz' || name === 'abid') && isSparse(form)) return `sparse_${name}`;
  return (name === 'cbsz' || name === 'blgp') && hasMixedFormats(form) ? `format_${name}` : name;
}
