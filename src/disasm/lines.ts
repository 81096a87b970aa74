import { hexDigits } from '../base/hex.ts';
import { type Output, utf8Bytes } from '../base/output.ts';
import { viewOf } from '../base/source.ts';
import { type InstructionPrinter, MAX_TEXT_BYTES } from '../syntax/printer.ts';

/** How a listing names the targets of branches. `target` is an offset in the code, and may lie outside it. */
export interface BranchNames {
  /** Writes the label that stands for the branch's offset and returns its width, or returns 0 where there is none. */
  writeLabel(target: number, output: Output): number;
  /** Writes a remark at the end of the line of a jump that got no label. */
  writeRemark?(target: number, output: Output): void;
}

const TEXT_COLUMNS = 60;
const WORD_COLUMNS = 9;
/** Within a page, only the last four digits of an address change. */
const PAGE_BYTES = 0x10000;
/** Room for the padding, the address and the words of the longest instruction. */
const COMMENT_BYTES = 160;
/** Fewer zeros than this are listed as instructions. */
const SHORTEST_ZERO_RUN = 8;
const [TAB, NEWLINE, SPACE, COMMA, COLON] = [9, 10, 32, 44, 58];

const EIGHT_SPACES = viewOf(utf8Bytes('        ')).getFloat64(0, true);
const ZERO_RUN = utf8Bytes('\t\t...\n');
const DIGITS = utf8Bytes('0123456789ABCDEF');
/** The two digits of each byte, in the order in which a little-endian store writes them. */
const DIGIT_PAIRS = new Int32Array(256);
for (let byte = 0; byte < 256; byte++) DIGIT_PAIRS[byte] = DIGITS[byte >> 4] | (DIGITS[byte & 15] << 8);

/** The four digits of the low 16 bits, as one store. */
function hexQuad(value: number): number {
  return DIGIT_PAIRS[(value >>> 8) & 255] | (DIGIT_PAIRS[value & 255] << 16);
}

/** A space and eight digits. */
function writeWord(out: DataView, position: number, word: number): void {
  out.setUint8(position, SPACE);
  out.setInt32(position + 1, hexQuad(word >>> 16), true);
  out.setInt32(position + 5, hexQuad(word), true);
}

/** The offset that the direct branch at `at` leads to. */
export function branchTarget(code: DataView, at: number): number {
  return at + 4 + 4 * code.getInt16(at, true);
}

/** The bytes of padding that a listing passes over at `start`, in whole words; 0 where there is none. */
export function zeroRunAt(code: DataView, start: number, end: number): number {
  let at = start;
  while (at + 4 <= end && code.getInt32(at, true) === 0) at += 4;
  return at - start >= SHORTEST_ZERO_RUN ? at - start : 0;
}

/** Writes the instruction lines of one section: text, address and words. This is the hot loop of every listing. */
export class LineWriter {
  readonly #output: Output;
  readonly #code: DataView;
  readonly #address: number;
  readonly #addressLow: number;
  readonly #names: BranchNames;
  readonly #skipsZeros: boolean;
  /** The start of every comment, `// ` and the digits of the address that name its page, as it is stored. */
  #commentHead = 0.5;
  #commentTail = 0.5;
  #commentLength = 0;
  #page = -1;

  constructor(output: Output, code: Uint8Array, address: number, names: BranchNames, skipsZeros: boolean) {
    this.#output = output;
    this.#code = viewOf(code);
    this.#address = address;
    this.#addressLow = (address % PAGE_BYTES) | 0;
    this.#names = names;
    this.#skipsZeros = skipsZeros;
  }

