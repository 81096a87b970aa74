import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { bankOffset, banksAfter } from '../codec/vgpr-banks.ts';
import { newWords, type Words } from '../model/bits.ts';
import { VGPR, VGPRS_IN_BANK } from '../operands/register-file.ts';
import { type InstructionPrinter, type Printer, printerFor } from './printer.ts';

const VECTOR_REGISTER = /\bv(\d+|\[\d+:\d+\])(\.[lh])?/g;

/** Prints instructions in order, and says after each vector register which one it really is, in a comment. */
class BankPrinter implements InstructionPrinter {
  size = 0;
  valid = true;
  branches = false;
  lastOperand = 0;
  private banks = 0;
  private readonly words: Words = newWords();
  private readonly machine: Machine;
  private readonly plain: Printer;

  constructor(machine: Machine) {
    this.machine = machine;
    this.plain = printerFor(machine);
  }

  print(code: DataView, at: number, end: number, out: DataView, start: number): number {
    const { plain, words, banks } = this;
    const { matcher } = this.machine;
    const position = plain.print(code, at, end, out, start);
    this.size = plain.size;
    this.valid = plain.valid;
    this.branches = plain.branches;
    this.lastOperand = plain.lastOperand;
    if (!plain.valid) return position;
    const form = matcher.formOf(matcher.findAt(code, at, end)) as Form;
    for (let i = 0; 4 * i < plain.size; i++) words[i] = code.getInt32(at + 4 * i, true);
    this.banks = banksAfter(form, words, banks);
    return banks === 0 ? position : this.annotate(form, banks, out, start, position);
  }

  private annotate(form: Form, banks: number, out: DataView, start: number, end: number): number {
    const vectors = form.operands.filter((operand) => (operand.registers?.(this.words)[0]?.code ?? 0) >= VGPR);
    if (!vectors.some((operand) => bankOffset(operand, banks))) return end;
    let plain = '';
    for (let at = start; at < end; at++) plain += String.fromCharCode(out.getUint8(at));
    let index = 0;
    const text = plain.replace(VECTOR_REGISTER, (name) => {
      const offset = bankOffset(vectors[index++], banks);
      return offset ? `${name} /*${name.replace(/\d+/g, (number) => String(Number(number) + offset))}*/` : name;
    });
    for (let i = 0; i < text.length; i++) out.setUint8(start + i, text.charCodeAt(i));
    return start + text.length;
  }
}

/** A printer for the instructions of one function, in order. */
export function functionPrinter(machine: Machine): InstructionPrinter {
  return machine.table.target.settings.vgprs > VGPRS_IN_BANK ? new BankPrinter(machine) : printerFor(machine);
}
