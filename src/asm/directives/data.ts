import { MAX_OUTPUT_BYTES } from '../../base/limits.ts';
import { SHF_EXECINSTR } from '../../elf/constants.ts';
import { Operation } from '../../lexer/expression.ts';
import type { Integer } from '../../lexer/operators.ts';
import { COMMA, END, FLOAT, INTEGER, MINUS, PLUS, STRING } from '../../lexer/tokens.ts';
import { NO_OPERATION } from '../../model/bits.ts';
import type { Assembler } from '../assembler.ts';
import type { ByteBuffer } from '../byte-buffer.ts';
import { fits } from '../fixups.ts';
import { Reference } from '../symbol.ts';
import type { Directives } from './index.ts';
import { readNamedFile } from './macros.ts';

const MAX_ALIGNMENT_BITS = 30;

function refuseContents(asm: Assembler): never {
  return asm.fail(`${asm.section.header.name} can hold only zeros`, asm.directive);
}

function fill(asm: Assembler, count: number, size: number, value: Integer): void {
  const { section } = asm;
  const start = asm.reserve(count * size);
  if (value === 0 || count === 0) return;
  if (section.isEmptyInFile) refuseContents(asm);
  section.setInteger(start, value, size);
  for (let done = size; done < count * size; done *= 2) {
    section.bytes.copyWithin(start + done, start, start + Math.min(done, count * size - done));
  }
}

function appendBytes(asm: Assembler, bytes: Uint8Array): void {
  if (asm.section.isEmptyInFile && bytes.some((byte) => byte !== 0)) refuseContents(asm);
  const at = asm.reserve(bytes.length);
  asm.section.bytes.set(bytes, at);
}

function integers(size: number): (asm: Assembler) => void {
  return (asm) =>
    asm.list(() => {
      const { section, line } = asm;
      const first = line.at;
      const expression = asm.expression();
      if (expression !== 0 && section.isEmptyInFile) refuseContents(asm);
      if (typeof expression === 'object') {
        const place = asm.place(first, line.at - 1);
        asm.defer({ kind: 'data', section, offset: asm.reserve(size), size, expression, place });
      } else if (fits(expression, size)) section.setInteger(asm.reserve(size), expression, size);
      else asm.fail(`${expression} does not fit in ${8 * size} bits`, first);
    });
}

function readFloat(asm: Assembler): number {
  const { line } = asm;
  const sign = line.skip(MINUS) ? -1 : 1;
  line.skip(PLUS);
  if (line.kind() === FLOAT || line.kind() === INTEGER) return sign * Number(line.numbers[line.at++]);
  if (!/^(inf|infinity|nan)$/i.test(line.word())) asm.fail('expected a floating-point number');
  return /nan/i.test(asm.name().text) ? Number.NaN : sign * Number.POSITIVE_INFINITY;
}

function floats(type: Float32ArrayConstructor | Float64ArrayConstructor): (asm: Assembler) => void {
  return (asm) =>
    asm.list(() => {
      const value = readFloat(asm);
      const bytes = new Uint8Array(type.of(value).buffer);
      // LLVM's NaN has every bit of its fraction set.
      if (Number.isNaN(value)) bytes.fill(0xff)[bytes.length - 1] = 0x7f;
      appendBytes(asm, bytes);
    });
}

function strings(terminated: boolean): (asm: Assembler) => void {
  return (asm) =>
    asm.list(() => {
      do appendBytes(asm, asm.bytes());
      while (!terminated && asm.line.kind() === STRING);
      if (terminated) asm.section.extend(1);
    });
}

function appendLeb128(buffer: ByteBuffer, value: Integer, signed: boolean): void {
  let rest = signed ? BigInt(value) : BigInt.asUintN(64, BigInt(value));
  for (let more = true; more; ) {
    const byte = Number(rest & 0x7fn);
    rest >>= 7n;
    more = rest !== (signed && byte & 0x40 ? -1n : 0n);
    buffer.appendInteger(more ? byte | 0x80 : byte, 1);
  }
}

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

function space(asm: Assembler): void {
  const token = asm.line.at;
  const count = Number(asm.size());
  if (count < 0) asm.fail('the size is negative', token);
  fill(asm, count, 1, asm.line.skip(COMMA) ? asm.integer() : 0);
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

export const DATA: Directives = {
  '.byte': integers(1),
  '.dc.b': integers(1),
  '.dc.w': integers(2),
  '.dc.l': integers(4),
  '.short': integers(2),
  '.2byte': integers(2),
  '.value': integers(2),
  '.long': integers(4),
  '.int': integers(4),
  '.4byte': integers(4),
  '.quad': integers(8),
  '.8byte': integers(8),
  '.octa': (asm) =>
    asm.list(() => {
      const text = asm.line.text(asm.line.at, asm.line.at + 1);
      if (!/^(0x[\da-f]{1,32}|0|[1-9]\d{0,37})$/i.test(text)) asm.fail('expected an integer of up to 128 bits');
      asm.line.at++;
      appendBytes(asm, new Uint8Array(BigUint64Array.of(BigInt(text), BigInt(text) >> 64n).buffer));
    }),
  '.float': floats(Float32Array),
  '.single': floats(Float32Array),
  '.double': floats(Float64Array),
  '.ascii': strings(false),
  '.asciz': strings(true),
  '.string': strings(true),
  '.uleb128': (asm) => asm.list(() => appendLeb128(asm.section, asm.size(), false)),
  '.sleb128': (asm) => asm.list(() => appendLeb128(asm.section, asm.size(), true)),
  '.zero': space,
  '.space': space,
  '.skip': space,
  '.org': advanceTo,
  '.fill'(asm) {
    const { line } = asm;
    const count = Number(asm.size());
    const size = line.skip(COMMA) ? asm.range('the size', 0, 8) : 1;
    const value = line.skip(COMMA) ? asm.integer() : 0;
    // As in GNU's assembler, only the low four bytes of the value count.
    if (count >= 0) fill(asm, count, size, Number(BigInt.asUintN(32, BigInt(value))));
    else asm.report(asm.place(asm.directive), 'warning', 'the count is negative, so nothing is filled');
  },
  '.incbin'(asm) {
    const { line } = asm;
    const { bytes } = readNamedFile(asm);
    const skip = line.skip(COMMA) && line.kind() !== COMMA ? asm.range('the count to skip', 0, bytes.length) : 0;
    const count = line.skip(COMMA) ? asm.range('the count', 0, MAX_OUTPUT_BYTES) : bytes.length;
    appendBytes(asm, bytes.subarray(skip, skip + count));
  },
  '.align': alignment(false, 1),
  '.balign': alignment(false, 1),
  '.balignw': alignment(false, 2),
  '.balignl': alignment(false, 4),
  '.p2align': alignment(true, 1),
  '.p2alignw': alignment(true, 2),
  '.p2alignl': alignment(true, 4),
};
