// Modifiers that are a flag, a number, a name or a list of bits.
import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { CLOSE_SQUARE, COLON, COMMA, OPEN_SQUARE } from '../lexer/tokens.ts';
import { type Field, fieldWidth, readField, signExtend, sliceField, type Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Modifier } from './part.ts';
import { numberText } from './simple-operands.ts';

/** Passes a modifier's name and the colon after it. */
export function skipName(line: Line): boolean {
  line.at++;
  return line.expect(COLON);
}

/** Reads `[a,b,…]`, with each entry up to `max`. */
export function parseList(line: Line, what: string, max: number, longest: number): number[] | undefined {
  if (!line.expect(OPEN_SQUARE)) return undefined;
  const entries: number[] = [];
  do {
    const entry = parseRange(line, `an entry of ${what}`, 0, max);
    if (Number.isNaN(entry)) return undefined;
    entries.push(entry);
  } while (entries.length < longest && line.skip(COMMA));
  return line.expect(CLOSE_SQUARE) ? entries : undefined;
}

/** `clamp`, or `noclamp` to say that it is off. The field `excludes` must be clear for it, and `needs` not `absent`. */
export class Flag extends Modifier {
  private readonly negated: string = `no${this.name}`;

  override startsWith(word: string): boolean {
    return word === this.name || word === this.negated;
  }

  override print(words: Words): string {
    return this.read(words) ? this.name : '';
  }

  override parse(line: Line, draft: Draft): boolean {
    if (this.spec.fields.needs && this.read(draft.words, 'needs') === this.number('absent', 0))
      return line.fail(`${this.name} needs a vector register that holds an offset`);
    if (this.read(draft.words, 'excludes')) return line.fail(`${this.name} rules out the flag before it`);
    return draft.set(this.field, Number(line.words[line.at++].text === this.name));
  }

  override keepsDestination(words: Words): boolean {
    return this.has('keeps') && this.read(words) !== 0;
  }
}

/** `offset:16`. It is printed unless it is 0, or always if it is `shown`. */
export class NumberModifier extends Modifier {
  private readonly bits: number = fieldWidth(this.field);
  private readonly signed: boolean = this.has('signed');
  private readonly min: number = this.signed && !this.has('unsigned') ? -(2 ** (this.bits - 1)) : 0;
  private readonly max: number = this.number(
    this.dialect.wave64 && this.has('wave64') ? 'wave64' : 'max',
    2 ** (this.signed ? this.bits - 1 : this.bits) - 1,
  );

  override print(words: Words): string | undefined {
    const value = this.read(words);
    if (value === 0 && !this.has('shown')) return '';
    return `${this.name}:${numberText(this.signed ? signExtend(value, this.bits) : value, this.spec.options.style)}`;
  }

  override parse(line: Line, draft: Draft): boolean {
    return skipName(line) && this.store(draft, parseRange(line, this.name, this.min, this.max));
  }
}

/** `dst_sel:WORD_0`, from the list `names`. A `quiet` one is not printed at 0. */
export class Choice extends Modifier {
  private readonly names = this.dialect.names(this.spec.options.names as string);

  override print(words: Words): string | undefined {
    if (this.has('quiet') && this.read(words) === 0) return '';
    const name = this.names.nameOf(this.read(words));
    return name && `${this.name}:${name}`;
  }

  override parse(line: Line, draft: Draft): boolean {
    if (!skipName(line)) return false;
    const token = line.at;
    const numbered = !line.atKeyword() && !this.has('required');
    const value = numbered ? parseRange(line, this.name, 0, 0xffff) : this.names.find(line.words[line.at++].text);
    if (value !== undefined && this.names.nameOf(value)) return draft.set(this.field, value);
    const values = new Set(this.names.all().values());
    return line.fail(
      `${this.name} must be one of ${Array.from(values, (one) => this.names.nameOf(one)).join(', ')}`,
      token,
    );
  }

  /** An SDWA result keeps the bits outside its selection where it says so, unless it selects them all. */
  override keepsDestination(words: Words): boolean {
    return this.read(words) === this.number('keeps', -1) && this.read(words, 'selection') !== this.number('whole', -1);
  }
}

const OUTPUT_SCALES = ['', 'mul:2', 'mul:4', 'div:2'];

export class OutputScale extends Modifier {
  override spellings(): string[] {
    return ['mul', 'div'];
  }

  override startsWith(word: string): boolean {
    return word === 'mul' || word === 'div';
  }

  override print(words: Words): string {
    return OUTPUT_SCALES[this.read(words)];
  }

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    const name = line.word();
    const factor = skipName(line) ? parseRange(line, name, 1, 4) : Number.NaN;
    if (Number.isNaN(factor)) return false;
    const value = factor === 1 ? 0 : OUTPUT_SCALES.indexOf(`${name}:${factor}`);
    return value < 0
      ? line.fail('the result can be scaled by mul:2, mul:4 or div:2', token)
      : draft.set(this.field, value);
  }
}

/**
 * A bit for each operand: `op_sel:[0,1]`. `bits` says which bit of the field each entry is; `only` which entries may
 * be set.
 */
export class BitList extends Modifier {
  private readonly entries: readonly Field[] = this.list('bits').map((bit) =>
    bit === 'none' ? [] : sliceField(this.field, Number(bit)),
  );
  private readonly only: readonly number[] = this.list('only').map(Number);
  private readonly usual: number = this.number('default', 0) & 1;

  override print(words: Words): string {
    const bits = this.entries.map((entry) => readField(words, entry));
    if (!this.has('shown') && bits.every((bit) => bit === this.usual)) return '';
    return `${this.name}:[${bits.join(',')}]`;
  }

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    const bits = skipName(line) ? parseList(line, this.name, 1, 4) : undefined;
    if (!bits) return false;
    const { only, entries } = this;
    const barred = only.length ? bits.findIndex((bit, i) => bit && !only.includes(i)) : -1;
    if (barred >= 0) return line.fail(`entry ${barred} of ${this.name} must be 0 for this instruction`, token);
    for (let i = 0; i < entries.length; i++) {
      if (!draft.claim(entries[i], bits[i] ?? 0))
        return line.fail(`${this.name} contradicts an operand's .l or .h`, token);
    }
    return true;
  }
}
