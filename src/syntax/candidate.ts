import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { RULES, type Rule } from '../codec/rules.ts';
import type { Line } from '../lexer/line.ts';
import { COMMA, END, WORD } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import type { Draft } from '../operands/draft.ts';
import type { Part } from '../operands/part.ts';
import { Vcc } from '../operands/simple-operands.ts';

/** A form that a mnemonic may stand for, ready to be tried on a line. */
export class Candidate {
  readonly form: Form;
  /** Whether this is the spelling that leaves out the implied vcc. */
  readonly withoutVcc: boolean;
  /** After a failure: how many tokens made sense. It is more than there are if only their combination is wrong. */
  progress = 0;
  private readonly template: Words;
  private readonly parts: readonly Part[];
  private readonly skipped: readonly boolean[];
  private readonly refused: readonly boolean[];
  private readonly required: readonly number[];
  private readonly verified: readonly number[];
  private readonly rules: readonly Rule[];

  constructor(machine: Machine, form: Form, withoutVcc: boolean) {
    const parts = [...form.operands, ...form.modifiers];
    this.form = form;
    this.withoutVcc = withoutVcc;
    this.template = form.template();
    this.parts = parts;
    this.skipped = parts.map((part) => withoutVcc && part instanceof Vcc);
    this.refused = parts.map((part) => part.has('refused'));
    this.required = parts.flatMap((part, i) => (part.has('required') ? i : []));
    this.verified = parts.flatMap((part, i) => (part.verify ? i : []));
    this.rules = form.traits.rules?.split(',').map((name) => RULES[name](form, machine)) ?? [];
  }

  /** Encodes the rest of a line into the draft. On failure the line holds the reason. */
  parse(line: Line, draft: Draft): boolean {
    draft.start(this.template);
    if (!this.parseOperands(line, draft) || !this.parseModifiers(line, draft)) {
      this.progress = Math.max(line.at, line.errorToken);
      return false;
    }
    this.progress = line.at;
    for (const index of this.required) {
      if (draft.tokens[index] < 0) return line.fail(`${this.form.fullName} needs ${this.parts[index].spec.role}`);
    }
    this.progress++;
    return this.check(line, draft);
  }

  private parseOperands(line: Line, draft: Draft): boolean {
    const operands = this.form.operands;
    for (let i = 0; i < operands.length; i++) {
      draft.part = i;
      draft.tokens[i] = line.at;
      if (this.skipped[i]) (operands[i] as Vcc).imply(draft);
      else if (!operands[i].parse(line, draft)) return false;
      else if (line.at > draft.tokens[i]) line.skip(COMMA);
    }
    return true;
  }

  private parseModifiers(line: Line, draft: Draft): boolean {
    const { operands, modifiers, fullName } = this.form;
    for (let i = 0; i < modifiers.length; i++) {
      const index = operands.length + i;
      draft.tokens[index] = -1;
      if (line.kind() !== WORD || !modifiers[i].startsWith(line.word())) continue;
      if (this.refused[index]) return line.fail(`${fullName} takes no ${line.word()} on this processor`);
      draft.part = index;
      draft.tokens[index] = line.at;
      if (!modifiers[i].parse(line, draft)) return false;
      line.skip(COMMA);
    }
    return line.kind() === END || line.fail(this.leftOver(line));
  }

  /** What is wrong with a token that no part has taken. */
  private leftOver(line: Line): string {
    const { operands, modifiers, fullName } = this.form;
    const word = line.word();
    if (line.kind() !== WORD || operands[0]?.dialect.registers.startsAt(line, line.at)) {
      return `too many operands for ${fullName}`;
    }
    const names = modifiers.filter((modifier) => !modifier.has('refused')).flatMap((modifier) => modifier.spellings());
    if (modifiers.some((modifier) => modifier.startsWith(word))) {
      return `${word} is repeated or out of order; the order is ${names.join(', ')}`;
    }
    return `${fullName} takes no ${word} here${names.length ? `; it takes ${names.join(', ')}` : ''}`;
  }

  private check(line: Line, draft: Draft): boolean {
    const { mask, value } = this.form.match;
    for (let word = 0; word < 3; word++) {
      const wrong = (draft.words[word] & mask[word]) ^ value[word];
      if (wrong) return this.failOnBits(line, draft, word, wrong);
    }
    for (const index of this.verified) {
      const message = this.parts[index].verify?.(draft, index);
      if (message) return line.fail(message, Math.max(draft.tokens[index], 0));
    }
    for (const rule of this.rules) {
      const violation = rule(draft);
      if (violation) return line.fail(violation.message, draft.tokens[violation.operand]);
    }
    return true;
  }

  /** A part has changed bits that make this the form that it is, as `glc` does for an atomic that returns a value. */
  private failOnBits(line: Line, draft: Draft, word: number, wrong: number): false {
    const index = this.parts.findLastIndex((part) => part.mask()[word] & wrong);
    const part = this.parts[index];
    const wanted = part.print(Int32Array.from(this.form.match.value));
    const given = part.print(draft.words.map((bits, i) => (i === word ? bits & wrong : 0)));
    const message = wanted
      ? `with these operands, ${this.form.fullName} needs ${wanted}`
      : `${given} needs other operands`;
    return line.fail(message, draft.tokens[index] < 0 ? line.at : draft.tokens[index]);
  }
}
