import type { SourceText } from '../../asm/source-text.ts';

/** Bytes that are disassembled together. */
export interface ByteBlock {
  readonly bytes: readonly number[];
  /** Where each byte stands in the text. */
  readonly offsets: readonly number[];
  /** Whether it stood in brackets, which makes an invalid instruction end it and fail the run. */
  readonly isAtomic: boolean;
}

const TOKEN = /#.*|[[\]]|[^\s,#[\]]+/g;
const INTEGER = /^(?:0x[\da-f]+|0b[01]+|0o[0-7]+|0[0-7]*|[1-9]\d*)$/i;
const HEX_PAIRS = /^(?:[\da-f]{2})+$/i;

/** Splits input as `llvm-mc -disassemble` takes it: integers, or with `hex` pairs of digits, and optional brackets. */
export function* readByteBlocks(
  source: SourceText,
  hex: boolean,
  fail: (offset: number, message: string) => void,
): Generator<ByteBlock> {
  const text = Buffer.from(source.bytes).toString('latin1');
  const tokens = new RegExp(TOKEN);
  let block = { bytes: [] as number[], offsets: [] as number[], isAtomic: false };
  let opening = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index } = match;
    if (token === '[' || token === ']') {
      yield block;
      const opens = token === '[';
      if (opens === block.isAtomic) fail(index, opens ? 'brackets cannot be nested' : "this ']' closes nothing");
      block = { bytes: [], offsets: [], isAtomic: opens };
      opening = index;
    } else if (hex && HEX_PAIRS.test(token)) {
      for (const [number, byte] of Buffer.from(token, 'hex').entries()) {
        block.bytes.push(byte);
        block.offsets.push(index + 2 * number);
      }
    } else if (!hex && INTEGER.test(token) && integerOf(token) <= 0xff) {
      block.bytes.push(integerOf(token));
      block.offsets.push(index);
    } else if (token[0] !== '#') {
      yield block;
      fail(index, hex ? 'expected pairs of hex digits' : 'expected a byte, such as 0xbf');
      block = { ...block, bytes: [], offsets: [] };
      tokens.lastIndex = source.endOfLine(index);
    }
  }
  yield block;
  if (block.isAtomic) fail(opening, "this '[' is never closed");
}

/** A leading zero means octal, as in C. */
function integerOf(token: string): number {
  return token[0] === '0' && token[1] <= '7' ? Number.parseInt(token, 8) : Number(token);
}
