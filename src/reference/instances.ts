// Examples: a form is filled with plain registers and values, printed, and kept if that text assembles.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import type { ModifierEntry } from '../describe/modifier-entries.ts';
import { entryText } from '../describe/modifier-meanings.ts';
import { banksOf, parses, registerText, widthOf } from '../describe/probe.ts';
import { fieldWidth, readField, sliceField, type Words, writeField } from '../model/bits.ts';
import { Draft } from '../operands/draft.ts';
import type { Operand, Part } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import { Source } from '../operands/source.ts';
import { spellingOf } from './notation.ts';
import { type ParsedLine, parseLine, printForm } from './parsed-line.ts';

export interface Instance {
  readonly text: string;
  readonly parsed: ParsedLine;
}

/** Each variation has other registers, another `dim`, and after the first a constant in place of a second SGPR. */
const VARIATIONS = 8;

/** The values of `dim` after these are multisampled images, which no sampler can read. */
const SAMPLED_DIMENSIONS = 6;

/** For each kind, texts of which the first that parses is used. Any other kind gets a small number. */
const SAMPLES: Readonly<Record<string, readonly string[]>> = {
  literal: ['0x40490fdb', '0x4248'],
  counters: ['vmcnt(0)', 'depctr_va_vdst(0)'],
  delays: ['instid0(VALU_DEP_1)'],
  hwreg: ['hwreg(1, 0, 4)'],
  message: ['sendmsg(1)'],
  indexMode: ['gpr_idx(SRC0)'],
  attribute: ['attr1.x'],
  dppControl: ['row_shr:1', 'row_newbcast:1', 'row_share:1'],
  dpp8: ['dpp8:[7,6,5,4,3,2,1,0]'],
  swizzle: ['offset:swizzle(SWAP,1)'],
  named: [],
  keyword: [],
  second: [],
  earlyFormat: [],
  vcc: [],
};

let scratch: Draft | undefined;

function sample(part: Part, texts: readonly string[], words: Words): void {
  scratch ??= new Draft();
  const draft = scratch;
  const found = texts.some((text) => {
    draft.start(words);
    return parses(part, text, draft);
  });
  if (found) words.set(draft.words);
}

/** Gives each operand registers of its own. Widths that follow later operands are right on a second call. */
function fillOperands(form: Form, words: Words, variation: number): void {
  const next: Record<string, number> = { v: 0, a: 0, s: 0 };
  const take = ({ dialect }: Operand, bank: string, count: number): number => {
    const step = dialect.registers.alignment(bank === 's' ? 0 : VGPR, count);
    const first = Math.ceil(next[bank] / step) * step;
    next[bank] = first + count;
    return first;
  };
  for (const operand of form.operands) {
    const { kind } = operand.spec;
    if (kind === 'second') next.v = 9 + variation;
    if (operand instanceof Source) {
      const banks = banksOf(operand);
      const bank = ['v', 's', 'a'].find((one) => banks.includes(one));
      const constant =
        bank === 's' && next.s > 0 && variation > 0 && form.traits.unit === 'VALU' && parses(operand, '1');
      if (!bank || constant) sample(operand, ['1', 'm0', 'null'], words);
      else {
        const count = operand.spec.fields.enable || operand.has('off') ? widthOf(operand) : operand.width(words);
        const first = take(operand, bank, count);
        if (count > 0)
          sample(operand, [registerText(operand, bank, first, count), registerText(operand, bank, first)], words);
      }
    } else if (kind === 'imageAddress') {
      for (const [i, { count }] of (operand.registers?.(words) ?? []).entries()) {
        writeField(words, sliceField(operand.field, 8 * i, 8), take(operand, 'v', count));
      }
    } else if (kind === 'message' && form.operands.length > 1) sample(operand, ['sendmsg(131)'], words);
    else if (!operand.has('quiet')) sample(operand, SAMPLES[kind] ?? ['4', '1'], words);
  }
}

function plainWords(form: Form, variation: number, typical: boolean): Words {
  // Leaving a modifier out may have cleared a bit that makes this the form that it is.
  const words = form.template().map((bits, i) => bits | form.match.value[i]);
  const sampled = form.operands.some(({ spec }) => spec.role === 'ssamp');
  const masks = form.operands.find((operand) => operand.has('masks'))?.spec.options.masks?.split(',');
  for (const modifier of form.modifiers) {
    const { name, field, spec } = modifier;
    if (name === 'dmask')
      writeField(words, field, Number(masks?.[(1 + variation) % masks.length] ?? (typical ? 15 : 1)));
    else if (name === 'dim') writeField(words, field, (1 + variation) % (sampled ? SAMPLED_DIMENSIONS : 8));
    else if (name === 'offen' && typical) writeField(words, field, 1);
    else if (modifier.has('required') || spec.kind === 'swizzle')
      sample(modifier, SAMPLES[spec.kind] ?? [`${name}:16`], words);
  }
  return words;
}

/** The values to try in a modifier's field: a few that say something else than leaving it out, then its usual one. */
function settingsOf(form: Form, entry: ModifierEntry): (number | undefined)[] {
  if (entry.modifier.has('required') || readField(Int32Array.from(form.match.mask), entry.field)) return [undefined];
  const words = form.template().slice();
  const usual = entryText(entry, words);
  const values = [3, 1, 2, 4, 8, 0].filter((value) => value < 2 ** fieldWidth(entry.field));
  const others = values.filter((value) => {
    writeField(words, entry.field, value);
    return ![usual, ''].includes(entryText(entry, words));
  });
  return [...others, undefined];
}

/** A line that assembles, to this very encoding if any does. With `entry`, the line has that modifier. */
export function instanceOf(machine: Machine, form: Form, entry?: ModifierEntry): Instance | undefined {
  let fallback: Instance | undefined;
  for (const setting of entry ? settingsOf(form, entry) : [undefined]) {
    for (let variation = 0; variation < VARIATIONS; variation++) {
      const words = plainWords(form, variation, !entry);
      for (let pass = 0; pass < 3; pass++) {
        if (entry && setting !== undefined) writeField(words, entry.field, setting);
        if (pass === 0 || (pass === 1 && form.traits.unit === 'VMEM')) fillOperands(form, words, variation);
      }
      const text = printForm(form, words, spellingOf(machine, form));
      const parsed = text && parseLine(machine, text);
      if (!parsed || (entry && !entryText(entry, words))) continue;
      if (parsed.form.encoding.amdName === form.encoding.amdName) return { text, parsed };
      fallback ??= { text, parsed };
    }
    if (fallback) return fallback;
  }
  return undefined;
}
