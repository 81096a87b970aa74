// Which registers an instruction reads and writes.
import type { Words } from '../model/bits.ts';
import type { Operand, RegisterRange } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';

export interface Access {
  readonly read: boolean;
  readonly written: boolean;
}

/** A register that an instruction uses without naming it. */
export interface ImplicitUse extends Access {
  readonly name: string;
  readonly registers: readonly string[];
}

/**
 * A destination counts as read wherever some of what it held may remain or matter. Lanes that `exec` switches off do
 * not count; that holds for every vector instruction, which is why they all read `exec`.
 */
export function accessOf(form: Form, operand: Operand, words: Words): Access {
  // An atomic operation's data comes back only if the instruction asks for it.
  const written = operand.has('written') || operand.returns(words);
  if (!operand.has('written') || operand.has('kept')) return { read: true, written };
  const vector = operand.registers?.(words).some(({ code }) => code >= VGPR) === true;
  return { read: vector && form.modifiers.some((modifier) => modifier.keepsDestination?.(words)), written };
}

export function singleRegisters({ dialect }: Machine, ranges: readonly RegisterRange[]): string[] {
  const { registers } = dialect;
  return ranges.flatMap(({ code, count }) => {
    const source = registers.sourceOf(code);
    if (source === undefined) return Array.from({ length: count }, (_, i) => registers.name(code + i, 1) ?? []).flat();
    return source.flatMap((name) => implicitRegisters(name, dialect.wave64));
  });
}

function implicitRegisters(name: string, wave64: boolean): string[] {
  if (name === 'exec' || name === 'vcc') return wave64 ? [`${name}_lo`, `${name}_hi`] : [`${name}_lo`];
  return name === 'flat_scratch' ? [`${name}_lo`, `${name}_hi`] : [name];
}

export function implicitUses({ wave64 }: Machine, form: Form, words: Words): ImplicitUse[] {
  const reads = form.traits.reads?.split(',') ?? [];
  for (const modifier of form.modifiers) {
    const { reads: register } = modifier.spec.options;
    if (register && modifier.print(words)) reads.push(register);
  }
  const writes = form.traits.writes?.split(',') ?? [];
  return Array.from(new Set([...writes, ...reads]), (name) => {
    const registers = implicitRegisters(name, wave64);
    return {
      name: registers.length > 1 ? name : registers[0],
      registers,
      read: reads.includes(name),
      written: writes.includes(name),
    };
  });
}
