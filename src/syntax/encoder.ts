import type { Machine } from '../codec/machine.ts';
import { Line } from '../lexer/line.ts';
import { END, WORD } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import { Draft } from '../operands/draft.ts';
import type { Candidate } from './candidate.ts';
import { candidatesFor } from './mnemonics.ts';

export interface EncodeError {
  message: string;
  /** In bytes, from the start of the source. */
  offset: number;
}

/** Turns lines of source into words. */
export class Encoder {
  /** The instruction that was last encoded. */
  readonly words: Words;
  readonly error: EncodeError = { message: '', offset: 0 };
  private readonly machine: Machine;
  private readonly line = new Line();
  private readonly draft = new Draft();
  /** What each mnemonic that has been seen stands for, by its word's id. */
  private readonly mnemonics = new Map<number, Candidate[] | string>();

  constructor(machine: Machine) {
    this.machine = machine;
    this.words = this.draft.words;
  }

  /** Encodes one line. Returns the number of words, 0 if the line holds no instruction, or -1 with `error` set. */
  encode(source: Uint8Array, start: number, end: number): number {
    const { line, draft } = this;
    line.read(source, start, end);
    if (line.kind() === END) return 0;
    if (line.kind() !== WORD) return this.fail('expected an instruction', 0);
    const mnemonic = line.words[0];
    let candidates = this.mnemonics.get(mnemonic.id);
    if (candidates === undefined) {
      candidates = candidatesFor(this.machine, mnemonic.text);
      this.mnemonics.set(mnemonic.id, candidates);
    }
    if (typeof candidates === 'string') return this.fail(candidates, 0);
    for (const candidate of candidates) {
      line.at = 1;
      if (candidate.parse(line, draft)) return candidate.form.encoding.size / 4 + draft.literalWords;
    }
    return this.explain(candidates);
  }

  /**
   * Reports why the likeliest form failed: the one that knows most of the line's modifiers, and then the one that got
   * furthest. At a tie it is the long encoding, which allows the most.
   */
  private explain(candidates: readonly Candidate[]): -1 {
    const { line, draft } = this;
    const words = line.words.slice(1, line.kinds.indexOf(END));
    let best = -1;
    for (const candidate of candidates) {
      if (candidate.withoutVcc) continue;
      const { modifiers, encoding } = candidate.form;
      line.at = 1;
      candidate.parse(line, draft);
      const known = modifiers.filter((modifier) => words.some(({ text }) => modifier.startsWith(text))).length;
      const score = 2 * (known * (words.length + 3) + candidate.progress) + (encoding.suffix === '_e64' ? 1 : 0);
      if (score <= best) continue;
      best = score;
      this.fail(line.errorMessage, line.errorToken);
    }
    return -1;
  }

  private fail(message: string, token: number): -1 {
    this.error.message = message;
    this.error.offset = this.line.starts[token];
    return -1;
  }
}
