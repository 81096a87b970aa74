import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { implicitUses, singleRegisters, usageOf } from '../codec/usage.ts';
import { fieldWidth, type Words } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { VGPR } from '../operands/register-file.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import { classOf, Source } from '../operands/source.ts';
import type { OperandInfo } from './records.ts';

/** An operand, with the single registers behind it. */
export interface UsedOperand {
  readonly info: OperandInfo;
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Whether it belongs to the second half of a dual-issue instruction. */
  readonly second: boolean;
}

const TYPE_NAMES = { v: 'vgpr', a: 'agpr', s: 'special', d: 'special', i: 'inline', l: 'literal' } as const;

function typeOf(machine: Machine, operand: Operand, words: Words): string {
  const code = operand instanceof Source ? operand.code(words) : operand.registers?.(words)[0].code;
  if (code === undefined) return operand.spec.kind;
  if (operand instanceof Source && operand.classOf(code) === 'l') return 'literal';
  return code < machine.table.target.settings.sgprs ? 'sgpr' : TYPE_NAMES[classOf(code)];
}

function widthOf(operand: Operand, words: Words): number {
  const count = operand.registers?.(words).reduce((sum, range) => sum + range.count, 0) ?? 0;
  if (operand instanceof Source && operand.width(words) > 0 && count <= 1) return operand.type.bits;
  return operand.registers ? 32 * count : fieldWidth(operand.field) || 32 * Number(operand.literalWhen !== undefined);
}

/** All that an instruction does with registers. Records share it, and so hand out only copies and frozen parts. */
export interface Uses {
  readonly operands: readonly UsedOperand[];
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

/** Real code repeats itself; this many instructions cover most of a large kernel. */
const KEPT_USES = 1 << 13;
const keptUses = perMachine(() => new Map<string, Uses>());

/** `size` is the instruction's length in bytes, as `words` may go on after it. */
export function usesOf(machine: Machine, form: Form, words: Words, size: number, banks = 0): Uses {
  const kept = keptUses(machine);
  let key = String.fromCharCode(banks);
  for (let i = 0; 4 * i < size; i++) key += String.fromCharCode(words[i], words[i] >>> 16);
  let uses = kept.get(key);
  if (!uses) {
    const operands = usedOperands(machine, form, words, banks);
    for (const { info } of operands) Object.freeze(info);
    uses = { operands, reads: registersOf(operands, 'reads'), writes: registersOf(operands, 'writes') };
    if (kept.size === KEPT_USES) kept.clear();
    kept.set(key, uses);
  }
  return uses;
}

/** The operands that the text shows, in its order, and then the implicit ones. */
function usedOperands(machine: Machine, form: Form, words: Words, banks: number): UsedOperand[] {
  const used: UsedOperand[] = [];
  /** For an implicit register that only some halves of a dual-issue instruction use: which. */
  const owners = new Map<string, boolean[]>();
  let second = false;
  for (const operand of form.operands) {
    const text = operand.print(words);
    if (operand instanceof SecondMnemonic) second = true;
    else if (text) {
      const { fieldName, type, options } = operand.spec;
      const { read, written, reads, writes } = usageOf(form, operand, words, banks);
      if (options.owns) owners.set(options.owns, [...(owners.get(options.owns) ?? []), second]);
      const info = {
        text,
        field: fieldName ?? null,
        type: text === 'off' ? text : typeOf(machine, operand, words),
        format: type ?? null,
        width: widthOf(operand, words),
        read,
        written,
        implicit: false,
      };
      used.push({ info, reads: singleRegisters(machine, reads), writes: singleRegisters(machine, writes), second });
    }
  }
  const halves = second ? [false, true] : [false];
  for (const { name, key, registers, read, written } of implicitUses(machine, form, words)) {
    const width = name === 'scc' ? 1 : 32 * registers.length;
    const info = { text: name, field: null, type: 'special', format: null, width, read, written, implicit: true };
    for (const half of owners.get(key) ?? halves) {
      used.push({ info, reads: read ? registers : [], writes: written ? registers : [], second: half });
    }
  }
  return used;
}

export function registersOf(operands: readonly UsedOperand[], access: 'reads' | 'writes'): string[] {
  const names: string[] = [];
  for (const operand of operands) for (const name of operand[access]) if (!names.includes(name)) names.push(name);
  return names;
}

export function namesVectorRegister(form: Form, words: Words): boolean {
  return form.operands.some((operand) => operand.registers?.(words).some(({ code }) => code >= VGPR));
}
