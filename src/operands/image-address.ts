import type { Line } from '../lexer/line.ts';
import { CLOSE_SQUARE, COMMA, OPEN_SQUARE } from '../lexer/tokens.ts';
import { type Field, fieldWidth, readField, sliceField, type Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Operand, type RegisterRange } from './part.ts';
import { AGPR, NO_HALF, VGPR } from './register-file.ts';
import { registerCount } from './source.ts';

/** For each value of `dim`: how many coordinates address a texel, and how many gradients there are. */
const COORDINATES = [1, 2, 3, 3, 2, 3, 3, 4];
const GRADIENTS = [2, 4, 6, 4, 2, 4, 4, 4];

/** Register ranges come in every length up to this, and then only in 16. */
const LONGEST_EXACT_RANGE = 12;

const total = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0);
const rangeFor = (count: number): number => (count > LONGEST_EXACT_RANGE ? 16 : count);

/**
 * The address of an image instruction: one range, or a list where the field has a byte for each entry. The option
 * `with` names what comes with the coordinates: `o` offsets, `b` bias, `c` a depth to compare, `d` or `cd` gradients,
 * `g16` packed gradients, and `l`, `cl` or `mip` a level. `groups`, or a count of `singles`, gives a fixed layout instead.
 */
export class ImageAddress extends Operand {
  private readonly slots: readonly Field[] = Array.from({ length: fieldWidth(this.field) / 8 }, (_, i) =>
    sliceField(this.field, 8 * i, 8),
  );
  private readonly inputs: readonly string[] = this.spec.options.with?.split('_') ?? [];
  /** The lengths of the entries that were last parsed. */
  private given: number[] = [];

  override print(words: Words): string | undefined {
    const names = this.registers(words).map(({ code, count }) => this.dialect.registers.name(code, count));
    return names.length > 1 ? `[${names.join(', ')}]` : names[0];
  }

  override registers(words: Words): RegisterRange[] {
    return this.layout(words).map((count, i) => ({ code: VGPR + readField(words, this.slots[i]), count }));
  }

  override parse(line: Line, draft: Draft): boolean {
    const registers = this.dialect.registers;
    const start = line.at;
    const listed = line.skip(OPEN_SQUARE);
    this.given = [];
    do {
      const token = line.at;
      if (!registers.parse(line)) return false;
      if (registers.code < VGPR || registers.code >= AGPR || registers.half !== NO_HALF) {
        return line.fail('an image address is in vector registers', token);
      }
      if (registers.code % registers.alignment(registers.code, registers.count)) {
        return line.fail('the address must start at an even register', token);
      }
      const slot = this.slots[this.given.length];
      if (!slot)
        return this.has('consecutive') ? this.parseAsRange(line, draft, start) : line.fail('too many addresses');
      draft.set(slot, registers.code);
      this.given.push(registers.count);
    } while (listed && line.skip(COMMA));
    if (this.given.length < this.number('fewest', 1)) return line.fail('expected a list of addresses', start);
    return !listed || line.expect(CLOSE_SQUARE);
  }

  override verify(draft: Draft): string | undefined {
    const wanted = this.layout(draft.words);
    const given = this.given;
    if (!this.spec.fields.dim) {
      // The image's descriptor holds its dimensions, so any length that some image could need is right.
      const most = this.has('most') ? this.number('most', 0) : Math.max(4, total(this.groups(2, false)));
      const allowed =
        given[0] <= Math.min(most, LONGEST_EXACT_RANGE) || given[0] === (most > 8 ? 16 : most > 4 ? 8 : 0);
      return given[0] >= wanted[0] && allowed ? undefined : `the address needs from ${wanted[0]} to ${most} registers`;
    }
    // Older source rounds a range of five to seven registers up to eight.
    const fits = (count: number, i: number): boolean =>
      given[i] === count || (given[i] === 8 && count > 4 && count < 8 && i === wanted.length - 1);
    const needed = this.groups(this.read(draft.words, 'dim'), this.read(draft.words, 'a16') !== 0);
    const complete = this.slots.length === 1 || this.has('partial') || needed.length <= this.slots.length;
    if (complete && given.length === wanted.length && wanted.every(fits)) return undefined;
    return `the address needs ${registerCount(total(needed))} with this dim and a16`;
  }

  private parseAsRange(line: Line, draft: Draft, start: number): boolean {
    const registers = this.dialect.registers;
    line.at = start;
    if (!registers.parse(line)) return false;
    this.given = [registers.count];
    return draft.set(this.slots[0], registers.code);
  }

  /** The length of each entry, as it is written. */
  private layout(words: Words): number[] {
    if (!this.spec.fields.dim) return [this.extras() + (this.uses('d', 'cd') ? 2 : 1)];
    const groups = this.groups(this.read(words, 'dim'), this.read(words, 'a16') !== 0);
    const last = this.slots.length - 1;
    if (groups.length <= this.slots.length) return groups;
    const spills = last === 0 || this.has('partial');
    return [...groups.slice(0, last), spills ? rangeFor(total(groups.slice(last))) : groups[last]];
  }

  /** The registers that the address needs, in the runs that must be consecutive. */
  private groups(dim: number, a16: boolean): number[] {
    if (this.has('groups')) return this.list(a16 && this.has('groups16') ? 'groups16' : 'groups').map(Number);
    if (this.has('singles')) return new Array(this.number(a16 ? 'singles16' : 'singles', 0)).fill(1);
    const coordinates = (this.has('nocoordinates') ? 0 : COORDINATES[dim]) + (this.uses('l', 'cl', 'mip') ? 1 : 0);
    const gradients = this.uses('d', 'cd') ? GRADIENTS[dim] : 0;
    const packedGradients = this.uses('g16') ? 2 * Math.ceil(gradients / 4) : gradients;
    return new Array(this.extras() + packedGradients + (a16 ? Math.ceil(coordinates / 2) : coordinates)).fill(1);
  }

  private extras(): number {
    return Number(this.uses('o')) + Number(this.uses('b')) + Number(this.uses('c'));
  }

  private uses(...inputs: string[]): boolean {
    return inputs.some((input) => this.inputs.includes(input));
  }
}
