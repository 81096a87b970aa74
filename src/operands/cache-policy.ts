import { hex32 } from '../base/hex.ts';
import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { COMMA } from '../lexer/tokens.ts';
import { type Field, fieldWidth, readField, type Words, writeField } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { Modifier } from './part.ts';
import { skipName } from './simple-modifiers.ts';

/** Modifiers, each with a field of its name, that may come in any order among themselves. */
abstract class Unordered extends Modifier {
  protected readonly members: readonly (readonly [string, Field])[] = Object.entries(this.spec.fields) as [
    string,
    Field,
  ][];

  override omit(words: Words): void {
    for (const [, field] of this.members) writeField(words, field, 0);
  }

  override spellings(): string[] {
    return this.members.map(([name]) => name);
  }

  override startsWith(word: string): boolean {
    return this.memberFor(word) !== undefined;
  }

  override parse(line: Line, draft: Draft): boolean {
    let seen = 0;
    for (let member = this.memberFor(line.word()); member !== undefined; member = this.memberFor(line.word())) {
      const [name, field] = this.members[member];
      if ((seen >> member) & 1) return line.fail(`${name} is given twice`);
      seen |= 1 << member;
      if (!this.parseMember(line, draft, name, field)) return false;
      line.skip(COMMA);
    }
    return true;
  }

  protected memberFor(word: string): number | undefined {
    for (let i = 0; i < this.members.length; i++) if (this.members[i][0] === word) return i;
    return undefined;
  }

  protected abstract parseMember(line: Line, draft: Draft, name: string, field: Field): boolean;
}

/** `glc slc dlc` and their like. */
export class CacheFlags extends Unordered {
  override print(words: Words): string {
    return this.members.flatMap(([name, field]) => (readField(words, field) ? name : [])).join(' ');
  }

  protected override memberFor(word: string): number | undefined {
    return super.memberFor(word.startsWith('no') ? word.slice(2) : word);
  }

  protected override parseMember(line: Line, draft: Draft, name: string, field: Field): boolean {
    return draft.set(field, Number(line.words[line.at++].text === name));
  }
}

const SYSTEM_SCOPE = 3;
/** The hint that means "bypass" at system scope, and something else below it. */
const BYPASS = 3;
const FIRST_CASCADE = 4;
const DEVICE_SCOPE = 2;

/** `th:` and `scope:`. The option `access` is `load`, `store` or `atomic`, and picks the list of hints. */
export class TemporalHint extends Unordered {
  private readonly prefix: string = `TH_${this.spec.options.access?.toUpperCase()}`;
  private readonly hints = this.dialect.names(this.prefix);
  private readonly scopes = this.dialect.names('scopes');
  /** The name that the hint was last given by. */
  private hint = '';

  override print(words: Words): string {
    const hint = this.read(words, 'th');
    const scope = this.read(words, 'scope');
    const texts = hint ? [`th:${this.hintName(hint, scope) ?? hex32(hint)}`] : [];
    if (scope) texts.push(`scope:${this.scopes.nameOf(scope)}`);
    // LLVM has two spaces before these on one instruction.
    return (texts.length && this.has('padded') ? ' ' : '') + texts.join(' ');
  }

  override parse(line: Line, draft: Draft): boolean {
    const token = line.at;
    this.hint = '';
    if (!super.parse(line, draft)) return false;
    const hint = this.read(draft.words, 'th');
    if (hint !== BYPASS || this.hintName(hint, this.read(draft.words, 'scope')) === this.hint) return true;
    return this.prefix === 'TH_ATOMIC' || line.fail(`${this.hint} cannot have this scope`, token);
  }

  protected override parseMember(line: Line, draft: Draft, name: string, field: Field): boolean {
    if (!skipName(line)) return false;
    if (name === 'scope' && !line.atKeyword()) {
      const scope = parseRange(line, 'scope', 0, SYSTEM_SCOPE);
      return !Number.isNaN(scope) && draft.set(field, scope);
    }
    const names = name === 'scope' ? this.scopes : this.hints;
    const value = line.word() === 'TH_DEFAULT' && name === 'th' ? 0 : names.find(line.word());
    if (value === undefined || value >> fieldWidth(field)) {
      const fitting = [...names.all()].filter(([, one]) => !(one >> fieldWidth(field))).map(([text]) => text);
      return line.fail(`${name} must be one of ${fitting.join(', ')}`);
    }
    if (name === 'th') this.hint = line.word();
    line.at++;
    return draft.set(field, value);
  }

  private hintName(hint: number, scope: number): string | undefined {
    if (this.prefix === 'TH_ATOMIC') {
      return hint >= FIRST_CASCADE && scope < DEVICE_SCOPE ? undefined : this.hints.nameOf(hint);
    }
    return hint === BYPASS && scope === SYSTEM_SCOPE ? `${this.prefix}_BYPASS` : this.hints.nameOf(hint);
  }
}
