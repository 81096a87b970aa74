import { MAX_DEMANGLE_DEPTH, MAX_DEMANGLED_LENGTH, MAX_TERMS_PER_CHARACTER } from '../base/limits.ts';
import { bracketed, commaList, Term, unexpanded } from './term.ts';

/** Thrown for text that is no mangled name. It is no `Error`, whose stack trace would cost more than the parse. */
export const NOT_MANGLED: unique symbol = Symbol();

/** What reading a function's name finds out about its signature. */
export class Signature {
  /** Constructors, destructors and conversions have no return type, even as templates. */
  isSpecial = false;
  endsInArguments = false;
  hasExplicitThis = false;
  qualifiers = '';
}

/** The rules that refer to each other across files. */
export interface Grammar {
  encoding(parser: Parser): Term;
  name(parser: Parser, signature?: Signature): Term;
  type(parser: Parser): Term;
  expression(parser: Parser): Term;
}

export function isDigit(character: string): boolean {
  return character >= '0' && character <= '9';
}

/** The position in a mangled name, and what its back-references refer to. */
export class Parser {
  readonly text: string;
  at = 0;
  readonly substitutions: Term[] = [];
  /** The arguments of the enclosing templates, outermost first. */
  levels: Term[][] = [];
  /** The level whose unknown parameters are the `auto` of a generic lambda. */
  lambdaLevel = -1;
  /** The type of a conversion operator may use arguments that follow it. They are known on a second reading. */
  laterArguments: readonly Term[] | undefined;
  inConversion = false;
  needsLaterArguments = false;
  /** False where the arguments that follow a parameter belong to something else. */
  takesArguments = true;
  /** The parameters in a constraint may be of templates that the name does not mention. */
  inConstraint = false;
  /** Whether any text holds `MAYBE_OPEN`. */
  hasComparison = false;
  /** How many of `HOLE` have been read. */
  holes = 0;
  /** How many names of each kind have been made up for the parameters of a lambda. */
  inventedNames: Record<string, number> = {};
  readonly #grammar: Grammar;
  #depth = 0;
  #budget: number;

  constructor(text: string, grammar: Grammar) {
    this.text = text;
    this.#grammar = grammar;
    this.#budget = text.length * MAX_TERMS_PER_CHARACTER;
  }

  /** The empty string at the end. */
  peek(ahead = 0): string {
    return this.text.charAt(this.at + ahead);
  }

  take(code: string): boolean {
    if (!this.text.startsWith(code, this.at)) return false;
    this.at += code.length;
    return true;
  }

  expect(code: string): void {
    if (!this.take(code)) this.fail();
  }

  fail(): never {
    throw NOT_MANGLED;
  }

  /** Perhaps none. */
  digits(): string {
    const start = this.at;
    while (isDigit(this.peek())) this.at++;
    return this.text.slice(start, this.at);
  }

  signedDigits(): string {
    return (this.take('n') ? '-' : '') + (this.digits() || this.fail());
  }

  /** A length, and that many characters. */
  identifier(): string {
    const length = Number(this.digits());
    if (length === 0 || this.at + length > this.text.length) this.fail();
    this.at += length;
    return this.text.slice(this.at - length, this.at);
  }

  /** `_` is 0, and a number in base 36 before it is one less than it means. */
  sequenceNumber(): number {
    const start = this.at;
    for (let next = this.peek(); isDigit(next) || (next >= 'A' && next <= 'Z'); next = this.peek()) this.at++;
    const digits = this.text.slice(start, this.at);
    this.expect('_');
    return digits === '' ? 0 : Number.parseInt(digits, 36) + 1;
  }

  qualifiers(): string {
    const [restrict, volatile] = [this.take('r') ? ' restrict' : '', this.take('V') ? ' volatile' : ''];
    return (this.take('K') ? ' const' : '') + volatile + restrict;
  }

  /** Makes it available to later substitutions. */
  remember(term: Term): Term {
    this.substitutions.push(this.#checked(term));
    return term;
  }

  /** Reads items up to and including `end`. */
  until(end: string, item: () => Term): Term[] {
    const items: Term[] = [];
    while (!this.take(end)) items.push(item());
    return items;
  }

  list(items: readonly Term[]): Term {
    let length = 0;
    for (const { left, right } of items) length += left.length + right.length;
    if (length > MAX_DEMANGLED_LENGTH) this.fail();
    return this.build(items, commaList);
  }

  parenthesized(text: string): string {
    return this.hasComparison ? bracketed(text) : `(${text})`;
  }

  /** Makes a term of its parts: once, or for each member of a pack that they mention. */
  build(parts: readonly Term[], make: (parts: readonly Term[]) => Term): Term {
    const pack = parts.find((part) => part.variants)?.variants;
    if (!pack) return this.#checked(make(parts));
    const nothing = new Term('');
    let length = 0;
    const variantAt = (index: number): Term => {
      const variant = make(parts.map((part) => (part.variants ? (part.variants[index] ?? nothing) : part)));
      this.#budget -= parts.length;
      length += variant.left.length + variant.right.length;
      return length > MAX_DEMANGLED_LENGTH ? this.fail() : this.#checked(variant);
    };
    const variants = pack.map((_, index) => variantAt(index));
    return unexpanded(variants, variants[0] ?? variantAt(0));
  }

  /** Runs `read` with no template arguments in sight, and brings the present ones back. */
  inOwnScope(read: () => Term): Term {
    const { levels } = this;
    this.levels = [];
    const term = read();
    this.levels = levels;
    return term;
  }

  encoding(): Term {
    this.descend();
    return this.ascend(this.inOwnScope(() => this.#grammar.encoding(this)));
  }

  name(signature?: Signature): Term {
    this.descend();
    return this.ascend(this.#grammar.name(this, signature));
  }

  type(): Term {
    this.descend();
    return this.ascend(this.#grammar.type(this));
  }

  expression(): Term {
    this.descend();
    return this.ascend(this.#grammar.expression(this));
  }

  /** Every rule that can reach itself goes through this pair. */
  descend(): void {
    if (++this.#depth > MAX_DEMANGLE_DEPTH) this.fail();
  }

  ascend(term: Term): Term {
    this.#depth--;
    return this.#checked(term);
  }

  #checked(term: Term): Term {
    if (--this.#budget < 0 || term.left.length + term.right.length > MAX_DEMANGLED_LENGTH) this.fail();
    return term;
  }
}
