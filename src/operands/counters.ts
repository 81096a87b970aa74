// Operands that pack several named values into one immediate: wait counters and ALU delays.

import { hex32 } from '../base/hex.ts';
import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { AMPERSAND, BAR, CLOSE, COMMA, END, OPEN, WORD } from '../lexer/tokens.ts';
import { type Field, largestValue, readField, type Words } from '../model/bits.ts';
import type { Names } from '../model/names.ts';
import type { Draft } from './draft.ts';
import { Immediate } from './simple-operands.ts';

/** `name(value)` for each of the fields beside the main one; a plain number is the whole immediate. */
abstract class NamedFields extends Immediate {
  protected readonly named: readonly (readonly [string, Field])[] = Object.entries(this.spec.fields).filter(
    (entry): entry is [string, Field] => entry[0] !== 'value',
  );

  override parse(line: Line, draft: Draft): boolean {
    if (line.kind() !== WORD || line.nextKind() !== OPEN) return super.parse(line, draft);
    for (const [, field] of this.named) draft.set(field, this.idle(field));
    const seen: string[] = [];
    for (;;) {
      const name = line.word();
      const field = this.named.find(([one]) => one === this.baseName(name))?.[1];
      if (!field) return line.fail(`expected one of ${this.named.map(([one]) => one).join(', ')}`);
      if (this.has('once') && seen.includes(name)) return line.fail(`${name} is given twice`);
      seen.push(name);
      line.at++;
      const value = line.expect(OPEN) ? this.parseValue(line, name, field) : Number.NaN;
      if (Number.isNaN(value) || !line.expect(CLOSE)) return false;
      draft.set(field, value);
      if (!this.skipSeparator(line) && line.kind() === END) return true;
    }
  }

  protected baseName(name: string): string {
    return name;
  }

  /** The value of a field that is not named. */
  protected abstract idle(field: Field): number;
  protected abstract parseValue(line: Line, name: string, field: Field): number;
  protected abstract skipSeparator(line: Line): boolean;
}

/** Counters to wait for. Each is at its largest, which waits for nothing, unless it is named. */
export class Counters extends NamedFields {
  override print(words: Words): string {
    const whole = this.read(words);
    if (this.has('exact')) {
      const unused = this.named.reduce((rest, [, [offset, count]]) => rest & ~(((1 << count) - 1) << offset), whole);
      if (unused) return hex32(whole);
    }
    const waiting = this.named.filter(([, field]) => readField(words, field) !== largestValue(field));
    return (waiting.length ? waiting : this.named)
      .map(([name, field]) => `${name}(${readField(words, field)})`)
      .join(' ');
  }

  protected override baseName(name: string): string {
    return name.endsWith('_sat') && this.has('saturates') ? name.slice(0, -'_sat'.length) : name;
  }

  protected override idle(field: Field): number {
    return largestValue(field);
  }

  protected override parseValue(line: Line, name: string, field: Field): number {
    const saturates = this.baseName(name) !== name;
    return Math.min(
      parseRange(line, name, 0, saturates ? Number.MAX_SAFE_INTEGER : largestValue(field)),
      largestValue(field),
    );
  }

  protected override skipSeparator(line: Line): boolean {
    return line.skip(AMPERSAND) || line.skip(COMMA);
  }
}

/** What `s_delay_alu` waits for. A field's name, less its digit, names the list of its values. */
export class Delays extends NamedFields {
  override print(words: Words): string {
    const set = this.named.filter(([, field]) => readField(words, field) !== 0);
    const names = set.map(([name, field]) => this.valuesOf(name).nameOf(readField(words, field)));
    if (names.includes(undefined)) return hex32(this.read(words));
    return set.map(([name], i) => `${name}(${names[i]})`).join(' | ') || '0';
  }

  protected override idle(): number {
    return 0;
  }

  protected override parseValue(line: Line, name: string): number {
    const value = this.valuesOf(name).find(line.word());
    if (value === undefined) line.fail(`expected one of ${[...this.valuesOf(name).all().keys()].join(', ')}`);
    else line.at++;
    return value ?? Number.NaN;
  }

  protected override skipSeparator(line: Line): boolean {
    return line.skip(BAR);
  }

  private valuesOf(name: string): Names {
    return this.dialect.names(name.replace(/\d$/, ''));
  }
}
