// Operands that pack several named values into one immediate: wait counters and ALU delays.

import { hex32 } from '../base/hex.ts';
import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { AMPERSAND, BAR, CLOSE, COMMA, END, OPEN, WORD } from '../lexer/tokens.ts';
import { type Field, largestValue, readField, type Words } from '../model/bits.ts';
import type { Names } from '../model/names.ts';
import type { Draft } from './draft.ts';
import { Immediate } from './simple-operands.ts';

/** A field beside the main one. */
interface Named {
  readonly name: string;
  readonly field: Field;
  readonly largest: number;
}

/** `name(value)` for each of the fields beside the main one; a plain number is the whole immediate. */
abstract class NamedFields extends Immediate {
  protected readonly named: readonly Named[] = Object.entries(this.spec.fields).flatMap(([name, field]) =>
    name === 'value' || !field ? [] : { name, field, largest: largestValue(field) },
  );
  private readonly names: readonly string[] = this.named.map(({ name }) => name);
  private readonly isOnceEach: boolean = this.has('once');

  override parse(line: Line, draft: Draft): boolean {
    if (line.kind() !== WORD || line.nextKind() !== OPEN) return super.parse(line, draft);
    const { named, names } = this;
    for (let i = 0; i < named.length; i++) draft.set(named[i].field, this.idle(named[i]));
    for (let seen = 0; ; ) {
      const written = line.word();
      const index = names.includes(written) ? names.indexOf(written) : names.indexOf(this.baseName(written));
      if (index < 0) return line.fail(`expected one of ${names.join(', ')}`);
      if (this.isOnceEach && seen & (1 << index)) return line.fail(`${written} is given twice`);
      seen |= 1 << index;
      line.at++;
      const value = line.expect(OPEN) ? this.parseValue(line, written, index) : Number.NaN;
      if (Number.isNaN(value) || !line.expect(CLOSE)) return false;
      draft.set(named[index].field, value);
      if (!this.skipSeparator(line) && line.kind() === END) return true;
    }
  }

  protected baseName(written: string): string {
    return written;
  }

  /** The value of a field that is not named. */
  protected abstract idle(named: Named): number;
  protected abstract parseValue(line: Line, written: string, index: number): number;
  protected abstract skipSeparator(line: Line): boolean;
}

/** Counters to wait for. Each is at its largest, which waits for nothing, unless it is named. */
export class Counters extends NamedFields {
  override print(words: Words): string {
    const whole = this.read(words);
    if (this.has('exact')) {
      const unused = this.named.reduce((rest, { field, largest }) => rest & ~(largest << field[0]), whole);
      if (unused) return hex32(whole);
    }
    const waiting = this.named.filter(({ field, largest }) => readField(words, field) !== largest);
    return (waiting.length ? waiting : this.named)
      .map(({ name, field }) => `${name}(${readField(words, field)})`)
      .join(' ');
  }

  protected override baseName(written: string): string {
    return written.endsWith('_sat') && this.has('saturates') ? written.slice(0, -'_sat'.length) : written;
  }

  protected override idle({ largest }: Named): number {
    return largest;
  }

  protected override parseValue(line: Line, written: string, index: number): number {
    const { name, largest } = this.named[index];
    return Math.min(parseRange(line, written, 0, written === name ? largest : Number.MAX_SAFE_INTEGER), largest);
  }

  protected override skipSeparator(line: Line): boolean {
    return line.skip(AMPERSAND) || line.skip(COMMA);
  }
}

/** What `s_delay_alu` waits for. */
export class Delays extends NamedFields {
  /** A field's name, less its digit, names the list of its values. */
  private readonly values: readonly Names[] = this.named.map(({ name }) => this.dialect.names(name.replace(/\d$/, '')));

  override print(words: Words): string {
    const texts: string[] = [];
    for (const [index, { name, field }] of this.named.entries()) {
      if (readField(words, field) === 0) continue;
      const value = this.values[index].nameOf(readField(words, field));
      if (value === undefined) return hex32(this.read(words));
      texts.push(`${name}(${value})`);
    }
    return texts.join(' | ') || '0';
  }

  protected override idle(): number {
    return 0;
  }

  protected override parseValue(line: Line, _written: string, index: number): number {
    const value = this.values[index].find(line.word());
    if (value === undefined) line.fail(`expected one of ${[...this.values[index].all().keys()].join(', ')}`);
    else line.at++;
    return value ?? Number.NaN;
  }

  protected override skipSeparator(line: Line): boolean {
    return line.skip(BAR);
  }
}
