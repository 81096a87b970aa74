// The modifiers that make a lane read its first source from another lane.
import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import type { Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Modifier } from './part.ts';
import { NumberModifier, parseList, skipName } from './simple-modifiers.ts';

/** The first control that is no permutation of four lanes. */
const FIRST_NAMED_CONTROL = 0x100;

/** `[a,b,…]`: for each lane of a group, the lane that it reads. */
function printLanes(value: number, lanes: number): string {
  const bits = Math.log2(lanes);
  return `[${Array.from({ length: lanes }, (_, lane) => (value >> (lane * bits)) & (lanes - 1)).join(',')}]`;
}

function parseLanes(line: Line, lanes: number): number {
  const name = line.word();
  const entries = skipName(line) ? parseList(line, name, lanes - 1, lanes) : undefined;
  if (entries?.length === lanes)
    return entries.reduce((value, entry, lane) => value | (entry << (lane * Math.log2(lanes))), 0);
  if (entries) line.fail(`${name} needs ${lanes} entries`, line.at - 1);
  return Number.NaN;
}

/** `quad_perm:[…]`, or one of the list `dpp`, such as `row_shl:1`. The option `only` allows one name alone. */
export class DppControl extends Modifier {
  private readonly controls = this.dialect.names('dpp');
  private stems: ReadonlySet<string> | undefined;

  override startsWith(word: string): boolean {
    this.stems ??= new Set(['quad_perm', ...Array.from(this.controls.all().keys(), (name) => name.split(':')[0])]);
    return this.stems.has(word);
  }

  override print(words: Words): string | undefined {
    const value = this.read(words);
    return value < FIRST_NAMED_CONTROL ? `quad_perm:${printLanes(value, 4)}` : this.controls.nameOf(value);
  }

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    const stem = line.word();
    const only = this.spec.options.only;
    if (only && stem !== only) return line.fail(`an instruction of the 64-bit unit can only have ${only}`);
    if (stem === 'quad_perm') return this.store(draft, parseLanes(line, 4));
    const bare = this.controls.find(stem);
    if (bare !== undefined) {
      line.at++;
      return draft.set(this.field, bare);
    }
    const amount = skipName(line) ? parseRange(line, stem, 0, 63) : Number.NaN;
    if (Number.isNaN(amount)) return false;
    const value = this.controls.find(`${stem}:${amount}`);
    if (value !== undefined) return draft.set(this.field, value);
    const amounts = [...this.controls.all().keys()]
      .filter((name) => name.startsWith(`${stem}:`))
      .map((name) => name.split(':')[1]);
    return line.fail(
      `${stem} must be ${amounts.length > 2 ? `from ${amounts[0]} to ${amounts.at(-1)}` : amounts.join(' or ')}`,
      token,
    );
  }

  /** A lane with nothing to read, because its source is out of range or inactive, is not written without bound_ctrl. */
  override keepsDestination(words: Words): boolean {
    if (this.read(words, 'bound')) return false;
    return !this.read(words, 'inactive') || /_sh[lr]:|_bcast:/.test(this.print(words) ?? '');
  }
}

export class Dpp8 extends Modifier {
  override print(words: Words): string {
    return `${this.name}:${printLanes(this.read(words), 8)}`;
  }

  override parse(line: Line, draft: Draft): boolean {
    return this.store(draft, parseLanes(line, 8));
  }
}

/** `row_mask` and `bank_mask`: lanes whose bit is clear are not written. */
export class LaneMask extends NumberModifier {
  override keepsDestination(words: Words): boolean {
    return this.read(words) !== this.number('default', 0);
  }
}

/** `bound_ctrl:1`. Older source says `bound_ctrl:0` for the same thing. */
export class BoundControl extends NumberModifier {
  override parse(line: Line, draft: Draft): boolean {
    return super.parse(line, draft) && (!this.has('legacy') || draft.set(this.field, 1));
  }
}
