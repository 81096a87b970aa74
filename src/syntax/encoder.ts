import type { Machine } from '../codec/machine.ts';
import { Line } from '../lexer/line.ts';
import { COLON, END, WORD } from '../lexer/tokens.ts';
import { lowerCaseOf, type Word } from '../lexer/words.ts';
import type { Words } from '../model/bits.ts';
import { Draft } from '../operands/draft.ts';
import type { Candidate } from './candidate.ts';
import { candidatesFor, firstCandidateFor } from './mnemonics.ts';

export interface EncodeError {
  message: string;
  /** In bytes, from the start of the source. */
  offset: number;
  token: number;
}

/** Turns lines of source into words. */
export class Encoder {
  /** The instruction that was last encoded. */
  readonly words: Words;
  readonly error: EncodeError = { message: '', offset: 0, token: 0 };
  readonly machine: Machine;
  readonly draft = new Draft();
  private readonly line: Line;
  /** What each mnemonic that has been seen stands for, by its word's id. */
  private readonly mnemonics = [] as (Candidate[] | string | undefined)[];

  constructor(machine: Machine, line = new Line()) {
    this.line = line;
    this.machine = machine;
    this.words = this.draft.words;
  }

  /** Encodes one line. Returns the number of words, 0 if the line holds no instruction, or -1 with `error` set. */
  encode(source: Uint8Array, start: number, end: number): number {
    this.line.read(source, start, end);
    return this.line.kind() === END ? 0 : this.encodeTokens();
  }

  /** As `encode`, for the instruction that begins at the line's current token. */
  encodeTokens(): number {
    const { line, mnemonics } = this;
    const first = line.at;
    if (line.kind() !== WORD) return this.fail('expected an instruction', first);
    const mnemonic = line.words[first];
    while (mnemonics.length <= mnemonic.id) mnemonics.push(undefined);
    mnemonics[mnemonic.id] ??= firstCandidateFor(this.machine, mnemonic.text) ?? this.allFor(mnemonic);
    const tried = mnemonics[mnemonic.id] as Candidate[] | string;
    if (typeof tried === 'string') return this.fail(tried, first);
    const count = this.tryEach(tried, first);
    if (count > 0) return count;
    const all = this.allFor(mnemonic) as Candidate[];
    return (all !== tried && this.tryEach(all, first)) || this.explain(all, first);
  }

  private allFor({ id, text }: Word): Candidate[] | string {
    const all = candidatesFor(this.machine, text);
    this.mnemonics[id] = all;
    return all;
  }

  /** The number of words, or 0 if no candidate fits. */
  private tryEach(candidates: readonly Candidate[], first: number): number {
    const { line, draft } = this;
    let second: string | undefined;
    for (let i = 0; i < candidates.length; i++) {
      const candidate = candidates[i];
      if (candidate.second !== undefined) {
        second ??= this.secondMnemonic(first);
        if (!candidate.second.includes(second)) continue;
      }
      line.at = first + 1;
      if (candidate.parse(line, draft)) return candidate.wordCount + draft.literalWords;
    }
    return 0;
  }

  /** The word after `::`, in lower case. */
  private secondMnemonic(first: number): string {
    const { kinds, words, count } = this.line;
    let token = first;
    while (token < count && (kinds[token] !== COLON || kinds[token + 1] !== COLON)) token++;
    return token < count ? lowerCaseOf(words[token + 2]) : '';
  }

  /**
   * Reports why the likeliest form failed: the one that knows most of the line's modifiers, and then the one that got
   * furthest. At a tie it is the long encoding, which allows the most.
   */
  private explain(candidates: readonly Candidate[], first: number): -1 {
    const { line, draft } = this;
    const words = line.words.slice(first + 1, line.count);
    let best = -1;
    for (const candidate of candidates) {
      if (candidate.withoutVcc) continue;
      const { modifiers, encoding } = candidate.form;
      line.at = first + 1;
      candidate.parse(line, draft);
      const known = modifiers.filter((modifier) => words.some(({ text }) => modifier.startsWith(text))).length;
      const score = 2 * (known * (line.count + 2) + candidate.progress) + (encoding.suffix === '_e64' ? 1 : 0);
      if (score <= best) continue;
      best = score;
      this.fail(line.errorMessage, line.errorToken);
    }
    return -1;
  }

  private fail(message: string, token: number): -1 {
    this.error.message = message;
    this.error.token = token;
    this.error.offset = this.line.starts[token];
    return -1;
  }
}
