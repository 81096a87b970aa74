// The text of macros and repetitions, with arguments put in.
import { utf8Bytes } from '../base/output.ts';
import { viewOf } from '../base/source.ts';
import { isWordByte } from '../lexer/characters.ts';
import { AMPERSAND, AT, BACKSLASH, CLOSE, COLON, OPEN, PLUS } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import type { Text } from './reader.ts';
import type { MacroParameter } from './types.ts';

/** What follows a piece of a body, if it is no parameter. */
const [NOTHING, CALL_NUMBER, ROUND_NUMBER] = [-1, -2, -3];
const CHUNK_BYTES = 1 << 18;
/** Room for the digits of a counter. */
const NUMBER_BYTES = 16;

/** The values of a call: argument `i` lies in `bytes` from `bounds[2 * i]` up to `bounds[2 * i + 1]`. */
export interface Arguments {
  readonly bytes: Uint8Array;
  readonly bounds: readonly number[];
}

export class Macro {
  readonly name: string;
  readonly parameters: readonly MacroParameter[];
  readonly names: readonly string[];
  readonly defaults: readonly Uint8Array[];
  readonly body: Text;
  readonly lines: number;
  /** How often it has been expanded, which `\+` stands for. */
  rounds = 0;
  /** Whether an expansion has met the name of a parameter where it looks like a keyword. */
  hasKeyword = false;
  private text: string | undefined;
  /** For each syntax, triples: where a piece of the body starts, where it ends, and what is put in after it. */
  private readonly pieces: (number[] | undefined)[] = [undefined, undefined];

  constructor(name: string, parameters: readonly MacroParameter[], body: Text, lines: number) {
    this.name = name;
    this.parameters = parameters;
    this.names = parameters.map((parameter) => parameter.name);
    this.defaults = parameters.map((parameter) => utf8Bytes(parameter.default));
    this.body = body;
    this.lines = lines;
  }

  piecesIn(alternate: boolean, sparesKeywords: boolean): number[] {
    const syntax = Number(alternate);
    this.pieces[syntax] ??= this.split(alternate, sparesKeywords);
    return this.pieces[syntax];
  }

  /** As in `vmcnt(\vmcnt)` and `offset:\offset`. */
  private isKeyword(name: string, next: number): boolean {
    const { bytes, start, end } = this.body;
    if (next !== OPEN && next !== COLON) return false;
    this.text ??= textOf(bytes, start, end);
    return this.text.includes(`\\${name}`);
  }

  /** In the alternate syntax, a parameter needs no backslash, and `&` ends its name. */
  private split(alternate: boolean, sparesKeywords: boolean): number[] {
    const { bytes, start, end } = this.body;
    const pieces: number[] = [];
    let from = start;
    const cut = (at: number, insert: number, resume: number): number => {
      pieces.push(from, at, insert);
      from = resume;
      return resume;
    };
    for (let i = start; i < end; ) {
      const escaped = bytes[i] === BACKSLASH;
      const next = bytes[i + 1];
      if (!escaped && !(alternate && isWordByte(bytes[i]))) i++;
      else if (escaped && next === AT && this.name !== '.rept') i = cut(i, CALL_NUMBER, i + 2);
      else if (escaped && next === PLUS) i = cut(i, ROUND_NUMBER, i + 2);
      else if (escaped && next === OPEN && bytes[i + 2] === CLOSE) i = cut(i, NOTHING, i + 3);
      else {
        let after = i + 1;
        while (after < end && isWordByte(bytes[after])) after++;
        const index = this.names.indexOf(textOf(bytes, escaped ? i + 1 : i, after));
        const isKeyword = index >= 0 && !escaped && this.isKeyword(this.names[index], bytes[after]);
        this.hasKeyword ||= isKeyword;
        i =
          index < 0 || (isKeyword && sparesKeywords)
            ? after
            : cut(i, index, alternate && bytes[after] === AMPERSAND ? after + 1 : after);
      }
    }
    cut(end, NOTHING, end);
    return pieces;
  }
}

/** Writes expansions one after another into large chunks, which live as long as a place refers to them. */
export class Expander {
  private bytes = new Uint8Array(0);
  private view = viewOf(this.bytes);
  private used = 0;

  /** At most how long an expansion is. */
  sizeOf(pieces: readonly number[], { bounds }: Arguments): number {
    let size = 0;
    for (let i = 0; i < pieces.length; i += 3) {
      const insert = pieces[i + 2];
      size += pieces[i + 1] - pieces[i] + (insert < 0 ? NUMBER_BYTES : bounds[2 * insert + 1] - bounds[2 * insert]);
    }
    return size;
  }

  expand(macro: Macro, pieces: readonly number[], values: Arguments, size: number, callNumber: number): Text {
    const { body } = macro;
    const round = macro.rounds++;
    if (pieces.length === 3) return body;
    if (this.used + size + 4 > this.bytes.length) {
      this.bytes = new Uint8Array(Math.max(size + 4, CHUNK_BYTES));
      this.view = viewOf(this.bytes);
      this.used = 0;
    }
    const { bytes, view, used: start } = this;
    const source = body.view;
    let at = start;
    for (let i = 0; i < pieces.length; i += 3) {
      // Words may reach past the piece: the line that closes the body follows it, and the chunk has room to spare.
      const length = pieces[i + 1] - pieces[i];
      for (let k = 0; k < length; k += 4) view.setInt32(at + k, source.getInt32(pieces[i] + k, true), true);
      at += length;
      const insert = pieces[i + 2];
      if (insert >= 0) {
        for (let k = values.bounds[2 * insert]; k < values.bounds[2 * insert + 1]; k++) bytes[at++] = values.bytes[k];
      } else if (insert !== NOTHING) {
        const digits = String(insert === CALL_NUMBER ? callNumber : round);
        for (let k = 0; k < digits.length; k++) bytes[at++] = digits.charCodeAt(k);
      }
    }
    this.used = at;
    return { file: body.file, line: body.line, bytes, view, start, end: at };
  }
}
