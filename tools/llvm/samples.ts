// Seeded random instructions, as words and as text.
import type { Machine } from '../../src/codec/machine.ts';
import { MAX_WORDS, type Words } from '../../src/model/bits.ts';
import { FORM_STRIDE } from '../../src/model/table.ts';

export class Samples {
  private state: number;
  private readonly machine: Machine;

  constructor(machine: Machine, seed: number) {
    this.machine = machine;
    this.state = seed;
  }

  /** Mostly a form with some of its parts filled at random; now and then with a bit flipped, or any words at all. */
  words(): Words {
    if (this.below(50) === 0) return Int32Array.from({ length: MAX_WORDS }, () => this.next());
    const form = this.machine.form(this.below(this.machine.table.forms.length / FORM_STRIDE));
    const words = form.template().slice();
    for (const part of [...form.operands, ...form.modifiers]) {
      if (this.below(3) === 0) continue;
      // Few set bits make small, aligned numbers, which are more often valid.
      const sparse = this.below(2) === 0;
      for (const [i, mask] of part.mask().entries()) {
        const bits = sparse ? this.next() & this.next() : this.next();
        words[i] ^= (words[i] ^ bits) & mask & ~form.match.mask[i];
      }
    }
    if (this.below(20) === 0) words[this.below(form.encoding.size / 4)] ^= 1 << this.below(32);
    return words;
  }

  /** A line with one of its words left out, or replaced or followed by a word of another line. */
  mutate(line: string, other: string): string {
    const words = line.split(' ');
    const donors = other.split(' ');
    const donor = donors[1 + this.below(donors.length - 1)]?.replace(/,$/, '') ?? '0';
    const at = 1 + this.below(words.length);
    if (at === words.length) words.push(donor);
    else if (this.below(5) === 0) words.splice(at, 1);
    else words[at] = donor + (words[at].endsWith(',') ? ',' : '');
    return words.join(' ');
  }

  below(limit: number): number {
    return limit > 0 ? (this.next() >>> 0) % limit : 0;
  }

  private next(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return this.state;
  }
}
