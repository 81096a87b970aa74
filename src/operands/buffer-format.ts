import { parseRange, refuseNumber } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { CLOSE_SQUARE, COLON, COMMA, OPEN_SQUARE } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Modifier, Operand } from './part.ts';
import { skipName } from './simple-modifiers.ts';

// Before RDNA a format is a data format in four bits and a number format in three. RDNA numbers their useful pairs.
const DATA_BITS = 4;
const USUAL_DATA = 1;
const USUAL_NUMBER = 0;
const LAST_FORMAT = 127;
const DATA_PREFIX = 'BUF_DATA_FORMAT_';
const NUMBER_PREFIX = 'BUF_NUM_FORMAT_';

/** `format:[…]` after the operands. */
export class BufferFormat extends Modifier {
  private readonly data = this.dialect.names('dataFormats');
  private readonly numbers = this.dialect.names('numberFormats');
  private readonly unified = this.dialect.names('formats');

  override print(words: Words): string {
    const value = this.read(words);
    if (value === USUAL_DATA) return '';
    const names = this.has('unified') ? [this.unified.nameOf(value)] : this.splitNames(value);
    return names.includes(undefined) ? `format:${value}` : `format:[${names.join(',')}]`;
  }

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    if (!skipName(line)) return false;
    const value = line.skip(OPEN_SQUARE) ? this.parseNames(line) : parseRange(line, 'format', 0, LAST_FORMAT);
    if (Number.isNaN(value)) return false;
    return draft.claim(this.field, value) || line.fail('the format is given twice', token);
  }

  private splitNames(value: number): (string | undefined)[] {
    const data = value & ((1 << DATA_BITS) - 1);
    const number = value >> DATA_BITS;
    return [
      ...(data === USUAL_DATA ? [] : [this.data.nameOf(data)]),
      ...(number === USUAL_NUMBER ? [] : [this.numbers.nameOf(number)]),
    ];
  }

  private parseNames(line: Line): number {
    const token = line.at;
    let value = this.unified.find(line.word());
    if (value !== undefined) line.at++;
    else {
      let data: number | undefined;
      let number: number | undefined;
      do {
        const word = line.word();
        if (data === undefined && this.data.find(word) !== undefined) data = this.data.find(word);
        else if (number === undefined && this.numbers.find(word) !== undefined) number = this.numbers.find(word);
        else return refuseNumber(line, 'expected a format of this processor, at most one for data and one for numbers');
        line.at++;
      } while (line.skip(COMMA));
      value = this.join(data ?? USUAL_DATA, number ?? USUAL_NUMBER);
    }
    if (value === undefined) return refuseNumber(line, 'this processor has no such pair of formats', token);
    return line.expect(CLOSE_SQUARE) ? value : Number.NaN;
  }

  private join(data: number, number: number): number | undefined {
    if (!this.has('unified') || (data === 0 && number === 0)) return data | (number << DATA_BITS);
    const dataName = this.data.nameOf(data)?.slice(DATA_PREFIX.length);
    return this.unified.find(`BUF_FMT_${dataName}_${this.numbers.nameOf(number)?.slice(NUMBER_PREFIX.length)}`);
  }
}

/** The older spelling of a format, by number and before the last operand. It is read and never printed. */
export class EarlyFormat extends Operand {
  override print(): string {
    return '';
  }

  override parse(line: Line, draft: Draft): boolean {
    const limits: Record<string, number> = this.has('unified') ? { format: LAST_FORMAT } : { dfmt: 15, nfmt: 7 };
    const given: Record<string, number> = {};
    for (let name = line.word(); Object.hasOwn(limits, name) && !(name in given); name = line.word()) {
      if (!line.skipPrefix(name, COLON)) break;
      given[name] = parseRange(line, name, 0, limits[name]);
      if (Number.isNaN(given[name])) return false;
      if (Object.hasOwn(limits, line.words[line.at + 1].text)) line.skip(COMMA);
    }
    if (Object.keys(given).length === 0) return true;
    return draft.claim(
      this.field,
      given.format ?? (given.dfmt ?? USUAL_DATA) | ((given.nfmt ?? USUAL_NUMBER) << DATA_BITS),
    );
  }
}
