import type { Form } from '../codec/form.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import { RULES, type Rule } from '../codec/rules.ts';
import type { Line } from '../lexer/line.ts';
import { COMMA, END, WORD } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import type { Draft } from '../operands/draft.ts';
import type { Part } from '../operands/part.ts';
import { SecondMnemonic, Vcc } from '../operands/simple-operands.ts';

const lowestOf = (set: number): number => 31 - Math.clz32(set & -set);

/** Rules look only at a form's shape, and the forms of one shape have the same traits. */
const rulesByTraits = perMachine(() => new Map<Form['traits'], readonly Rule[]>());

function rulesOf(form: Form, machine: Machine): readonly Rule[] {
  const known = rulesByTraits(machine);
  const rules = known.get(form.traits) ?? form.traits.rules?.split(',').map((name) => RULES[name](form, machine)) ?? [];
  known.set(form.traits, rules);
  return rules;
}

/** A form that a mnemonic may stand for, ready to be tried on a line. */
export class Candidate {
  readonly form: Form;
  /** Whether this is the spelling that leaves out the implied vcc. */
  readonly withoutVcc: boolean;
  /** After a failure: how many tokens made sense. It is more than there are if only their combination is wrong. */
  progress = 0;
  /** For a pair of instructions: the spellings of the second mnemonic. */
  readonly second: readonly string[] | undefined = undefined;
  /** Without a literal. */
  readonly wordCount: number;
  private readonly template: Words;
  private readonly parts: readonly Part[];
  // Sets of parts, with a bit for each.
  private readonly skipped: number = 0;
  private readonly refused: number = 0;
  private readonly required: number = 0;
  private readonly verified: number = 0;
  private readonly rules: readonly Rule[];

  constructor(machine: Machine, form: Form, withoutVcc: boolean) {
    const parts = (form.operands as readonly Part[]).concat(form.modifiers);
    this.form = form;
    this.withoutVcc = withoutVcc;
    this.wordCount = form.encoding.size >> 2;
    this.template = form.template();
    this.parts = parts;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (withoutVcc && part instanceof Vcc) this.skipped |= 1 << i;
      if (part.has('refused')) this.refused |= 1 << i;
      if (part.has('required')) this.required |= 1 << i;
      if (part.verify) this.verified |= 1 << i;
      if (part instanceof SecondMnemonic) this.second = part.spellings;
    }
    this.rules = rulesOf(form, machine);
  }

  /** Encodes the rest of a line into the draft. On failure the line holds the reason. */
  parse(line: Line, draft: Draft): boolean {
    draft.start(this.template);
    if (!this.parseOperands(line, draft) || !this.parseModifiers(line, draft)) {
      this.progress = Math.max(line.at, line.errorToken);
      return false;
    }
    this.progress = line.at;
    for (let rest = this.required; rest !== 0; rest &= rest - 1) {
      const index = lowestOf(rest);
      if (draft.tokens[index] < 0) return line.fail(`${this.form.fullName} needs ${this.parts[index].spec.role}`);
    }
    this.progress++;
    return this.check(line, draft);
  }

  private parseOperands(line: Line, draft: Draft): boolean {
    const { operands } = this.form;
    const { skipped } = this;
    const { tokens } = draft;
    const { kinds } = line;
    for (let i = 0, count = operands.length; i < count; i++) {
      const token = line.at;
      draft.part = i;
      tokens[i] = token;
      if (skipped & (1 << i)) (operands[i] as Vcc).imply(draft);
      else if (!operands[i].parse(line, draft)) return false;
      else if (line.at > token && kinds[line.at] === COMMA) line.at++;
    }
    return true;
  }

  private parseModifiers(line: Line, draft: Draft): boolean {
    const { operands, modifiers } = this.form;
    const { tokens } = draft;
    const { kinds } = line;
    for (let i = 0, count = modifiers.length; i < count; i++) {
      const index = operands.length + i;
      tokens[index] = -1;
      if (kinds[line.at] !== WORD || !modifiers[i].startsWith(line.word())) continue;
      if (this.refused & (1 << index))
        return line.fail(`${this.form.fullName} takes no ${line.word()} on this processor`);
      draft.part = index;
      tokens[index] = line.at;
      if (!modifiers[i].parse(line, draft)) return false;
      line.skip(COMMA);
    }
    return kinds[line.at] === END || line.fail(this.leftOver(line));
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
    for (let rest = this.verified; rest !== 0; rest &= rest - 1) {
      const index = lowestOf(rest);
      const message = this.parts[index].verify?.(draft, index);
      if (message) return line.fail(message, Math.max(draft.tokens[index], 0));
    }
    for (let i = 0; i < this.rules.length; i++) {
      const violation = this.rules[i](draft);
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
