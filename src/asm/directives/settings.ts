// What the two kinds of block that describe a kernel share.
import { nearest } from '../../base/nearest.ts';
import type { Expression } from '../../lexer/expression.ts';
import type { Assembler } from '../assembler.ts';
import { type Place, Refusal } from '../place.ts';

/** The directives of one block, by name without the prefix. */
export type Settings = Map<string, { readonly expression: Expression; readonly place: Place }>;

/** Calls `read` for each line of a block, and goes on after one that is wrong. */
export function readLines(asm: Assembler, closer: string, read: () => void): void {
  const opening = asm.place(asm.directive);
  const { line } = asm;
  while (asm.next()) {
    if (line.word() === closer) {
      line.at++;
      return;
    }
    if (line.count > 0) asm.attempt(read);
  }
  throw new Refusal(`this has no ${closer}`, opening);
}

export function refuseName(asm: Assembler, what: string, names: Iterable<string>): never {
  const name = asm.line.text(0, 1);
  const guess = nearest(name, names);
  return asm.fail(`${name} is not ${what} on ${asm.processor().name}${guess ? `; did you mean ${guess}?` : ''}`);
}

/** The defaults that the mode and the features decide. */
export function modeDefaults(asm: Assembler): Record<string, number> {
  const { cumode, tgsplit } = asm.options.features ?? {};
  return {
    wavefront_size32: Number(!asm.machine().wave64),
    workgroup_processor_mode: Number(!cumode),
    tg_split: Number(tgsplit ?? false),
  };
}
