// The listing of `gfxisa disasm`: llvm-objdump's lines, with a label at every branch target.
import { type Output, utf8Bytes } from '../base/output.ts';
import { viewOf } from '../base/source.ts';
import type { Machine } from '../codec/machine.ts';
import { functionPrinter } from '../syntax/bank-printer.ts';
import type { InstructionPrinter } from '../syntax/printer.ts';
import { scanBranches } from './branch-scan.ts';
import { writeData, writeHex } from './hex.ts';
import { type BranchNames, LineWriter, zeroRunAt } from './lines.ts';
import type { Mark } from './marks.ts';
import type { Program, Routine } from './routines.ts';

const [DOT, LETTER_L, COLON, NEWLINE] = utf8Bytes('.L:\n');

/** What stands at an offset of the code, beside the 0 and 1 that `scanBranches` leaves. */
const [INSTRUCTION, MADE_UP_LABEL, NAMED_LABEL] = [1, 2, 3];

/** Symbols keep their names. Any other instruction that a branch leads to is `.L` and its address. */
class Labels implements BranchNames {
  /** The offsets of all labels, ascending. */
  readonly offsets: Int32Array;
  readonly #address: number;
  readonly #kinds: Uint8Array;
  readonly #named = new Map<number, Mark>();

  constructor({ code, address, routines }: Program) {
    const kinds = new Uint8Array(code.length);
    const view = viewOf(code);
    const targets: number[] = [];
    const offsets: number[] = [];
    for (const { machine, start, end, title, labels } of routines) {
      if (!machine) continue;
      scanBranches(machine, view, start, end, targets, kinds);
      if (title?.address === address + start) this.#named.set(start, title);
      for (const label of labels) {
        this.#named.set(label.address - address, label);
        offsets.push(label.address - address);
      }
    }
    for (const offset of this.#named.keys()) kinds[offset] = NAMED_LABEL;
    for (const target of targets) {
      if (kinds[target] !== INSTRUCTION) continue;
      kinds[target] = MADE_UP_LABEL;
      offsets.push(target);
    }
    this.offsets = new Int32Array(offsets).sort();
    this.#address = address;
    this.#kinds = kinds;
  }

  writeLabel(target: number, output: Output): number {
    if (this.#kinds[target] === MADE_UP_LABEL) {
      output.byte(DOT);
      output.byte(LETTER_L);
      return 2 + writeHex(output, this.#address + target);
    }
    const name = this.#named.get(target)?.operand;
    if (name) output.append(name);
    return name?.length ?? 0;
  }
}

/** What a listing can show besides the instructions. */
export interface Annotator {
  /** Follows the kind of a routine in its heading, and may go on in further comment lines. */
  heading(routine: Routine): string;
  /** Goes in front of the instruction at an offset of the routine that was last headed. */
  writeLead(offset: number, output: Output): void;
}

export function writeListing(output: Output, program: Program, annotator?: Annotator): void {
  const { code, address, routines } = program;
  const labels = new Labels(program);
  const lines = new LineWriter(output, code, address, labels, true);
  const view = viewOf(code);
  let next = 0;

  function write(printer: InstructionPrinter, start: number, stop: number): void {
    if (!annotator) lines.write(printer, start, stop);
    for (let at = start; annotator && at < stop; at = lines.write(printer, at, at + 1, stop)) {
      if (zeroRunAt(view, at, stop) === 0) annotator.writeLead(at, output);
    }
  }

  function writeInstructions(machine: Machine, start: number, end: number): void {
    const { offsets } = labels;
    const printer = functionPrinter(machine);
    let at = start;
    for (; next < offsets.length && offsets[next] < end; next++) {
      if (offsets[next] < start) continue;
      write(printer, at, offsets[next]);
      at = offsets[next];
      labels.writeLabel(at, output);
      output.byte(COLON);
      output.byte(NEWLINE);
    }
    write(printer, at, end);
  }

  for (const routine of routines) {
    const { machine, start, end } = routine;
    writeTitle(output, routine, annotator?.heading(routine) ?? '');
    if (machine) writeInstructions(machine, start, end);
    else writeData(output, code.subarray(start, end), address + start);
  }
}

function writeTitle(output: Output, { title, machine, isKernel }: Routine, remarks: string): void {
  if (!title && !remarks) return;
  const kind = machine ? `${isKernel ? 'kernel' : 'function'}, wave${machine.wave64 ? 64 : 32}` : 'data';
  output.text(`\n// ${kind}${remarks}\n`);
  if (!title) return;
  output.append(title.operand);
  output.byte(COLON);
  output.byte(NEWLINE);
}