  /**
   * Lists the instructions that start from `start` up to `stop`, and returns where the next one starts. A run of
   * zeros that is passed over ends at `zerosEnd` at the latest.
   */
  write(printer: InstructionPrinter, start: number, stop: number, zerosEnd: number = stop): number {
    const code = this.#code;
    let at = start;
    while (at < stop) {
      if (at + 4 > code.byteLength) return this.#writeTrailingBytes(at);
      const page = Math.floor((this.#address + at) / PAGE_BYTES);
      if (page !== this.#page) this.#enterPage(page);
      const zeros = this.#skipsZeros ? zeroRunAt(code, at, zerosEnd) : 0;
      if (zeros > 0) {
        this.#output.append(ZERO_RUN);
        at += zeros;
      } else {
        const limit = Math.min(stop, code.byteLength - 3, (page + 1) * PAGE_BYTES - this.#address);
        at = this.#writeInstructions(printer, at, limit | 0);
      }
    }
    return at;
  }

  /** Lists at least one instruction, and goes on to `stop` or a word of zeros. */
  #writeInstructions(printer: InstructionPrinter, start: number, stop: number): number {
    const output = this.#output;
    const out = output.view;
    const code = this.#code;
    const end = code.byteLength;
    let at = start;
    do {
      output.reserve(MAX_TEXT_BYTES + COMMENT_BYTES);
      const line = output.position;
      out.setUint8(line, TAB);
      const textEnd = printer.print(code, at, end, out, line + 1);
      if (printer.branches && printer.valid) this.#finishBranch(printer, at, line, textEnd);
      else output.position = this.#writeComment(textEnd, textEnd - line, at, printer.size);
      at += printer.size;
    } while (at < stop && code.getInt32(at, true) !== 0);
    return at;
  }

  /**
   * Finishes the line whose text, `width` columns with its tab, ends at `textEnd`, and returns the new position. It
   * writes the longest padding and two words whatever the line needs: loops of varying length cost more than that.
   */
  #writeComment(textEnd: number, width: number, at: number, size: number): number {
    const out = this.#output.view;
    const code = this.#code;
    for (let gap = 0; gap < TEXT_COLUMNS; gap += 32) {
      out.setFloat64(textEnd + gap, EIGHT_SPACES, true);
      out.setFloat64(textEnd + gap + 8, EIGHT_SPACES, true);
      out.setFloat64(textEnd + gap + 16, EIGHT_SPACES, true);
      out.setFloat64(textEnd + gap + 24, EIGHT_SPACES, true);
    }
    const comment = width < TEXT_COLUMNS ? textEnd + TEXT_COLUMNS - width : textEnd;
    out.setFloat64(comment, this.#commentHead, true);
    out.setFloat64(comment + 8, this.#commentTail, true);
    const words = comment + this.#commentLength + 5;
    out.setInt32(words - 5, hexQuad(this.#addressLow + at), true);
    out.setUint8(words - 1, COLON);
    writeWord(out, words, code.getInt32(at, true));
    // The second word, or the first again where there is none.
    writeWord(out, words + WORD_COLUMNS, code.getInt32(at + (((4 - size) >> 31) & 4), true));
    for (let word = 2; 4 * word < size; word++) {
      writeWord(out, words + WORD_COLUMNS * word, code.getInt32(at + 4 * word, true));
    }
    const end = words + WORD_COLUMNS * (size >> 2);
    out.setUint8(end, NEWLINE);
    return end + 1;
  }

  #finishBranch(printer: InstructionPrinter, at: number, line: number, textEnd: number): void {
    const output = this.#output;
    const { lastOperand, size } = printer;
    const target = branchTarget(this.#code, at);
    const isJump = output.bytes[lastOperand - 2] !== COMMA;
    output.position = lastOperand;
    const labelWidth = this.#names.writeLabel(target, output);
    if (labelWidth > 0) {
      output.reserve(COMMENT_BYTES);
      output.position = this.#writeComment(output.position, lastOperand - line + labelWidth, at, size);
      return;
    }
    output.position = this.#writeComment(textEnd, textEnd - line, at, size);
    if (isJump && this.#names.writeRemark) {
      output.position--;
      this.#names.writeRemark(target, output);
      output.byte(NEWLINE);
    }
  }

  #enterPage(page: number): void {
    const start = `// ${hexDigits(page, 8).toUpperCase()}`;
    const view = viewOf(utf8Bytes(start.padEnd(16)));
    this.#page = page;
    this.#commentHead = view.getFloat64(0, true);
    this.#commentTail = view.getFloat64(8, true);
    this.#commentLength = start.length;
  }

  #writeTrailingBytes(at: number): number {
    const end = this.#code.byteLength;
    const bytes = Array.from({ length: end - at }, (_, index) => hexDigits(this.#code.getUint8(at + index), 2));
    const text = `\t.byte ${bytes.map((byte) => `0x${byte}`).join(', ')}`;
    const comment = `// ${hexDigits(this.#address + at, 12)}: ${bytes.join(' ')}`.toUpperCase();
    this.#output.text(`${text.padEnd(TEXT_COLUMNS)}${comment}\n`);
    return end;
  }
}
