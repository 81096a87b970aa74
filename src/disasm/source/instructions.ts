import { hex } from '../../base/hex.ts';
import { type Output, utf8Bytes } from '../../base/output.ts';
import { viewOf } from '../../base/source.ts';
import type { Machine } from '../../codec/machine.ts';
import { NEWLINE, TAB } from '../../lexer/tokens.ts';
import { MAX_WORDS, newWords } from '../../model/bits.ts';
import { MAX_TEXT_BYTES, printerFor } from '../../syntax/printer.ts';
import { textOfWords } from '../../syntax/problems.ts';
import { branchTarget } from '../lines.ts';
import { patchLine, wordLiteral } from './data.ts';
import { type Prover, proverFor } from './prover.ts';
import type { Patch, Sheet } from './sheet.ts';
import { comment, writeShort } from './spelling.ts';

/** Takes the place of a literal in an instruction, to show where its text is. No other operand prints like it. */
const MARKER = 0x7abcdef1;
const MARKER_TEXT = /(?:lit(?:64)?\((?:0x(?:7abcdef1)+)\)|0x(?:7abcdef1)+)/g;
const SHORTEST_FILL = 16;

/** Code is printed in one spelling of 16-bit operands, and assembled by a machine that may take both. */
export interface Machines {
  readonly printing: Machine;
  readonly assembling: Machine;
}

/** Writes the instructions of a section. Those whose text would not give the same words are written as data. */
export class InstructionWriter {
  readonly #output: Output;
  readonly #sheet: Sheet;
  readonly #code: DataView;
  readonly #machine: Machine;
  readonly #prover: Prover;

  constructor(output: Output, sheet: Sheet, { printing, assembling }: Machines) {
    this.#output = output;
    this.#sheet = sheet;
    this.#code = viewOf(sheet.bytes);
    this.#machine = printing;
    this.#prover = proverFor(assembling);
  }

  /**
   * Writes the instructions that begin from `start` up to `stop`, of code that ends at `end`, and returns where the
   * next one begins. It stops after the instruction that holds the offset `patched`.
   */
  write(start: number, stop: number, end: number, patched: number): number {
    const output = this.#output;
    const code = this.#code;
    const printer = printerFor(this.#machine);
    let at = start;
    while (at < stop) {
      output.reserve(MAX_TEXT_BYTES + 2);
      const line = output.position;
      const textEnd = printer.print(code, at, end, output.view, line + 1);
      const { size } = printer;
      if (at + size > patched) return this.#writePatched(at, size);
      if (!printer.valid || !this.#prover.encodesTo(output.bytes, line + 1, textEnd, code, at, size)) {
        at = this.#writeAsData(at, size, Math.min(stop, patched));
        continue;
      }
      output.bytes[line] = TAB;
      if (printer.branches) {
        output.position = printer.lastOperand;
        writeShort(output, `${this.#sheet.branchNames.get(branchTarget(code, at))}\n`);
      } else {
        output.bytes[textEnd] = NEWLINE;
        output.position = textEnd + 1;
      }
      at += size;
    }
    return at;
  }

  #writePatched(at: number, size: number): number {
    const patches = new Map<number, Patch>();
    for (let offset = 0; offset < size; offset += 4) {
      const patch = this.#sheet.patches.get(at + offset);
      if (patch) patches.set(offset, patch);
    }
    const [[offset, patch] = []] = patches;
    const text =
      patch && patches.size === 1 && !patch.onlyAsData
        ? this.#patchedText(at, size, offset as number, patch)
        : undefined;
    if (text === undefined) return this.#writeWords(at, size, patches, 'an expression cannot stand in its text');
    this.#output.text(`\t${text}\n`);
    return at + size;
  }

  #patchedText(at: number, size: number, offset: number, patch: Patch): string | undefined {
    const words = this.#wordsAt(at, size);
    if (!patch.isBranch) words.fill(MARKER, offset / 4, (offset + patch.size) / 4);
    const text = textOfWords(this.#machine, words, size);
    const bytes = utf8Bytes(text);
    if (!this.#prover.encodesTo(bytes, 0, bytes.length, new DataView(words.buffer), 0, size)) return undefined;
    const expression = patch.expression(`.+${offset}`);
    if (patch.isBranch) return this.#branchesAt(at, size) ? text.replace(/\S+$/, () => expression) : undefined;
    return offset + patch.size === size && text.match(MARKER_TEXT)?.length === 1
      ? text.replace(MARKER_TEXT, () => expression)
      : undefined;
  }

  #writeAsData(at: number, size: number, stop: number): number {
    const code = this.#code;
    const word = code.getInt32(at, true);
    let runEnd = at;
    while (size === 4 && runEnd + 4 <= stop && code.getInt32(runEnd, true) === word) runEnd += 4;
    const branches = this.#branchesAt(at, size);
    if (!branches && runEnd - at >= 4 * SHORTEST_FILL) {
      this.#output.text(`\t.fill ${(runEnd - at) / 4}, 4, ${wordLiteral(word)}\n`);
      return runEnd;
    }
    const patches = new Map<number, Patch>();
    const target = branches && this.#sheet.branchNames.get(branchTarget(code, at));
    if (target) patches.set(0, { size: 2, isBranch: true, expression: () => target });
    return this.#writeWords(at, size, patches, 'its text would not give these bits');
  }

  /** Returns the end of what was written, which a patch may carry past the instruction. */
  #writeWords(at: number, size: number, patches: ReadonlyMap<number, Patch>, reason: string): number {
    const words = this.#wordsAt(at, size);
    const text = textOfWords(this.#machine, words, size);
    const remark = comment(text.startsWith('.') ? 'not an instruction' : `${text}: ${reason}`);
    if (patches.size === 0) {
      this.#output.text(`\t.long ${Array.from(words.subarray(0, size / 4), wordLiteral).join(', ')} ${remark}`);
      return at + size;
    }
    this.#output.text(`\t${remark}`);
    let offset = 0;
    while (offset < size) {
      const patch = patches.get(offset);
      const word = words[offset / 4];
      this.#output.text(patch ? patchLine(patch) : `\t.long ${wordLiteral(word)}\n`);
      if (patch?.size === 2) this.#output.text(`\t.short ${hex(word >>> 16)}\n`);
      offset += patch?.size === 8 ? 8 : 4;
    }
    return at + offset;
  }

  #branchesAt(at: number, size: number): boolean {
    const { matcher } = this.#machine;
    matcher.measure(this.#code, at, at + size);
    return matcher.branches;
  }

  #wordsAt(at: number, size: number): Int32Array {
    const words = newWords();
    for (let word = 0; word < MAX_WORDS && 4 * word < size; word++)
      words[word] = this.#code.getInt32(at + 4 * word, true);
    return words;
  }
}
