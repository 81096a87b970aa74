import { MAX_OUTPUT_BYTES } from '../../base/limits.ts';
import { viewOf } from '../../base/source.ts';
import { type Integer, toInteger } from '../../lexer/operators.ts';
import { COMMA, FLOAT, INTEGER, MINUS, PLUS, STRING } from '../../lexer/tokens.ts';
import type { Assembler } from '../assembler.ts';
import type { ByteBuffer } from '../byte-buffer.ts';
import { fits } from '../fixups.ts';
import type { Directives } from './index.ts';
import { readNamedFile } from './macros.ts';

function refuseContents(asm: Assembler): never {
  return asm.fail(`${asm.section.header.name} can hold only zeros`, asm.directive);
}

export function fill(asm: Assembler, count: number, size: number, value: Integer): void {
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

type FloatType = Float32ArrayConstructor | Float64ArrayConstructor;

function readFloatBytes(asm: Assembler, type: FloatType): Uint8Array {
  const value = readFloat(asm);
  const bytes = new Uint8Array(type.of(value).buffer);
  // LLVM's NaN has every bit of its fraction set.
  if (Number.isNaN(value)) bytes.fill(0xff)[bytes.length - 1] = 0x7f;
  return bytes;
}

function floats(type: FloatType): (asm: Assembler) => void {
  return (asm) => asm.list(() => appendBytes(asm, readFloatBytes(asm, type)));
}

/** False, with a warning, for a count that is negative. */
function isCount(asm: Assembler, count: number): boolean {
  if (count < 0) asm.report(asm.place(asm.directive), 'warning', 'the count is negative, so nothing is filled');
  return count >= 0;
}

/** `count`, or with `readValue` it is `count, value`. */
function block(size: number, readValue?: (asm: Assembler, size: number) => Integer): (asm: Assembler) => void {
  return (asm) => {
    const count = Number(asm.integer());
    if (readValue) asm.expect(COMMA);
    const value = readValue?.(asm, size) ?? 0;
    if (isCount(asm, count)) fill(asm, count, size, value);
  };
}

function readFitting(asm: Assembler, size: number): Integer {
  const token = asm.line.at;
  const value = asm.integer();
  return fits(value, size) ? value : asm.fail(`${value} does not fit in ${8 * size} bits`, token);
}

function readFloatBits(asm: Assembler, size: number): Integer {
  const view = viewOf(readFloatBytes(asm, size === 4 ? Float32Array : Float64Array));
  return size === 4 ? view.getInt32(0, true) : toInteger(view.getBigInt64(0, true));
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

function space(asm: Assembler): void {
  const token = asm.line.at;
  const count = Number(asm.size());
  if (count < 0) asm.fail('the size is negative', token);
  fill(asm, count, 1, asm.line.skip(COMMA) ? asm.integer() : 0);
}

export const DATA: Directives = {
  '.byte': integers(1),
  '.dc.b': integers(1),
  '.dc.w': integers(2),
  '.dc.l': integers(4),
  '.dc': integers(2),
  '.dc.a': integers(8),
  '.dc.s': floats(Float32Array),
  '.dc.d': floats(Float64Array),
  '.dcb': block(2, readFitting),
  '.dcb.b': block(1, readFitting),
  '.dcb.w': block(2, readFitting),
  '.dcb.l': block(4, readFitting),
  '.dcb.s': block(4, readFloatBits),
  '.dcb.d': block(8, readFloatBits),
  '.ds': block(2),
  '.ds.b': block(1),
  '.ds.w': block(2),
  '.ds.l': block(4),
  '.ds.s': block(4),
  '.ds.d': block(8),
  '.ds.p': block(12),
  '.ds.x': block(12),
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
  '.fill'(asm) {
    const { line } = asm;
    const count = Number(asm.size());
    const size = line.skip(COMMA) ? asm.range('the size', 0, 8) : 1;
    const value = line.skip(COMMA) ? asm.integer() : 0;
    // As in GNU's assembler, only the low four bytes of the value count.
    if (isCount(asm, count)) fill(asm, count, size, Number(BigInt.asUintN(32, BigInt(value))));
  },
  '.incbin'(asm) {
    const { line } = asm;
    const { bytes } = readNamedFile(asm);
    const skip = line.skip(COMMA) && line.kind() !== COMMA ? asm.range('the count to skip', 0, bytes.length) : 0;
    const count = line.skip(COMMA) ? asm.range('the count', 0, MAX_OUTPUT_BYTES) : bytes.length;
    appendBytes(asm, bytes.subarray(skip, skip + count));
  },
};
