// The pieces of a demangled name. Each holds its finished text, so a substitution costs one look-up.

/** A name, type or expression. */
export class Term {
  /** A declarator goes between the two: `void (*` and `)(int)`. */
  readonly left: string;
  readonly right: string;
  shape: 'plain' | 'array' | 'function' | 'lvalue' | 'rvalue' | 'template' | 'module' = 'plain';
  /** Of an expression: higher binds less tightly. */
  precedence = 0;
  /** What its constructors are called. */
  baseName = '';
  /** What a reference refers to, or what an abbreviation such as `std::string` stands for. */
  inner: Term | undefined;
  /** Of a template argument that is a pack. */
  members: readonly Term[] | undefined;
  /** If it mentions a pack that is not yet expanded: what it is for each member. */
  variants: readonly Term[] | undefined;

  constructor(left: string, right = '') {
    this.left = left;
    this.right = right;
  }

  get text(): string {
    return this.left + this.right;
  }

  with(changes: Partial<Omit<Term, 'left' | 'right' | 'text' | 'with'>>): Term {
    return Object.assign(this, changes);
  }
}

export function named(text: string, baseName: string = text): Term {
  const term = new Term(text);
  term.baseName = baseName;
  return term;
}

/** Until it is expanded, it reads as its first member. */
export function unexpanded(variants: readonly Term[], first: Term = variants[0] ?? new Term('')): Term {
  const { left, right, shape, precedence, inner } = first;
  return new Term(left, right).with({ shape, precedence, inner, variants });
}

/** The precedences of C++, and `any` for a place that takes every expression. */
export const PRECEDENCE = {
  primary: 0,
  postfix: 1,
  unary: 2,
  cast: 3,
  member: 4,
  product: 5,
  sum: 6,
  shift: 7,
  spaceship: 8,
  relation: 9,
  equality: 10,
  and: 11,
  xor: 12,
  or: 13,
  andIf: 14,
  orIf: 15,
  conditional: 16,
  assignment: 17,
  comma: 18,
  any: 19,
} as const;

/** Around a `>` expression: nothing if the nearest brackets turn out to be round, and else parentheses. */
export const [MAYBE_OPEN, MAYBE_CLOSE] = ['\x01', '\x02'];

/** Stands for the digits of an integer in a mangled name, and is on both sides of the hole's number in the result. */
export const HOLE = '\x03';

export function hasMarkers(symbol: string): boolean {
  return symbol.includes(MAYBE_OPEN) || symbol.includes(MAYBE_CLOSE) || symbol.includes(HOLE);
}

export function settle(text: string, needsParentheses: boolean): string {
  return text.replaceAll(MAYBE_OPEN, needsParentheses ? '(' : '').replaceAll(MAYBE_CLOSE, needsParentheses ? ')' : '');
}

export function bracketed(text: string, open = '(', close = ')'): string {
  return open + settle(text, false) + close;
}

/** In parentheses if it binds less tightly than `loosest`. */
export function operand(term: Term, loosest: number): string {
  return term.precedence > loosest ? bracketed(term.text) : term.text;
}

/** An empty pack leaves no comma behind. */
export function commaList(terms: readonly Term[]): Term {
  let list = '';
  for (const term of terms) {
    const text = operand(term, PRECEDENCE.assignment);
    if (text !== '') list = list === '' ? text : `${list}, ${text}`;
  }
  return new Term(list);
}

export function expansion(pattern: Term): Term {
  return new Term(pattern.variants ? pattern.variants.map(({ text }) => text).join(', ') : `${pattern.text}...`);
}

/** `sign` is `*`, `&`, `&&` or `Class::*`. */
export function pointerTo({ left, right, shape }: Term, sign: string): Term {
  if (shape === 'array') return new Term(`${left} (${sign}`, `)${right}`);
  return shape === 'function' ? new Term(`${left}(${sign}`, `)${right}`) : new Term(left + sign, right);
}

/** A reference to a reference is one reference, to an rvalue only if both are. */
export function referenceTo(type: Term, wanted: 'lvalue' | 'rvalue'): Term {
  const collapses = type.shape === 'lvalue' || type.shape === 'rvalue';
  const inner = (collapses && type.inner) || type;
  const shape = type.shape === 'lvalue' ? 'lvalue' : wanted;
  return pointerTo(inner, shape === 'lvalue' ? '&' : '&&').with({ shape, inner });
}
