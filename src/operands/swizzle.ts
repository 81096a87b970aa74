import { parseRange, refuseNumber } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { CLOSE, COMMA, OPEN, STRING } from '../lexer/tokens.ts';
import { countBits, type Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Modifier } from './part.ts';
import { skipName } from './simple-modifiers.ts';

const QUAD_MODE = 0x8000;
const ROTATE_MODE = 0xc000;
const FFT_MODE = 0xe000;
const LANE_BITS = 5;
const ALL = 31;

/** In the plain mode a lane reads lane ((id & and) | or) ^ xor. */
const masks = (and: number, or: number, xor: number): number => and | (or << LANE_BITS) | (xor << (2 * LANE_BITS));

function printMasks(and: number, or: number, xor: number): string {
  if (and === ALL && or === 0 && countBits(xor) === 1) return `SWAP,${xor}`;
  if (and === ALL && or === 0 && xor > 0 && countBits(xor + 1) === 1) return `REVERSE,${xor + 1}`;
  const group = ALL + 1 - and;
  if (group > 1 && countBits(group) === 1 && or < group && xor === 0) return `BROADCAST,${group},${or}`;
  let letters = '';
  for (let bit = LANE_BITS - 1; bit >= 0; bit--) {
    const fromZero = ((or ^ xor) >> bit) & 1;
    const fromOne = (((and | or) ^ xor) >> bit) & 1;
    letters += fromZero === fromOne ? fromZero : fromZero ? 'i' : 'p';
  }
  return `BITMASK_PERM,"${letters}"`;
}

function argument(line: Line, what: string, min: number, max: number): number {
  return line.expect(COMMA) ? parseRange(line, what, min, max) : Number.NaN;
}

function groupSize(line: Line, min: number, max: number): number {
  const size = argument(line, 'the size of a group', min, max);
  if (Number.isNaN(size) || countBits(size) === 1) return size;
  return refuseNumber(line, 'the size of a group must be a power of two', line.at - 1);
}

function parseLetters(line: Line): number {
  if (!line.expect(COMMA)) return Number.NaN;
  const letters = line.kind() === STRING ? line.string() : '';
  if (!/^[01pi]{5}$/.test(letters)) {
    return refuseNumber(line, 'expected five of 0, 1, p and i in quotes');
  }
  line.at++;
  const bitsFor = (wanted: string): number =>
    Array.from(letters).reduce((bits, letter) => 2 * bits + Number(wanted.includes(letter)), 0);
  return masks(bitsFor('pi'), bitsFor('1'), bitsFor('i'));
}

/** Each mode reads its arguments and gives the offset, or NaN. Sums carry a NaN through, where bit operators do not. */
const MODES: Readonly<Record<string, (line: Line) => number>> = {
  QUAD_PERM: (line) =>
    [1, 4, 16, 64].reduce(
      (sum, weight) => (Number.isNaN(sum) ? sum : sum + weight * argument(line, 'a lane', 0, 3)),
      QUAD_MODE,
    ),
  BITMASK_PERM: parseLetters,
  BROADCAST: (line) => {
    const size = groupSize(line, 2, 32);
    return Number.isNaN(size) ? size : ALL + 1 - size + masks(0, 1, 0) * argument(line, 'the lane', 0, size - 1);
  },
  SWAP: (line) => ALL + masks(0, 0, 1) * groupSize(line, 1, 16),
  REVERSE: (line) => ALL + masks(0, 0, 1) * (groupSize(line, 2, 32) - 1),
  FFT: (line) => FFT_MODE + argument(line, 'the swizzle', 0, ALL),
  ROTATE: (line) => {
    const direction = argument(line, 'the direction', 0, 1);
    return Number.isNaN(direction)
      ? direction
      : ROTATE_MODE + masks(0, 0, direction) + 32 * argument(line, 'the count', 0, ALL);
  },
};

/** The offset of `ds_swizzle_b32`, which says how lanes are exchanged. The option `rotates` adds the newer modes. */
export class Swizzle extends Modifier {
  override print(words: Words): string {
    const value = this.read(words);
    const mode = this.modeText(value);
    return value === 0 ? '' : `${this.name}:${mode ? `swizzle(${mode})` : value}`;
  }

  override parse(line: Line, draft: Draft): boolean {
    if (!skipName(line)) return false;
    if (!line.skipPrefix('swizzle', OPEN)) return this.store(draft, parseRange(line, this.name, 0, 0xffff));
    const modes = Object.keys(MODES).filter((mode) => this.has('rotates') || (mode !== 'FFT' && mode !== 'ROTATE'));
    const mode = line.word();
    if (!modes.includes(mode)) return line.fail(`expected one of ${modes.join(', ')}`);
    line.at++;
    return this.store(draft, MODES[mode](line)) && line.expect(CLOSE);
  }

  private modeText(value: number): string | undefined {
    const [low, middle, high] = [0, 1, 2].map((i) => (value >> (i * LANE_BITS)) & ALL);
    // Several masks mean the same, and have one text. With `exact`, the others stay numbers.
    if (value < QUAD_MODE && this.has('exact') && (middle & low || high & ~low)) return undefined;
    if (value < QUAD_MODE) return printMasks(low, middle, high);
    if (value >> 8 === QUAD_MODE >> 8) return `QUAD_PERM,${[0, 2, 4, 6].map((bit) => (value >> bit) & 3).join(',')}`;
    if (value < ROTATE_MODE || !this.has('rotates')) return undefined;
    return value >= FFT_MODE ? `FFT,${low}` : `ROTATE,${high & 1},${middle}`;
  }
}
