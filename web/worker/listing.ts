// The listing of one function: the text of `gfxisa disasm`, with an index so that the page can draw any part at once.
import { GrowingBytes } from '../../src/base/growing-bytes.ts';
import { Output, utf8Bytes } from '../../src/base/output.ts';
import { countUpTo } from '../../src/base/search.ts';
import { writeListing } from '../../src/disasm/listing.ts';
import type { Program } from '../../src/disasm/routines.ts';
import { NO_BLOCK } from '../../src/flow/blocks.ts';
import { type Arrow, layOutArrows } from './arrows.ts';
import { functionAt, type OpenFunction } from './current.ts';
import type { FunctionPlace } from './files.ts';

export interface Listing {
  readonly address: number;
  /** UTF-8. Row `r` is the line from `lineStarts[r]` up to `lineStarts[r + 1]`. */
  readonly text: Uint8Array;
  readonly lineStarts: Int32Array;
  /** For each row, the number of its instruction. A label has that of the instruction after it. */
  readonly indexes: Int32Array;
  /** For each instruction, its offset from `address`. */
  readonly offsets: Int32Array;
  readonly arrows: readonly Arrow[];
}

const [TAB, NEWLINE] = utf8Bytes('\t\n');

function textOf(program: Program): Uint8Array {
  const text = new GrowingBytes();
  const output = new Output((bytes) => text.append(bytes));
  writeListing(output, program);
  output.flush();
  return text.finish();
}

/** A line is a label, an instruction after one tab, or after two the mark for a run of zeros. */
function indexRows(text: Uint8Array, { code, decoded }: OpenFunction): Pick<Listing, 'lineStarts' | 'indexes'> {
  const lineStarts: number[] = [];
  const indexes: number[] = [];
  /** The row after the last run of zeros, until an instruction's own address has told how long that was. */
  let afterZeros = -1;
  for (let at = 0, end = 0, index = 0; at < text.length; at = end + 1) {
    end = text.indexOf(NEWLINE, at);
    const isInstruction = text[at] === TAB && text[at + 1] !== TAB;
    if (isInstruction && afterZeros >= 0) {
      const [, address] = /.*\/\/ (\w+):/.exec(new TextDecoder().decode(text.subarray(at, end))) as string[];
      index = decoded.indexAt(Number.parseInt(address, 16) - code.address);
      indexes.fill(Math.min(index, decoded.count - 1), afterZeros);
    }
    lineStarts.push(at);
    indexes.push(Math.min(index, decoded.count - 1));
    if (text[at] !== TAB) continue;
    index++;
    afterZeros = isInstruction ? -1 : indexes.length;
  }
  lineStarts.push(text.length);
  return { lineStarts: Int32Array.from(lineStarts), indexes: Int32Array.from(indexes) };
}

export function listFunction(place: FunctionPlace): Listing {
  const open = functionAt(place);
  const text = textOf(open.program);
  const { lineStarts, indexes } = indexRows(text, open);
  const { count, starts, taken } = open.blocks;
  const jumps: [from: number, to: number][] = [];
  for (let block = 0; block < count; block++) {
    if (taken[block] === NO_BLOCK) continue;
    jumps.push([countUpTo(indexes, starts[block + 1] - 1) - 1, countUpTo(indexes, starts[taken[block]] - 1)]);
  }
  const offsets = open.decoded.offsets.slice();
  return {
    address: open.code.address,
    text,
    lineStarts,
    indexes,
    offsets,
    arrows: layOutArrows(jumps, indexes.length),
  };
}
