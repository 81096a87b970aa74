// A macro or repetition has the same text read over and over, so what was learnt from it is kept with it.
import { viewOf } from '../base/source.ts';
import type { Tokens } from '../lexer/scanner.ts';

/** Longer texts have no memo, and all memos are dropped once they hold so many tokens. */
const MAX_MEMO_BYTES = 1 << 18;
const MAX_KEPT_TOKENS = 1 << 18;
/** What a line or a memo costs beside its tokens. */
const TOKENS_PER_RECORD = 10;

/** Whole lines, which stand in `file` from its line `line` on, or are made from those that do. */
export class Text {
  readonly file: string;
  readonly line: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly start: number;
  readonly end: number;
  visits = 0;
  /** The lines that have been read, by where they start. Only a text that is read more than once has them. */
  memo: Map<number, KeptLine> | undefined = undefined;

  constructor(file: string, line: number, bytes: Uint8Array, view: DataView, start: number, end: number) {
    this.file = file;
    this.line = line;
    this.bytes = bytes;
    this.view = view;
    this.start = start;
    this.end = end;
  }
}

export function textOfFile(file: string, bytes: Uint8Array): Text {
  return new Text(file, 1, bytes, viewOf(bytes), 0, bytes.length);
}

/** The lines that are passed over from one directive of a block to the next, which is named `closer`. */
export interface Passage {
  readonly closer: string;
  readonly body: Text;
  readonly lines: number;
}

export class KeptLine {
  readonly tokens: Tokens;
  /** For a directive: the lines of its block or branch. */
  passage: Passage | undefined = undefined;
  // What the line came to when it was last a macro call, a repetition or an instruction.
  expansion: unknown = undefined;
  repetition: unknown = undefined;
  encoding: unknown = undefined;

  constructor(tokens: Tokens) {
    this.tokens = tokens;
  }
}

/** Gives texts their memos, within a bound on memory. */
export class Memos {
  private texts: Text[] = [];
  private tokens = 0;

  visit(text: Text): void {
    if (text.memo !== undefined || ++text.visits < 2 || text.end - text.start > MAX_MEMO_BYTES) return;
    text.memo = new Map();
    this.texts.push(text);
    this.count(0);
  }

  keep(memo: Map<number, KeptLine>, start: number, tokens: Tokens): KeptLine {
    const kept = new KeptLine(tokens);
    memo.set(start, kept);
    this.count(tokens.count);
    return kept;
  }

  private count(tokens: number): void {
    this.tokens += tokens + TOKENS_PER_RECORD;
    if (this.tokens < MAX_KEPT_TOKENS) return;
    for (const text of this.texts) [text.memo, text.visits] = [undefined, 0];
    this.texts = [];
    this.tokens = 0;
  }
}
