// How far each form of an instruction gets with a line that may be unfinished.
import { utf8Bytes } from '../base/output.ts';
import type { Machine } from '../codec/machine.ts';
import type { Scope } from '../lexer/expression.ts';
import { Line } from '../lexer/line.ts';
import { END } from '../lexer/tokens.ts';
import { Draft } from '../operands/draft.ts';
import type { Part } from '../operands/part.ts';
import type { Candidate } from '../syntax/candidate.ts';
import { candidatesFor } from '../syntax/mnemonics.ts';

/** Tries the forms of one mnemonic on the beginnings of a line. */
export class Attempts {
  readonly candidates: readonly Candidate[];
  readonly #line = new Line();
  readonly #draft = new Draft();
  #count = 0;

  constructor(machine: Machine, mnemonic: string, scope: Scope) {
    const candidates = candidatesFor(machine, mnemonic);
    this.candidates = typeof candidates === 'string' ? [] : candidates;
    this.#line.scope = scope;
  }

  /** `code` is ASCII, and starts with the mnemonic. */
  read(code: string): this {
    this.#line.read(utf8Bytes(code), 0, code.length);
    this.#count = this.#line.kinds.indexOf(END);
    return this;
  }

  /** Whether nothing is wrong with what was read, except that more may have to follow. */
  canGoOn(candidate: Candidate): boolean {
    const line = this.#line;
    line.at = 1;
    this.#draft.tokens.fill(-1);
    if (candidate.parse(line, this.#draft) || line.errorToken >= this.#count) return true;
    // Once all parts are read, what is left to fail is their combination, which a later modifier may mend.
    return candidate.progress > this.#count && !this.#blamesLast(candidate);
  }

  /** After `canGoOn`: the last part that starts at or before a token. */
  partAt({ form }: Candidate, token: number): { part: Part; start: number } | undefined {
    const parts = [...form.operands, ...form.modifiers].map((part, i) => ({ part, start: this.#draft.tokens[i] }));
    return parts.findLast(({ start }) => start >= 0 && start <= token);
  }

  /** A rule over several operands, such as the limit of the constant bus, holds whatever follows. */
  #blamesLast({ form }: Candidate): boolean {
    const last = form.operands.length - 1;
    const first = this.#draft.tokens[last];
    return last >= 0 && first < this.#count && this.#line.errorToken >= first && !form.operands[last].verify;
  }
}
