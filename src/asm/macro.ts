// The bodies of macros and repetitions, and where their arguments go.
import { utf8Bytes } from '../base/output.ts';
import { isWordByte } from '../lexer/characters.ts';
import { AMPERSAND, AT, BACKSLASH, CLOSE, COLON, OPEN, PLUS } from '../lexer/tokens.ts';
import { textOf } from '../lexer/words.ts';
import type { Text } from './text.ts';
import type { MacroParameter } from './types.ts';

/** What follows a piece of a body, if it is no parameter. */
export const NOTHING = -1;
export const CALL_NUMBER = -2;
const ROUND_NUMBER = -3;

/** A body, cut where something is put in. */
export interface Template {
  readonly macro: Macro;
  /** Triples: where a piece of the body starts, where it ends, and what is put in after it. */
  readonly pieces: readonly number[];
  /** Whether it holds a counter, which makes each expansion another text. */
  readonly counts: boolean;
}

export class Macro {
  readonly name: string;
  readonly parameters: readonly MacroParameter[];
  readonly names: readonly string[];
  readonly defaults: readonly Uint8Array[];
  readonly body: Text;
  readonly lines: number;
  /** How often it has been called, which `\+` stands for. */
  calls = 0;
  /** Whether an expansion has met the name of a parameter where it looks like a keyword. */
  hasKeyword = false;
  private text: string | undefined;
  /** For each syntax. */
  private readonly templates: (Template | undefined)[] = [undefined, undefined];

  constructor(name: string, parameters: readonly MacroParameter[], body: Text, lines: number) {
    this.name = name;
    this.parameters = parameters;
    this.names = parameters.map((parameter) => parameter.name);
    this.defaults = parameters.map((parameter) => utf8Bytes(parameter.default));
    this.body = body;
    this.lines = lines;
  }

  templateIn(alternate: boolean, sparesKeywords: boolean): Template {
    const syntax = alternate ? 1 : 0;
    this.templates[syntax] ??= this.split(alternate, sparesKeywords);
    return this.templates[syntax];
  }

  /** The parameter that some bytes of the body name, or -1. */
  private parameterAt(start: number, end: number): number {
    const { names } = this;
    const { bytes } = this.body;
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      if (name.length !== end - start) continue;
      let i = start;
      while (i < end && name.charCodeAt(i - start) === bytes[i]) i++;
      if (i === end) return index;
    }
    return -1;
  }

  /** As in `vmcnt(\vmcnt)` and `offset:\offset`. */
  private isKeyword(name: string, next: number): boolean {
    const { bytes, start, end } = this.body;
    if (next !== OPEN && next !== COLON) return false;
    this.text ??= textOf(bytes, start, end);
    return this.text.includes(`\\${name}`);
  }

  /** In the alternate syntax, a parameter needs no backslash, and `&` ends its name. */
  private split(alternate: boolean, sparesKeywords: boolean): Template {
    const { bytes, start, end } = this.body;
    const pieces: number[] = [];
    let from = start;
    const cut = (at: number, insert: number, resume: number): number => {
      pieces.push(from, at, insert);
      from = resume;
      return resume;
    };
    const takesBareNames = alternate && this.names.length > 0;
    for (let i = start; i < end; ) {
      if (!takesBareNames) while (i < end && bytes[i] !== BACKSLASH) i++;
      if (i === end) break;
      const escaped = bytes[i] === BACKSLASH;
      const next = bytes[i + 1];
      if (!escaped && !isWordByte(bytes[i])) i++;
      else if (escaped && next === AT && this.name !== '.rept') i = cut(i, CALL_NUMBER, i + 2);
      else if (escaped && next === PLUS) i = cut(i, ROUND_NUMBER, i + 2);
      else if (escaped && next === OPEN && bytes[i + 2] === CLOSE) i = cut(i, NOTHING, i + 3);
      else {
        let after = i + 1;
        while (after < end && isWordByte(bytes[after])) after++;
        const index = this.parameterAt(escaped ? i + 1 : i, after);
        const isKeyword = index >= 0 && !escaped && this.isKeyword(this.names[index], bytes[after]);
        this.hasKeyword ||= isKeyword;
        i =
          index < 0 || (isKeyword && sparesKeywords)
            ? after
            : cut(i, index, alternate && bytes[after] === AMPERSAND ? after + 1 : after);
      }
    }
    cut(end, NOTHING, end);
    return { macro: this, pieces, counts: pieces.some((insert) => insert < NOTHING) };
  }
}
