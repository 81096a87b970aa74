import { isRelative } from '../../asm/fixups.ts';
import type { SourceText } from '../../asm/source-text.ts';
import type { Listener } from '../../asm/types.ts';
import { hex } from '../../base/hex.ts';
import type { Output } from '../../base/output.ts';
import { linesSafe } from '../../base/safe-text.ts';
import type { Machine } from '../../codec/machine.ts';
import { CLOSE_SQUARE, COMMA, NEWLINE, TAB } from '../../lexer/tokens.ts';
import { textOf } from '../../lexer/words.ts';
import { fieldWidth, MAX_WORDS, sliceField, writeField } from '../../model/bits.ts';
import type { Fixup } from '../../operands/draft.ts';
import { decodeInstructions } from '../../syntax/instruction.ts';
import { MAX_TEXT_BYTES, type Printer, printerFor } from '../../syntax/printer.ts';
import { type BlockListener, type ByteBlock, readByteBlocks } from './byte-blocks.ts';

const TEXT_COLUMNS = 40;
/** Room for the padding and the bytes of the longest instruction. */
const COMMENT_BYTES = 256;
const FOUR_SPACES = 0x20202020;
const COMMENT_START = '; encoding: [';
const COMMENT_WORDS = Int32Array.from([0, 4, 8, 12], (at) => Buffer.from(COMMENT_START.padEnd(16)).readInt32LE(at));
/** Stands for a value that is not known yet, so that the printer shows where its text belongs. */
const PLACEHOLDER = 0x7a5c;
const byteText = (byte: number): string => hex(byte, 2);
/** `0x00` to `0xff`, each as one little-endian store. */
const BYTE_TEXTS = Int32Array.from({ length: 256 }, (_, byte) => Buffer.from(byteText(byte)).readInt32LE());

/** Prints the instructions of one input as llvm-mc does, and reports every fault in it. */
export class Translator implements Listener, BlockListener {
  failed = false;
  readonly #code = new DataView(new ArrayBuffer(4 * MAX_WORDS));
  readonly #machine: Machine;
  readonly #printer: Printer;
  readonly #source: SourceText;
  readonly #output: Output;
  readonly #messages: Output;
  readonly #showsEncoding: boolean;
  #isBlockSpoilt = false;

  constructor(machine: Machine, source: SourceText, output: Output, messages: Output, showsEncoding: boolean) {
    this.#machine = machine;
    this.#printer = printerFor(machine);
    this.#source = source;
    this.#output = output;
    this.#messages = messages;
    this.#showsEncoding = showsEncoding;
  }

  instruction(words: Int32Array, first: number, count: number, fixup?: Fixup, operand?: string): void {
    const code = this.#code;
    if (fixup) writeField(words, sliceField(fixup.field, 0, 32), PLACEHOLDER);
    for (let i = 0; i < count; i++) code.setInt32(4 * i, words[first + i], true);
    const textEnd = this.#printText(code, 0, 4 * count);
    if (fixup) this.#finishWithFixup(textEnd, 4 * count, fixup, operand as string);
    else this.#finishLine(code, 0, textEnd, 4 * count);
  }

  text(text: string): void {
    this.#output.text(`${linesSafe(text)}\n`);
  }

  /** The operand is shown as it was written, and its bytes as `A`. */
  #finishWithFixup(textEnd: number, size: number, { kind, field, expression }: Fixup, operand: string): void {
    const output = this.#output;
    const placeholder = new RegExp(`(lit(64)?\\()?${hex(PLACEHOLDER)}\\)?|${PLACEHOLDER}$`);
    const text = textOf(output.bytes, output.position, textEnd).replace(placeholder, () => operand);
    const [offset, length] = [field[0] >> 3, fieldWidth(field) >> 3];
    const bytes = Array.from({ length: size }, (_, at) =>
      at >= offset && at < offset + length ? 'A' : byteText(this.#code.getUint8(at)),
    );
    const name = kind === 'branch' ? 'fixup_si_sopp_br' : `FK_${isRelative(expression) ? 'PCRel' : 'Data'}_${length}`;
    const note = `${' '.repeat(TEXT_COLUMNS)};   fixup A - offset: ${offset}, value: ${operand}, kind: ${name}`;
    this.text(this.#showsEncoding ? `${text.padEnd(TEXT_COLUMNS)} ${COMMENT_START}${bytes}]\n${note}` : text);
  }

  disassemble(hex: boolean): void {
    readByteBlocks(this.#source, hex, this);
  }

  take({ bytes, offsets, length, isAtomic }: ByteBlock, isLast: boolean): number {
    // An instruction that may go on in the next piece waits for it.
    const stop = isLast ? length : length - 4 * MAX_WORDS;
    let at = 0;
    while (at < stop && !this.#isBlockSpoilt) {
      const size = this.#disassembleOne(bytes, at, length, offsets[at]);
      if (size < 0 && isAtomic) this.failed = this.#isBlockSpoilt = true;
      at += Math.abs(size);
    }
    if (this.#isBlockSpoilt) at = length;
    if (isLast) this.#isBlockSpoilt = false;
    return at;
  }

  /** Returns the size of the instruction, negated if it is invalid. */
  #disassembleOne(code: DataView, at: number, end: number, offset: number): number {
    if (end - at < 4) {
      this.#warnOfEncoding(offset, 'the last word is not whole');
      return at - end;
    }
    const textEnd = this.#printText(code, at, end);
    const { size, valid } = this.#printer;
    if (valid) {
      this.#finishLine(code, at, textEnd, size);
      return size;
    }
    const [{ problem }] = decodeInstructions(this.#machine, new Uint8Array(code.buffer, at, size));
    this.#warnOfEncoding(offset, problem);
    return -size;
  }

  /** Writes past the output's position, so that the text is dropped unless its line is finished. */
  #printText(code: DataView, at: number, end: number): number {
    const output = this.#output;
    output.reserve(MAX_TEXT_BYTES + COMMENT_BYTES);
    output.bytes[output.position] = TAB;
    return this.#printer.print(code, at, end, output.view, output.position + 1);
  }

  #finishLine(code: DataView, at: number, textEnd: number, size: number): void {
    const { bytes, view, position: line } = this.#output;
    let position = textEnd;
    if (this.#showsEncoding) {
      const comment = Math.max(position, line + TEXT_COLUMNS) + 1;
      for (; position < comment; position += 4) view.setInt32(position, FOUR_SPACES, true);
      for (let i = 0; i < COMMENT_WORDS.length; i++) view.setInt32(comment + 4 * i, COMMENT_WORDS[i], true);
      position = comment + COMMENT_START.length;
      for (let index = at; index < at + size; index++) {
        view.setInt32(position, BYTE_TEXTS[code.getUint8(index)], true);
        bytes[position + 4] = COMMA;
        position += 5;
      }
      bytes[position - 1] = CLOSE_SQUARE;
    }
    bytes[position] = NEWLINE;
    this.#output.position = position + 1;
  }

  #warnOfEncoding(offset: number, cause: string | null): void {
    const message = ['invalid instruction encoding', cause].filter(Boolean).join(': ');
    this.#messages.text(this.#source.describe(offset, 'warning', message));
  }

  fail(offset: number, message: string): void {
    this.failed = true;
    this.#messages.text(this.#source.describe(offset, 'error', message));
  }
}
