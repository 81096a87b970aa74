import type { Tokens } from '../lexer/scanner.ts';
import { WORD } from '../lexer/tokens.ts';
import type { Word } from '../lexer/words.ts';
import { newWords, type Words } from '../model/bits.ts';
import type { AsmSymbol } from './symbol.ts';

/** The words of an instruction in a macro or repetition. They hold while the symbols that it names keep their values. */
export class KeptEncoding {
  readonly words: Words = newWords();
  /** 0 while there are none. */
  count = 0;
  private readonly names: readonly Word[];
  /** For each name: its symbol's number, null where it has no symbol, and NaN for any other meaning. */
  private readonly values: (number | null)[];
  private era = 0;

  constructor({ kinds, words }: Tokens) {
    this.names = words.filter((_, token) => kinds[token] === WORD);
    this.values = this.names.map(() => null);
  }

  /** Drops the words if a symbol has changed since the last call, or the era has. */
  check(era: number): void {
    const { names, values } = this;
    if (era !== this.era) this.count = 0;
    this.era = era;
    for (let i = 0; i < names.length; i++) {
      const symbol = names[i].symbol as AsmSymbol | undefined;
      const value = symbol === undefined ? null : typeof symbol.value === 'number' ? symbol.value : Number.NaN;
      if (value === values[i]) continue;
      values[i] = value;
      this.count = 0;
    }
  }

  keep(words: Words, count: number): void {
    for (let i = 0; i < count; i++) this.words[i] = words[i];
    this.count = count;
  }
}
