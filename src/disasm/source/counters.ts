// Addresses that code takes from the program counter: as expressions where that is possible, and guarded where not.

import { hex } from '../../base/hex.ts';
import { countUpTo } from '../../base/search.ts';
import type { Machine } from '../../codec/machine.ts';
import { type DistanceLiteral, followCounter, type TakenAddress } from '../../flow/addresses.ts';
import { type Place, RANK, type Range, type Sheet } from './sheet.ts';
import { comment, guard, plus } from './spelling.ts';

/** A place in the object, or a symbol that a linker looks up. `extra` is added to the symbol or to its slot. */
export type Reference =
  { readonly place: Place } | { readonly name: string; readonly throughSlot: boolean; readonly extra: number };

export interface Resolver {
  resolve(sheet: Sheet, address: TakenAddress): Reference | undefined;
}

const PIN_MACRO = 'must_stay_at';

/** Makes the addresses symbolic that are taken at `counters`, and returns the offsets of those that cannot be. */
export function addCounters(sheet: Sheet, counters: readonly Range[], machine: Machine, resolver: Resolver): number[] {
  const aligned = Float64Array.from(sheet.alignments.keys()).sort();
  return counters
    .filter(({ start, end }) => {
      const taken = followCounter(machine, sheet.bytes, start, end);
      if (typeof taken === 'string') return taken === 'unknown';
      const reference = resolver.resolve(sheet, taken);
      return !reference || !addReference(sheet, taken, reference, aligned);
    })
    .map(({ start }) => start);
}

function addReference(sheet: Sheet, taken: TakenAddress, reference: Reference, aligned: Float64Array): boolean {
  const { counter, distance, literals, fixed } = taken;
  const place = 'place' in reference ? reference.place : undefined;
  const near = place?.sheet === sheet;
  const target = counter + distance;
  if (!near && (fixed === 'distance' || literals.some(({ sign }) => sign < 0))) return false;
  // What is added to an address in code, or to one that is jumped to, counts on distances that are written nowhere.
  const isComputed = taken.indexing === 'jumped' || (taken.indexing === 'added' && place?.sheet.isCode(place.offset));
  // Padding between the two would hide their distance from a conditional.
  const spansPadding =
    countUpTo(aligned, counter - 1) !== countUpTo(aligned, target - 1) ||
    sheet.alignments.has(Math.max(counter, target));
  if (fixed === 'distance' && (spansPadding || target < 0 || target > sheet.section.size)) return false;

  const name = 'place' in reference ? reference.place.sheet.nameAt(reference.place.offset) : reference.name;
  const pc = sheet.labelBehind('pc', counter);
  for (const literal of literals) {
    sheet.patches.set(literal.offset, {
      size: literal.size,
      onlyAsData: literal.part === 'wide' && literal.size === 4,
      expression: near
        ? () => difference(name, pc, literal)
        : (here) => relocated(name, reference, `(${here}-${pc})`, literal),
    });
  }
  if (near && fixed === 'distance') {
    const message = `the distance from ${pc} to the address that is taken there is an inline constant, and this edit changes it`;
    sheet.insert(Math.max(counter, target), RANK.guard, guard(`.if ${name} - ${pc} != ${distance}`, message));
  } else if (near && fixed === 'direction' && target > 0 && target <= sheet.section.size && distance !== 0) {
    const message = `the address that is taken at ${pc} has a constant sign, and its target must stay on the same side`;
    sheet.insert(counter, RANK.guard, guard(`${distance < 0 ? '.ifndef' : '.ifdef'} ${name}`, message));
  }
  return !isComputed;
}

function difference(target: string, pc: string, { part, sign, bias }: DistanceLiteral): string {
  const whole = (sign < 0 ? `${pc}-${target}` : `${target}-${pc}`) + plus(-bias);
  return part === 'high' ? `(${whole})>>32` : whole;
}

/** A relocation gives the distance from the literal, so the literal's own distance from the counter is added. */
function relocated(
  name: string,
  reference: Reference,
  fromCounter: string,
  { part, size, bias }: DistanceLiteral,
): string {
  const { throughSlot = false, extra = 0 } = 'place' in reference ? {} : reference;
  const half = part === 'high' ? 'hi' : 'lo';
  const specifier = throughSlot
    ? size === 8
      ? '@gotpcrel'
      : `@gotpcrel32@${half}`
    : size === 8
      ? '@rel64'
      : `@rel32@${half}`;
  return `${name}${specifier}+${fromCounter}${plus(extra - bias)}`;
}

/** The macro by which `pin` stops an assembly. `unknown` are the places of the addresses that could not be followed. */
export function pinMacro(unknown: readonly Place[]): string {
  const addresses = unknown.slice(0, 8).map(({ sheet, offset }) => hex(sheet.section.address + offset));
  const where = `${addresses.join(', ')}${unknown.length > addresses.length ? ' and more' : ''}`;
  const message = `this edit moves code or data, and the address that is taken from the program counter at ${where} may depend on where that is`;
  return [
    '\n',
    comment(`What is done with the program counter at ${where} could not be followed,`),
    comment(
      'so nothing may move. Once you have made that symbolic, empty this macro and align the kernels with .p2align 8.',
    ),
    `.macro ${PIN_MACRO} start, offset\n${guard('.if . - \\start != \\offset', message)}.endm\n`,
  ].join('');
}

/** Holds the symbols and labels of a section, and its end, where they are. */
export function pin(sheet: Sheet, unknown: readonly number[]): void {
  const { size } = sheet.section;
  const start = sheet.label(0);
  for (const offset of unknown)
    sheet.insert(offset, RANK.guard, `\t${comment('This use of the program counter could not be followed.')}`);
  const named = sheet.inserts
    .filter(({ rank }) => rank === RANK.symbol || rank === RANK.label)
    .map(({ offset }) => offset);
  for (const offset of new Set([...named, ...unknown, size])) {
    if (offset === 0) continue;
    sheet.inserts.push({
      offset,
      rank: RANK.label,
      text: (here) => (here === '.' ? `\t${PIN_MACRO} ${start}, ${hex(offset)}\n` : ''),
    });
  }
}
