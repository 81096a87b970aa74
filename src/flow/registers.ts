// Registers as numbers, and an instruction's use of some of them as one integer.
import type { Machine } from '../codec/machine.ts';

/** Scalar registers keep the hardware's codes, which are below this. */
export const SCC = 128;
export const FIRST_VGPR = 256;
export const FIRST_AGPR = FIRST_VGPR + 1024;
export const REGISTER_COUNT = FIRST_AGPR + 256;

// A use is the first register (11 bits), how many (6 bits), these flags, and the index of its operand.
/** A destination has this too where some of what it held may remain or matter: a partial write has both flags. */
export const READ = 1 << 17;
export const WRITTEN = 1 << 18;
/** No operand names it. */
export const IMPLICIT = 1 << 19;
/** The operand is a destination, though this use may be the part of it that is read. */
export const DESTINATION = 1 << 20;
/** The operand names one half of the register. */
export const LOW_HALF = 1 << 21;
export const HIGH_HALF = 1 << 22;
export const HALVES = LOW_HALF | HIGH_HALF;
const OPERAND_SHIFT = 23;

export function packUse(first: number, count: number, flags: number, operand: number): number {
  return first | (count << 11) | flags | (operand << OPERAND_SHIFT);
}

export function firstOf(use: number): number {
  return use & 0x7ff;
}

/** The register after the last. */
export function endOf(use: number): number {
  return (use & 0x7ff) + ((use >> 11) & 0x3f);
}

/** An index into the form's `operands`, unless the use is implicit. */
export function operandOf(use: number): number {
  return use >> OPERAND_SHIFT;
}

/** The two halves of one register do not overlap. */
export function overlap(a: number, b: number): boolean {
  return firstOf(a) < endOf(b) && firstOf(b) < endOf(a) && ((a | b) & HALVES) !== HALVES;
}

export function registerName({ dialect }: Machine, first: number, count = 1): string {
  if (first === SCC) return 'scc';
  if (first < SCC) return dialect.registers.name(first, count) ?? dialect.registers.name(first, 1) ?? `s${first}`;
  const [prefix, index] = first < FIRST_AGPR ? ['v', first - FIRST_VGPR] : ['a', first - FIRST_AGPR];
  return count > 1 ? `${prefix}[${index}:${index + count - 1}]` : prefix + index;
}

/** The number of a register with a name of its own, such as `m0` or `exec_lo`; -1 if the processor has none. */
export function registerNamed({ dialect }: Machine, name: string): number {
  return name === 'scc' ? SCC : (dialect.registers.codeOf(name) ?? -1);
}
