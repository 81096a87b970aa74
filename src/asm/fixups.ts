// Fills in the values that were not known where they stood, and makes relocations of those that only a linker can know.
import * as elf from '../elf/constants.ts';
import { type Expression, Operation } from '../lexer/expression.ts';
import { applyBinary, type Integer } from '../lexer/operators.ts';
import { MINUS, PLUS, RIGHT_SHIFT } from '../lexer/tokens.ts';
import { type Evaluator, isNumber, type Value, whyNoNumber } from './evaluate.ts';
import { type Place, Refusal } from './place.ts';
import type { Section } from './section.ts';
import { type AsmSymbol, Reference } from './symbol.ts';

export interface Patch {
  readonly kind: 'branch' | 'literal' | 'data' | 'relocation';
  readonly section: Section;
  readonly offset: number;
  /** In bytes. */
  readonly size: number;
  readonly expression: Expression;
  readonly place: Place;
  /** What `.reloc` asks for. */
  readonly forced?: { readonly where: Expression; readonly type: number };
}

export interface Relocation {
  readonly section: Section;
  readonly offset: number;
  readonly type: number;
  readonly symbol: AsmSymbol | undefined;
  readonly addend: Integer;
  readonly place: Place;
}

const ABSOLUTE = [elf.R_AMDGPU_ABS32_LO, elf.R_AMDGPU_ABS32_HI, elf.R_AMDGPU_ABS64];
const RELATIVE = [elf.R_AMDGPU_REL32_LO, elf.R_AMDGPU_REL32_HI, elf.R_AMDGPU_REL64];
const HIGH_HALVES = [elf.R_AMDGPU_ABS32_HI, elf.R_AMDGPU_REL32_HI];

const add = (a: Integer, b: Integer): Integer => applyBinary(PLUS, a, b) as Integer;

/** Whether a value can be stored in so many bytes, with or without a sign. */
export function fits(value: Integer, size: number): boolean {
  const half = size === 4 ? 2 ** 31 : 1 << (8 * size - 1);
  return size === 8 || (value >= -half && value < 2 * half);
}

/** In a literal, an address stands for its distance from the literal, unless something is subtracted from it. */
export function isRelative(expression: Expression | undefined): boolean {
  if (expression instanceof Reference) return !ABSOLUTE.includes(expression.relocation);
  if (!(expression instanceof Operation) || (expression.operator === MINUS && expression.left !== undefined))
    return false;
  return isRelative(expression.left) || isRelative(expression.right);
}

function store({ section, offset, size, place }: Patch, value: Integer, relocation = 0): undefined {
  const part = HIGH_HALVES.includes(relocation) ? (applyBinary(RIGHT_SHIFT, value, 32) as Integer) : value;
  if (!relocation && !fits(part, size)) throw new Refusal(`${value} does not fit in ${8 * size} bits`, place);
  section.setInteger(offset, part, size);
  return undefined;
}

function storeBranch(patch: Patch, distance: Integer): undefined {
  const words = (Number(distance) - 4) / 4;
  if (!Number.isInteger(words)) throw new Refusal('the target is not a whole number of words away', patch.place);
  if (words >= -0x8000 && words < 0x8000) return store(patch, words);
  throw new Refusal(`the target is ${words} words away, and a branch reaches from -32768 to 32767`, patch.place);
}

function refuseUndefined({ kind, place }: Patch, { plus }: Value, isFinal: boolean): void {
  if (!plus || plus.isDefined || !(isFinal || plus.isTemporary || kind === 'branch')) return;
  throw new Refusal(
    `${kind === 'branch' ? 'the label ' : ''}'${plus.name.replace(/^\.L(\d+f)$/, '$1')}' is not defined`,
    place,
  );
}

function forcedRelocation(patch: Patch, value: Value, symbols: Evaluator): Relocation {
  const { where, type } = patch.forced as NonNullable<Patch['forced']>;
  const at = symbols.evaluate(where);
  if (at.problem || at.minus || (at.plus && !at.plus.section)) throw new Refusal(whyNoNumber(at), patch.place);
  if (value.minus) throw new Refusal(whyNoNumber(value), patch.place);
  const section = at.plus?.section ?? patch.section;
  const offset = Number(at.constant) + (at.plus?.offset ?? 0);
  if (offset < 0 || offset > section.size) throw new Refusal(`this lies outside ${section.header.name}`, patch.place);
  return { section, offset, type, symbol: value.plus, addend: value.constant, place: patch.place };
}

/** `isFinal`: no linker follows, so all that can be worked out within a section is. */
export function applyPatch(patch: Patch, symbols: Evaluator, isFinal: boolean): Relocation | undefined {
  const { kind, section, offset, size, place } = patch;
  const value = symbols.evaluate(patch.expression, 0, !isFinal);
  if (value.problem) throw new Refusal(value.problem, place);
  refuseUndefined(patch, value, isFinal);
  if (patch.forced) return forcedRelocation(patch, value, symbols);
  const { plus, minus, relocation = 0 } = value;
  if (isNumber(value)) return store(patch, value.constant, relocation);
  if (!plus || (minus && minus.section !== section)) throw new Refusal(whyNoNumber(value), place);

  const addend = minus ? add(value.constant, offset - minus.offset) : value.constant;
  const relative = minus !== undefined || kind === 'branch' || (kind === 'literal' && isRelative(patch.expression));
  const isLocal = (plus.binding ?? elf.STB_LOCAL) === elf.STB_LOCAL;
  if (
    plus.section === section &&
    (relocation ? isFinal && RELATIVE.includes(relocation) : relative && (isLocal || isFinal))
  ) {
    const distance = add(addend, plus.offset - offset);
    return kind === 'branch' ? storeBranch(patch, distance) : store(patch, distance, relocation);
  }
  if (isFinal) throw new Refusal(`bare code cannot hold the address of '${plus.name}'`, place);
  if (kind === 'data' && size < 4) throw new Refusal(`an address does not fit in ${8 * size} bits`, place);
  if (kind === 'branch') storeBranch(patch, 0);
  const [short, long] = relative ? [elf.R_AMDGPU_REL32, elf.R_AMDGPU_REL64] : [elf.R_AMDGPU_ABS32, elf.R_AMDGPU_ABS64];
  // The words of the scratch resource are values that a graphics driver fills in.
  const special = /^SCRATCH_RSRC_DWORD[01]$/.test(plus.name) ? elf.R_AMDGPU_ABS32_LO : relocation;
  const type = special || (kind === 'branch' ? elf.R_AMDGPU_REL16 : size === 8 ? long : short);
  return { section, offset, type, symbol: plus, addend, place };
}
