// Which registers an instruction reads and writes.
import { countBits, fieldWidth, readField, type Words } from '../model/bits.ts';
import { dataType } from '../model/data-types.ts';
import type { Modifier, Operand, RegisterRange } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';
import { bankedRegisters } from './vgpr-banks.ts';

export interface Access {
  readonly read: boolean;
  readonly written: boolean;
}

/** A register that an instruction uses without naming it. */
export interface ImplicitUse extends Access {
  readonly name: string;
  /** Its name in the description, which is the same in both wave sizes. */
  readonly key: string;
  readonly registers: readonly string[];
}

/** Which of an operand's registers are read, and which are written. */
export interface Usage extends Access {
  readonly reads: readonly RegisterRange[];
  readonly writes: readonly RegisterRange[];
}

const valueIn = (operand: Operand, field: string, words: Words): number =>
  readField(words, operand.spec.fields[field] ?? []);

/** `banks` is the mode that `banksAfter` follows. */
export function usageOf(form: Form, operand: Operand, words: Words, banks = 0): Usage {
  const ranges = bankedRegisters(operand, words, banks);
  if (operand.has('written')) return destinationUsage(form, operand, ranges, words);
  const writes = resultsIn(operand, ranges, words);
  return { read: true, written: writes.length > 0, reads: pickedOf(operand, ranges, words), writes };
}

/** The modifiers that `usageOf` consults for an operand. */
export function modifiersInUsage(form: Form, operand: Operand): Modifier[] {
  if (!operand.has('written')) return [];
  return form.modifiers.filter((modifier) => modifier.has('status') || modifier.keepsDestination);
}

/**
 * A destination counts as read wherever some of what it held may remain or matter. Lanes that `exec` switches off do
 * not count; that holds for every vector instruction, which is why they all read `exec`.
 */
function destinationUsage(form: Form, operand: Operand, ranges: readonly RegisterRange[], words: Words): Usage {
  const [range] = ranges;
  const vector = range !== undefined && range.code >= VGPR;
  if (vector && form.modifiers.some((modifier) => modifier.has('status') && modifier.print(words))) {
    // The status may be left unwritten without a fault, and the data with one. Only `extra` shows the status in the text.
    const all = [{ code: range.code, count: range.count + 1 - valueIn(operand, 'extra', words) }];
    return { read: true, written: true, reads: all, writes: all };
  }
  if (operand.has('kept') || (vector && form.modifiers.some((modifier) => modifier.keepsDestination?.(words)))) {
    return { read: true, written: true, reads: ranges, writes: ranges };
  }
  const reads = vector && endsInHalf(operand, words) ? [{ code: range.code + range.count - 1, count: 1 }] : [];
  return { read: reads.length > 0, written: true, reads, writes: ranges };
}

/** Whether a load that `merges` packs an odd number of 16-bit channels, and so keeps half of its last register. */
function endsInHalf(operand: Operand, words: Words): boolean {
  if (!operand.has('merges')) return false;
  const { fields, options, type } = operand.spec;
  if (!fields.packed) return dataType(type ?? 'b32', false).bits % 32 !== 0;
  const channels = Number(options.channels ?? (countBits(valueIn(operand, 'dmask', words)) || 1));
  return valueIn(operand, 'packed', words) !== 0 && channels % 2 === 1;
}

/** Each bit of `picks` selects one register of a pair. */
function pickedOf(operand: Operand, ranges: readonly RegisterRange[], words: Words): readonly RegisterRange[] {
  const { picks } = operand.spec.fields;
  if (!picks) return ranges;
  const high = countBits(readField(words, picks));
  if (high > 0 && high < fieldWidth(picks)) return ranges;
  // A computed value, such as `src_scc`, is no pair of registers.
  const { registers } = operand.dialect;
  return ranges.map(({ code }) => ({ code: high && !registers.sourceOf(code) ? code + 1 : code, count: 1 }));
}

/** What comes back in a source: the entries that it `rewrites`, or an atomic operation's `results` if it asks for them. */
function resultsIn(operand: Operand, ranges: readonly RegisterRange[], words: Words): readonly RegisterRange[] {
  const { rewrites, results } = operand.spec.options;
  if (rewrites) return rewrites.split(',').flatMap((entry) => ranges[Number(entry)] ?? []);
  if (!operand.returns(words)) return [];
  // Where the status of a compare-and-swap goes is not documented, so all of its registers may change.
  if (!results || valueIn(operand, 'extra', words)) return ranges;
  return ranges.map(({ code, count }) => ({
    code,
    count: results === 'half' ? Math.ceil(count / 2) : Number(results),
  }));
}

export function singleRegisters({ dialect }: Machine | Operand, ranges: readonly RegisterRange[]): string[] {
  const { registers } = dialect;
  const names: string[] = [];
  for (const { code, count } of ranges) {
    const sources = registers.sourceOf(code);
    for (const source of sources ?? []) names.push(...implicitRegisters(source, dialect.wave64));
    for (let i = 0; !sources && i < count; i++) {
      const name = registers.singleName(code + i);
      if (name) names.push(name);
    }
  }
  return names;
}

function implicitRegisters(name: string, wave64: boolean): string[] {
  if (name === 'exec' || name === 'vcc') return wave64 ? [`${name}_lo`, `${name}_hi`] : [`${name}_lo`];
  return name === 'flat_scratch' ? [`${name}_lo`, `${name}_hi`] : [name];
}

/** Those of each form where no modifier adds to them. A form belongs to one machine. */
const usualUses = new WeakMap<Form, readonly ImplicitUse[]>();

export function implicitUses({ wave64 }: Machine, form: Form, words: Words): readonly ImplicitUse[] {
  const added = form.modifiers.filter((modifier) => modifier.spec.options.reads && modifier.print(words));
  if (added.length > 0) return usesWith(form, added, wave64);
  if (!usualUses.has(form)) usualUses.set(form, usesWith(form, added, wave64));
  return usualUses.get(form) as readonly ImplicitUse[];
}

function usesWith(form: Form, modifiers: readonly Modifier[], wave64: boolean): ImplicitUse[] {
  const reads = [
    ...(form.traits.reads?.split(',') ?? []),
    ...modifiers.map(({ spec }) => spec.options.reads as string),
  ];
  const writes = form.traits.writes?.split(',') ?? [];
  return [...new Set(writes.concat(reads))].map((name) => {
    const registers = implicitRegisters(name, wave64);
    return {
      name: registers.length > 1 ? name : registers[0],
      key: name,
      registers,
      read: reads.includes(name),
      written: writes.includes(name),
    };
  });
}
