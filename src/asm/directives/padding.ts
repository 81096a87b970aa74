// The directives that fill up to an alignment or an offset.
import { MAX_ALIGNMENT_BITS } from '../../base/limits.ts';
import { SHF_EXECINSTR } from '../../elf/constants.ts';
import { Operation } from '../../lexer/expression.ts';
import type { Integer } from '../../lexer/operators.ts';
import { COMMA, END, MINUS } from '../../lexer/tokens.ts';
import { NO_OPERATION } from '../../model/bits.ts';
import type { Assembler } from '../assembler.ts';
import { Reference } from '../symbol.ts';
import { fill } from './data.ts';
import type { Directives } from './index.ts';

/** Without a value, code is padded with instructions that do nothing. */
export function align(asm: Assembler, alignment: number, value?: Integer, size = 1, most = 0): void {
  const { section } = asm;
  section.alignment = Math.max(section.alignment, alignment);
  const gap = -section.size & (alignment - 1);
  if (most > 0 && gap > most) return;
  if (value === undefined && size === 1 && section.header.flags & SHF_EXECINSTR) {
    asm.reserve(gap % 4);
    fill(asm, gap >> 2, 4, NO_OPERATION);
  } else if (gap % size === 0) fill(asm, gap / size, size, value ?? 0);
  else asm.fail(`${gap} bytes cannot be filled with values of ${size} bytes`, asm.directive);
}

/** In bytes. With `isPower`, the source gives its logarithm. */
export function readAlignment(asm: Assembler, isPower: boolean): number {
  if (isPower) return 1 << asm.range('the power of two', 0, MAX_ALIGNMENT_BITS);
  const token = asm.line.at;
  const alignment = asm.range('the alignment', 0, 2 ** MAX_ALIGNMENT_BITS) || 1;
  return alignment & (alignment - 1) ? asm.fail('the alignment must be a power of two', token) : alignment;
}

function alignment(isPower: boolean, size: number): (asm: Assembler) => void {
  return (asm) => {
    const { line } = asm;
    const bytes = readAlignment(asm, isPower);
    const value = line.skip(COMMA) && line.kind() !== COMMA && line.kind() !== END ? asm.integer() : undefined;
    align(asm, bytes, value, size, line.skip(COMMA) ? Number(asm.integer()) : 0);
  };
}

/** Reads an offset into the current section, or an address in it, and fills up to there. */
export function advanceTo(asm: Assembler): void {
  const { symbols, section, line } = asm;
  const place = asm.place(line.at);
  const token = line.at;
  const expression = asm.expression();
  const here = new Reference(symbols.label());
  const isAddress = symbols.evaluate(expression).plus?.section === section;
  const gap = Number(asm.numberOf(new Operation(MINUS, expression, isAddress ? here : section.size), place));
  if (gap < 0) asm.fail(`the section is already ${-gap} bytes past this`, token);
  fill(asm, gap, 1, line.skip(COMMA) ? asm.integer() : 0);
}

export const PADDING: Directives = {
  '.org': advanceTo,
  '.align': alignment(false, 1),
  '.balign': alignment(false, 1),
  '.balignw': alignment(false, 2),
  '.balignl': alignment(false, 4),
  '.p2align': alignment(true, 1),
  '.p2alignw': alignment(true, 2),
  '.p2alignl': alignment(true, 4),
};
